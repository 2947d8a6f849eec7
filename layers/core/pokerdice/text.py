"""Checks the text that one person types and others will see."""

import re
import unicodedata
from itertools import pairwise

from pydantic import AfterValidator
from pydantic_core import PydanticCustomError

FAULTS = {
    "control_characters": "leave out line breaks and control characters",
    "not_an_address": "give one address, such as name@example.com, with no accented letters",
    "blank": "give at least one visible character",
    "reserved_name": "choose a name that cannot be taken for a bot's or the service's",
}

# These would let one person's text reorder the text around it.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Unicode counts these as letters or symbols, or keeps them for invisible characters to come.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc"
    "\U00013441\U00013442\U0001d159\U000e0000-\U000e0fff]"
)
# What the clients call a bot, the bank, a deleted player and the service, as `_skeleton` gives it.
_BOT = "b ?[o0] ?t"
_SERVICE_NAMES = re.compile(
    rf"{_BOT}( ?\d[\d ]*| [il]+)?|(the ?bank|banken)|(deleted ?player|slettet ?spiller)"
    r"|poker ?dice"
)
# These look like brackets, though Unicode does not count them as such.
_AS_BRACKETS = frozenset("<>|\u23a1\u23a2\u23a3\u23a4\u23a5\u23a6\u2502\u00ab\u00bb\u2039\u203a")
# For each Latin letter, the letters of other scripts, and the small capitals, that look like it.
_LOOKALIKES = {
    "a": "\u0430\u03b1\u1d00\u0251\u13aa\ua4ee",
    "b": "\u0432\u044c\u03b2\u0299\u13f4\ua4d0\u15f7\u2c83",
    "c": "\u0441\u03f2\u1d04\u13df\ua4da",
    "d": "\u0501\u1d05\u13a0\ua4d3",
    "e": "\u0435\u03b5\u1d07\u13ac\ua4f0",
    "h": "\u04bb\u043d\u03b7\u029c\u13bb\ua4e7",
    "i": "\u0456\u03b9\u0131\u026a",
    "k": "\u043a\u03ba\u1d0b\u13e6\ua4d7",
    "l": "\u04cf\u029f\u01c0\u13de\ua4e1\ua4f2",
    "n": "\u0578\u03bd\u0274\ua4e0",
    "o": "\u043e\u03bf\u0585\u1d0f\ua4f3\u2c9f\u3007",
    "p": "\u0440\u03c1\u1d18\u13e2\ua4d1",
    "r": "\u0433\u0280\u13a1\ua4e3",
    "s": "\u0455\ua731\u13da\ua4e2",
    "t": "\u0442\u03c4\u1d1b\u13a2\ua4d4\u2ca7",
    "y": "\u0443\u03c5\u028f\ua4ec",
}
_AS_LATIN = {other: latin for latin, others in _LOOKALIKES.items() for other in others}


def is_plain(character: str) -> bool:
    """Whether a character can be shown without changing anything around it."""
    category = unicodedata.category(character)
    return category not in ("Cc", "Cs", "Zl", "Zp") and character not in _BIDI_CONTROLS


def is_visible(character: str) -> bool:
    """Spaces, joiners and accents show nothing on their own."""
    is_unseen = unicodedata.category(character) in ("Cc", "Cf", "Me", "Mn", "Zs")
    return not is_unseen and not _BLANKS.match(character)


def passes_for_the_service(name: str) -> bool:
    return bool(_SERVICE_NAMES.fullmatch(_skeleton(name))) or _has_the_bot_mark(name)


def _has_the_bot_mark(name: str) -> bool:
    """Only in brackets, since Bot is a surname too."""
    letters = unicodedata.normalize("NFKD", name)
    brackets = (
        at
        for at, each in enumerate(letters)
        if each in _AS_BRACKETS or unicodedata.category(each) in ("Ps", "Pe")
    )
    return any(re.fullmatch(_BOT, _skeleton(letters[a:b])) for a, b in pairwise(brackets))


def _skeleton(name: str) -> str:
    """The name as it reads: small Latin letters and digits, with one space between words."""

    def as_read(character: str) -> str:
        if character.isalnum() and is_visible(character):
            return _AS_LATIN.get(character, character)
        return "" if unicodedata.category(character) in ("Cf", "Me", "Mn") else " "

    letters = unicodedata.normalize("NFKD", name).casefold()
    return " ".join("".join(map(as_read, letters)).split())


def fault(name: str) -> PydanticCustomError:
    return PydanticCustomError(name, FAULTS[name])


def _one_line(text: str) -> str:
    if not all(map(is_plain, text)):
        raise fault("control_characters")
    if not any(map(is_visible, text)):
        raise fault("blank")
    return text.strip()


def _lines(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text).replace("\t", " ")
    if text:
        _one_line(text.replace("\n", " "))
    return text.strip()


def _own_name(name: str) -> str:
    if passes_for_the_service(name):
        raise fault("reserved_name")
    return name


ONE_LINE = AfterValidator(_one_line)
LINES = AfterValidator(_lines)
OWN_NAME = AfterValidator(_own_name)

BOT_MARK = "[bot] "


def marked(name: str, *, is_bot: bool) -> str:
    """In the name itself, so that every client shows it, and first, where no ellipsis hides it."""
    return BOT_MARK + name if is_bot else name
