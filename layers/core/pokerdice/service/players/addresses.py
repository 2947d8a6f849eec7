"""A player's e-mail address: confirming it, giving it up, and signing in by it."""

import hmac
import logging
import re
from dataclasses import replace
from datetime import timedelta

from pokerdice.eventsourcing.ids import code, fingerprint
from pokerdice.eventsourcing.refusal import Refusal, TryLater
from pokerdice.service.players import codes, letters
from pokerdice.service.players.periods import period_at
from pokerdice.service.players.ports import Language, Mail, Mailbox, Ports
from pokerdice.service.players.profiles import player_names, require_account

CONFIRMED_WITHIN = timedelta(days=1)
# Mails a day that a request can cause. A network has room for a club that signs up in one room.
MOST_A_DAY = {"network": 100, "player": 5, "address from this network": 3, "address": 6}
# A family may share an address.
_ACCOUNTS_IN_A_MAIL = 5
_TIME_FOR_A_MAIL = timedelta(seconds=2)


def require_mail(ports: Ports) -> None:
    if not ports.mailer.is_on:
        raise Refusal("email_disabled", "This service sends no e-mail.")


def of(ports: Ports, player_id: str) -> tuple[Mailbox | None, Mailbox | None]:
    """The confirmed one, and one that can still be confirmed."""
    own, pending = ports.mailboxes.of(player_id)
    asker = [(player_id, pending.session_id)] if pending and pending.session_id else []
    is_late = pending and ports.clock.now() > pending.since + CONFIRMED_WITHIN
    return own, None if is_late or ports.sessions.signed_out(asker) else pending


def ask(ports: Ports, wanted: Mailbox, network: str, site: str) -> None:
    """For the address that is confirmed already, it sends nothing and switches notices on."""
    require_mail(ports)
    player_id, address = wanted.player_id, wanted.address
    own, pending = of(ports, player_id)
    if own and own.address == address:
        wording = replace(own, language=wanted.language, time_zone=wanted.time_zone)
        ports.mailboxes.put(replace(wording, wants_notices=True))
        ports.mailboxes.delete(player_id, is_confirmed=False)
        return
    _count(ports, "confirmation", network, _inbox_of(address), player=player_id)
    # Each mail to one address has the same link, so that a retry voids none.
    secret = pending.secret if pending and pending.address == address else code(ports.entropy(20))
    ports.mailboxes.put(new := replace(wanted, secret=secret))
    ports.mailer.send(letters.confirmation(new, site))


def confirm(ports: Ports, token: str, site: str) -> None:
    """Safe to repeat. The token is all that it takes, since a mail is opened on any device."""
    own, pending = of(ports, token.rpartition(".")[0])
    if pending and hmac.compare_digest(token, pending.token):
        require_account(ports.profiles, pending.player_id)
        _give_up(ports, own if own and own.address != pending.address else None, site)
        ports.mailboxes.put(replace(pending, is_confirmed=True, session_id=None))
        ports.mailboxes.delete(pending.player_id, is_confirmed=False)
    elif not (own and hmac.compare_digest(token, own.token)):
        raise codes.InvalidCode


def unsubscribe(ports: Ports, token: str) -> None:
    """The address stays the way back in. A token that is no longer good has nothing to stop."""
    own, _ = ports.mailboxes.of(token.rpartition(".")[0])
    if own and hmac.compare_digest(token, own.token):
        ports.mailboxes.put(replace(own, wants_notices=False))


def set_language(ports: Ports, player_id: str, language: Language) -> None:
    if (own := ports.mailboxes.of(player_id)[0]) and own.language != language:
        ports.mailboxes.put(replace(own, language=language))


def remove(ports: Ports, player_id: str, site: str) -> None:
    ports.mailboxes.delete(player_id, is_confirmed=False)
    _give_up(ports, ports.mailboxes.of(player_id)[0], site)


def send_link_codes(ports: Ports, address: str, network: str, site: str) -> None:
    """It ends in the same way, and at the same time, whether or not anyone has the address."""
    require_mail(ports)
    answer_at = ports.clock.now() + _TIME_FOR_A_MAIL
    _count(ports, "sign-in", network, address)
    for own in ports.mailboxes.at(address)[:_ACCOUNTS_IN_A_MAIL]:
        profile = ports.profiles.get_many([own.player_id]).get(own.player_id)
        # The pool's users sign in there.
        if profile and own.is_a_guests and not profile.deleted:
            text = codes.new_link_code(ports, own.player_id, None)
            _try_to_send(ports, letters.sign_in(own, profile.name or "", text, site))
    ports.clock.wait_until(answer_at)


def _give_up(ports: Ports, own: Mailbox | None, site: str) -> None:
    """The address is told, and no code that was sent to it works any more."""
    if own:
        for each in ports.codes.of(own.player_id):
            if each.kind == "link" and each.session_id is None:
                ports.codes.delete(each)
        ports.mailboxes.delete(own.player_id, is_confirmed=True)
        if ports.mailer.is_on:
            name = player_names(ports.profiles, [own.player_id]).get(own.player_id, "")
            _try_to_send(ports, letters.given_up(own, name, site))


def _try_to_send(ports: Ports, mail: Mail) -> None:
    try:
        ports.mailer.send(mail)
    except Exception:
        logging.getLogger(__name__).exception("Could not send a mail")


def _inbox_of(address: str) -> str:
    """Many hosts take no notice of dots, or of what follows a plus."""
    name, _, host = address.partition("@")
    return re.sub(r"\.|\+.*", "", name) + f"@{host}"


def _count(ports: Ports, kind: str, network: str, address: str, **by: str) -> None:
    """In this order, so that no one network can use up what an address's owner needs."""
    by = {
        "network": network,
        **by,
        "address from this network": f"{address} {network}",
        "address": address,
    }
    day, midnight, wait = period_at(ports.clock.now(), timedelta(days=1))
    for what, who in by.items():
        name = f"mails#{fingerprint(kind, what, who, str(day), size=15)}"
        if not ports.quotas.take(name, MOST_A_DAY[what], midnight):
            detail = f"No more such mails can be sent today, for this {what}."
            raise TryLater("too_many_mails", detail, wait, fault=what.split()[0])
