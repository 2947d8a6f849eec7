"""What each e-mail says, in each language, as text and as HTML."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from pokerdice.service.players.ports import Language, Mail, Mailbox

TEXTS: dict[Language, dict[str, str]] = {
    "en": {
        "confirm.subject": "Confirm your address for Poker Dice",
        "confirm": "Someone has given this address to Poker Dice, to be told of their turns.",
        "confirm.link": "If it was you, confirm it within a day",
        "ignore": "If you did not ask for this, you need do nothing.",
        "sign_in.subject": "Sign in to Poker Dice",
        "sign_in": "This code signs one device in as {name}, within ten minutes: {code}",
        "sign_in.link": "Sign in",
        "given_up.subject": "Your address at Poker Dice has changed",
        "given_up": "This address was replaced or removed, and no longer signs in {name}.",
        "given_up.link": "If that was not you, open this on your own device, or with your recovery"
        " code. Then sign out the other devices, and set the address again",
        "turns.subject": "It is your turn in Poker Dice",
        "warning.subject": "Your turn in Poker Dice runs out soon",
        "turn": "It runs out on {time}.",
        "open": "Open",
        "stop.link": "Get no more of these",
    },
    "nb": {
        "confirm.subject": "Bekreft adressen din for Pokerterninger",
        "confirm": "Noen har oppgitt denne adressen til Pokerterninger, for å få turvarsler.",
        "confirm.link": "Var det deg, må du bekrefte det innen et døgn",
        "ignore": "Hvis du ikke har bedt om dette, trenger du ikke gjøre noe.",
        "sign_in.subject": "Logg inn på Pokerterninger",
        "sign_in": "Denne koden logger inn én enhet som {name}, innen ti minutter: {code}",
        "sign_in.link": "Logg inn",
        "given_up.subject": "Adressen din hos Pokerterninger er endret",
        "given_up": "Denne adressen er byttet ut eller fjernet, og logger ikke lenger inn {name}.",
        "given_up.link": "Var det ikke deg, så åpne dette på din egen enhet eller med"
        " gjenopprettingskoden. Logg ut de andre enhetene, og legg inn adressen igjen",
        "turns.subject": "Det er din tur i Pokerterninger",
        "warning.subject": "Turen din i Pokerterninger går snart ut",
        "turn": "Den går ut {time}.",
        "open": "Åpne",
        "stop.link": "Ikke send meg flere",
    },
}


class Paragraph(NamedTuple):
    """With a `url`, its text is that link's."""

    text: str
    url: str = ""


def confirmation(to: Mailbox, site: str) -> Mail:
    """It may reach a stranger, so it holds nothing that a user has written."""
    texts = TEXTS[to.language]
    link = Paragraph(texts["confirm.link"], f"{site}/#/email/confirm/{to.token}")
    body = [Paragraph(texts["confirm"]), link, Paragraph(texts["ignore"])]
    return _mail(to, texts["confirm.subject"], body)


def sign_in(to: Mailbox, name: str, code: str, site: str) -> Mail:
    texts = TEXTS[to.language]
    link = Paragraph(texts["sign_in.link"], f"{site}/#/link/{code}")
    body = [Paragraph(texts["sign_in"].format(name=name, code=code)), link]
    return _mail(to, texts["sign_in.subject"], [*body, Paragraph(texts["ignore"])])


def given_up(to: Mailbox, name: str, site: str) -> Mail:
    texts = TEXTS[to.language]
    link = Paragraph(texts["given_up.link"], f"{site}/#/me")
    return _mail(
        to, texts["given_up.subject"], [Paragraph(texts["given_up"].format(name=name)), link]
    )


def of_notices(to: Mailbox, subject: str, body: Sequence[Paragraph], site: str) -> Mail:
    stop = Paragraph(TEXTS[to.language]["stop.link"], f"{site}/#/email/stop/{to.token}")
    one_click = f"{site}/v1/auth/email/unsubscribe?token={to.token}"
    return _mail(to, subject, [*body, stop])._replace(unsubscribe_url=one_click)


def _mail(to: Mailbox, subject: str, body: Sequence[Paragraph]) -> Mail:
    plain = "\n\n".join(f"{text}: {url}" if url else text for text, url in body)
    parts = (
        f'<a href="{escape(x.url)}">{escape(x.text)}</a>' if x.url else escape(x.text) for x in body
    )
    page = f'<!doctype html><html lang="{to.language}"><p>{"</p><p>".join(parts)}</p></html>'
    return Mail(to.address, subject, plain, page)
