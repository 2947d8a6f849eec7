"""The codes that let a guest back in: one for recovery, and short-lived ones for a new device."""

import re
import unicodedata
from contextlib import suppress
from datetime import timedelta

from pokerdice.eventsourcing.ids import code as random_text
from pokerdice.eventsourcing.ids import fingerprint
from pokerdice.eventsourcing.refusal import Invalid, Refusal, TryLater
from pokerdice.service.players import sessions, tokens
from pokerdice.service.players.periods import period_at
from pokerdice.service.players.ports import Code, CodeKind, Ports, SignIn

LINK_LIFETIME = timedelta(minutes=10)
# Of five bits each: 120 bits, and 60 for the code that lives ten minutes.
LENGTHS: dict[CodeKind, int] = {"recovery": 24, "link": 12}
MAX_LINK_CODES = 10
MAX_WRONG_CODES = 20
_GUESSES_COUNTED_FOR = timedelta(minutes=10)
_RETRIED_WITHIN = timedelta(days=30)
# Crockford's alphabet has no two characters that look alike.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


class InvalidCode(Refusal):
    def __init__(self) -> None:
        super().__init__("invalid_code", "That code is wrong, used or expired.")


def new_link_code(ports: Ports, player_id: str, session: str | None) -> str:
    text, now = _spelled("link", ports.entropy(32)), ports.clock.now()
    earlier = [each for each in ports.codes.of(player_id) if each.kind == "link"]
    ports.codes.put(Code(_digest(text), "link", player_id, session, now + LINK_LIFETIME))
    earlier.sort(key=lambda each: each.expires_at or now, reverse=True)
    for age, each in enumerate(earlier, 1):
        if age >= MAX_LINK_CODES or (each.expires_at or now) <= now:
            ports.codes.delete(each)
    return text


def new_recovery_code(
    ports: Ports, player_id: str, key: str | None, *, preview: bool = False
) -> str:
    """The same key gives the same code, so a lost answer can be asked for again.

    The code follows from the key, which is not stored, and a seed, which is never sent. It may
    replace only the code that was in force when the key was first seen.
    """
    if preview and not key:
        raise Invalid("Idempotency-Key", "a preview needs one, to put its code in force with")
    now, key = ports.clock.now(), key or random_text(ports.entropy(20))
    current = next((c.digest for c in ports.codes.of(player_id) if c.kind == "recovery"), "")
    first_try = f"recovery#{fingerprint(player_id, key, size=20)}"
    plan = f"{ports.entropy(32).hex()} {current}"
    seed, _, old = ports.key_values.compare_and_set(
        first_try, None, plan, now, now + _RETRIED_WITHIN
    ).partition(" ")
    text = _spelled("recovery", tokens.repeatable_secret(seed, key))
    code = Code(_digest(text), "recovery", player_id)
    if not (current in (old, code.digest) if preview else ports.codes.replace(old, code)):
        raise Refusal("code_replaced", "Another recovery code has been made since. Make a new one.")
    return text


def _spelled(kind: CodeKind, random: bytes) -> str:
    text = "".join(_ALPHABET[byte % 32] for byte in random[: LENGTHS[kind]])
    return "-".join(re.findall("....", text))


def redeem(
    ports: Ports, kind: CodeKind, typed: str, network: str, key: str | None, device: str
) -> SignIn:
    """With the same `key`, a link code can be sent again. Only a wrong code counts as a guess."""
    period, end, wait = period_at(ports.clock.now(), _GUESSES_COUNTED_FOR)
    guesses = f"guesses#{network}#{period}"
    code = ports.codes.find(_digest(typed))
    # It is read last, so that it has the guesses that were sent at the same time.
    if ports.quotas.taken(guesses) >= MAX_WRONG_CODES:
        raise TryLater("too_many_attempts", "Too many wrong codes. Wait ten minutes.", wait)
    if code and code.kind == kind and (secret := _secret_for(ports, code, key)):
        with suppress(Refusal):
            return sessions.start(ports, code.player_id, secret, device)
    ports.quotas.take(guesses, MAX_WRONG_CODES, end)
    raise InvalidCode


def _secret_for(ports: Ports, code: Code, key: str | None) -> bytes | None:
    """For the new session. None if a link code has lapsed, or another key has claimed it."""
    if code.kind == "recovery":
        return ports.entropy(32)
    now, key = ports.clock.now(), key or random_text(ports.entropy(20))
    maker = [(code.player_id, code.session_id)] if code.session_id else []
    if (code.expires_at or now) <= now or ports.sessions.signed_out(maker):
        return None
    claim, until = f"{tokens.digest(key)} {ports.entropy(32).hex()}", now + 2 * LINK_LIFETIME
    first = ports.key_values.compare_and_set(f"claim#{code.digest}", None, claim, now, until)
    claimed_by, _, seed = first.partition(" ")
    return (
        tokens.repeatable_secret(seed, key) if seed and claimed_by == tokens.digest(key) else None
    )


def _digest(typed: str) -> str:
    """The same for a code however it is typed: in any case, and with any spaces or dashes."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))
    return tokens.digest(plain.translate(str.maketrans("OIL", "011")))
