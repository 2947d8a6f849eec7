"""What a notice says, in each language."""

from collections.abc import Sequence

from pokerdice.service.notifications.ports import NoticeType
from pokerdice.service.players.ports import Language

# `{names}` are the opponents, the challenger or the champion.
_TEXTS: dict[Language, dict[str, str]] = {
    "en": {
        "title": "Poker Dice",
        "nameless": "a player",
        "your_turn": "It is your turn against {names}.",
        "deadline_near": "Your turn against {names} runs out soon.",
        "missed_turn": "You missed a turn against {names}. Miss the next one, and you forfeit.",
        "match_over": "Your match against {names} is over.",
        "match_over.won": "You won against {names}.",
        "match_over.cancelled": "Your match was cancelled.",
        "match_over.declined": "Your challenge was declined.",
        "match_over.awarded": "An organiser has awarded your match to {names}.",
        "match_over.awarded.won": "An organiser has awarded you your match against {names}.",
        "challenge": "You are challenged by {names}.",
        "next_match": "Your next match is ready. You play {names}.",
        "tournament_started": "Your tournament has started.",
        "eliminated": "You are out of the tournament.",
        "eliminated.disqualified": "An organiser has disqualified you. You lose your place.",
        "result_overturned": "An organiser has overturned your match. The winner is {names}.",
        "result_overturned.won": "An organiser has overturned your match. You are its winner.",
        "champion": "The champion is {names}.",
        "champion.corrected": "The result has been corrected. The champion is now {names}.",
        "champion.won": "You are the champion!",
        "chat_gone": "The posts to the chat have stopped. Paste a webhook again under Manage.",
        "invitation": "The next edition is open for you to join.",
        "invitation.dated": "The next edition is open for you to join. It starts {time}.",
        "series_ended": "The series has ended: three editions in a row had too few entrants.",
        "member_removed": "An organiser has removed you from the series. Your points stay.",
    },
    "nb": {
        "title": "Pokerterninger",
        "nameless": "en spiller",
        "your_turn": "Det er din tur mot {names}.",
        "deadline_near": "Turen din mot {names} går snart ut.",
        "missed_turn": "Du mistet en tur mot {names}. Mister du neste, taper du kampen.",
        "match_over": "Kampen din mot {names} er over.",
        "match_over.won": "Du vant mot {names}.",
        "match_over.cancelled": "Kampen din ble avlyst.",
        "match_over.declined": "Utfordringen din ble avslått.",
        "match_over.awarded": "En arrangør har dømt kampen din til {names}.",
        "match_over.awarded.won": "En arrangør har dømt deg til vinner av kampen mot {names}.",
        "challenge": "Du er utfordret av {names}.",
        "next_match": "Neste kamp er klar. Du møter {names}.",
        "tournament_started": "Turneringen din har startet.",
        "eliminated": "Du er ute av turneringen.",
        "eliminated.disqualified": "En arrangør har diskvalifisert deg. Du mister plasseringen.",
        "result_overturned": "En arrangør har omgjort kampen din. Vinneren er {names}.",
        "result_overturned.won": "En arrangør har omgjort kampen din. Du er vinneren.",
        "champion": "Mesteren er {names}.",
        "champion.corrected": "Resultatet er rettet. Mesteren er nå {names}.",
        "champion.won": "Du er mester!",
        "chat_gone": "Innleggene til chatten har stoppet. Lim inn en webhook på nytt.",
        "invitation": "Neste utgave er åpen for påmelding.",
        "invitation.dated": "Neste utgave er åpen for påmelding. Den starter {time}.",
        "series_ended": "Serien er avsluttet: tre utgaver på rad hadde for få deltakere.",
        "member_removed": "En arrangør har fjernet deg fra serien. Poengene dine blir stående.",
    },
}


def title(language: Language, tournament_name: str | None) -> str:
    return tournament_name or _TEXTS[language]["title"]


def text(
    language: Language, type: NoticeType, variant: str, names: Sequence[str | None], time: str = ""
) -> str:
    texts = _TEXTS[language]
    named = ", ".join(name or texts["nameless"] for name in names or [None])
    return texts[f"{type}.{variant}" if variant else type].format(names=named, time=time)


def translations(
    cup: str | None,
    type: NoticeType,
    variant: str = "",
    names: Sequence[str | None] = (),
    own_text: str = "",
    time: str = "",
) -> dict[str, list[str]]:
    """A notice's title and text, in each language."""
    return {
        each: [title(each, cup), own_text or text(each, type, variant, names, time)]
        for each in _TEXTS
    }
