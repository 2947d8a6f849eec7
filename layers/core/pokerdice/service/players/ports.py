"""What the players' subject needs from the world, and the records that it keeps there."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple, Protocol

from pokerdice.eventsourcing import jobs
from pokerdice.eventsourcing.ports import Entropy
from pokerdice.text import marked


class PoolUser(NamedTuple):
    """What a true access token of the user pool says. A sign-in's all have one `origin_jti`."""

    id: str
    username: str
    origin_jti: str | None
    signed_in_at: datetime
    expires_at: datetime

    @property
    def is_guest(self) -> bool:
        """Up to format version 3, a guest was a user of the pool."""
        return re.fullmatch("guest-[0-9a-f]{64}", self.username) is not None


@dataclass(frozen=True, slots=True)
class SignIn:
    player_id: str
    access_token: str = field(repr=False)
    expires_in: int
    refresh_token: str = field(repr=False)


class UserPool(Protocol):
    """Cognito, which has the operator's own users."""

    def verify(self, access_token: str, now: datetime) -> PoolUser | None:
        """None unless it is a true access token of this pool and its client."""

    def exchange(self, code: str, verifier: str, redirect: str) -> tuple[PoolUser, SignIn] | None:
        """Ends a sign-in on the hosted page. None if the code is no good."""

    def refresh(self, refresh_token: str) -> tuple[PoolUser, SignIn] | None:
        """None if the token is no good."""

    def revoke(self, refresh_token: str) -> None: ...

    def delete(self, username: str) -> None:
        """Does nothing if there is no such user, or the pool's users are not ours to delete."""


Language = Literal["en", "nb"]


@dataclass(frozen=True, slots=True)
class Profile:
    """Of a deleted player only the id is kept, to turn away the tokens that are still valid."""

    player_id: str
    name: str | None = None
    deleted: bool = False
    language: Language | None = None
    banned: bool = False
    # One of the two that `admin check` plays with.
    is_check: bool = False
    # A program plays it. None and not False, so that a backup leaves it out.
    bot: Literal[True] | None = None
    deleted_at: datetime | None = field(default=None, compare=False)
    # Only a guest has it.
    created_at: datetime | None = field(default=None, compare=False)
    # Whom their deletion has yet to delete from the user pool. A restore loses the job, not this.
    username: str | None = None

    @property
    def shown_name(self) -> str | None:
        return self.name and marked(self.name, is_bot=bool(self.bot))


class Profiles(Protocol):
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Profile]: ...

    def delete(self, player_id: str, at: datetime, username: str) -> bool:
        """Leaves only that mark, the username and any ban. False if they were deleted before."""

    def note_gone_from_pool(self, player_id: str) -> None: ...

    def change(self, player_id: str, **fields: str | bool) -> bool:
        """Sets these and leaves the rest. False for a deleted player, unless it lifts a ban."""

    def restore(self, profile: Profile) -> bool:
        """False if the player has a profile, which then stays as it is."""


class Session(NamedTuple):
    """One signed-in device. A guest's has the `digest` of its refresh token."""

    player_id: str
    id: str
    device: str
    last_seen_at: datetime
    digest: str | None = None
    # If that token is from the pool, and still works there: when the stack took it over.
    adopted_at: datetime | None = None


class Sessions(Protocol):
    def put(self, session: Session) -> None: ...

    def find(self, digest: str) -> Session | None:
        """By its refresh token."""

    def of(self, player_id: str) -> list[Session]:
        """Those that are signed in."""

    def sign_out(self, session: Session) -> None:
        """For good, whatever is put or restored later."""

    def signed_out(self, sessions: Iterable[tuple[str, str]]) -> set[str]:
        """Given each one's player and id, the ids of those that are."""

    def erase(self, player_id: str) -> None: ...

    def grant(self, access_digest: str, expires_at: datetime) -> None:
        """Makes a guest's access token good until then."""


CodeKind = Literal["recovery", "link"]


class Code(NamedTuple):
    """A way into a guest's account. Only the digest of what the player types is kept."""

    digest: str
    kind: CodeKind
    player_id: str
    # Of a link code: the session that made it, and when it lapses.
    session_id: str | None = None
    expires_at: datetime | None = None


class Codes(Protocol):
    def put(self, code: Code) -> None: ...

    def replace(self, old_digest: str, code: Code) -> bool:
        """In one write. False if the player's recovery code is neither the old one nor this."""

    def find(self, digest: str) -> Code | None: ...

    def of(self, player_id: str) -> list[Code]: ...

    def delete(self, code: Code) -> None: ...


Platform = Literal["apns", "apns_sandbox", "fcm", "web"]


@dataclass(frozen=True, slots=True)
class Device:
    """`endpoint` is the push service's name for the token. None while the platform is off."""

    player_id: str
    id: str
    platform: Platform
    token: str = field(repr=False)
    endpoint: str | None = None
    # The sign-in that registered it.
    session_id: str | None = None
    # With none, its notices come in its player's.
    language: Language | None = None


class Devices(Protocol):
    def put(self, device: Device) -> None:
        """Takes its token away from any other device."""

    def of(self, player_id: str) -> list[tuple[Device, bool]]:
        """Each with whether it still has its token."""

    def delete(self, device: Device) -> None: ...


class Endpoints(Protocol):
    def register(self, platform: Platform, token: str) -> str | None:
        """The token's endpoint. None if the platform is off, or will not have the token."""

    def forget(self, endpoint: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Mailbox:
    """A player's e-mail address, and how mails to it are worded."""

    player_id: str
    address: str = field(repr=False)
    language: Language
    time_zone: str
    # Only a guest signs in by it.
    is_a_guests: bool
    since: datetime
    # Until it is confirmed: the sign-in that gave it.
    session_id: str | None = None
    secret: str = field(default="", repr=False)
    is_confirmed: bool = False
    wants_notices: bool = True

    @property
    def token(self) -> str:
        """It is in the links that confirm and that unsubscribe."""
        return f"{self.player_id}.{self.secret}"


class Mailboxes(Protocol):
    def put(self, mailbox: Mailbox) -> None:
        """A player has one that is confirmed, and one that is not."""

    def of(self, player_id: str) -> tuple[Mailbox | None, Mailbox | None]:
        """Those two, in that order."""

    def confirmed(self, player_ids: Iterable[str]) -> list[Mailbox]: ...

    def at(self, address: str) -> list[Mailbox]:
        """Those that are confirmed, oldest first."""

    def delete(self, player_id: str, *, is_confirmed: bool) -> None: ...


class Mail(NamedTuple):
    to: str
    subject: str
    text: str
    html: str
    unsubscribe_url: str | None = None


class Mailer(Protocol):
    @property
    def is_on(self) -> bool: ...

    def send(self, mail: Mail) -> None: ...


class Blocks(Protocol):
    def put(self, blocker_id: str, blocked_id: str) -> None: ...

    def delete(self, blocker_id: str, blocked_id: str) -> None: ...

    def erase(self, blocker_id: str) -> None:
        """Also the mark that a lifted block or a dropped device leaves."""

    def of(self, blocker_id: str) -> list[str]: ...

    def any_of(self, pairs: Iterable[tuple[str, str]]) -> bool:
        """Whether the first of any pair has blocked the second."""


class Record(NamedTuple):
    """A player's `report`, or what the operator did. `subject` is a player or a tournament."""

    action: str
    subject: str
    author: str
    reason: str
    at: datetime


class Records(Protocol):
    def put(self, record: Record) -> None:
        """A report replaces its author's earlier one about the same subject."""


class Window(NamedTuple):
    """A time in which the service took no moves. Maintenance has no end while it lasts."""

    start: datetime
    end: datetime | None = None


class Rest(Window):
    """No clock runs in it, since players may not get through. A move that does is taken."""


class Admission(NamedTuple):
    """All that decides whether a caller is let in."""

    windows: list[Window]
    profile: Profile
    is_signed_out: bool
    # Of a guest's access token. None if there is no such token.
    expires_at: datetime | None
    # None unless spending has run ahead of the budget.
    saving_since: datetime | None = None


class Maintenance(Protocol):
    def downtime(self, now: datetime) -> list[Window]:
        """The latest few times of maintenance, rests, and outages before restores. They overlap."""

    def last_closing(self) -> datetime | None:
        """When the operator last closed a stack on this data. All news until then had been told."""

    def with_caller(
        self, player_id: str, session_id: str | None, access_digest: str | None, now: datetime
    ) -> Admission:
        """In one read."""


@dataclass(frozen=True, slots=True)
class Rating:
    """OpenSkill's estimate of a player: a mean and a deviation. The defaults are a newcomer's."""

    player_id: str
    mu: float = 25.0
    sigma: float = 25.0 / 3
    matches: int = 0

    @property
    def value(self) -> float:
        """The skill that the player almost surely has. A newcomer's is 0."""
        return round(self.mu - 3 * self.sigma, 3)

    @property
    def position(self) -> str:
        """Sorts the leaderboard, best first."""
        return f"{round((10_000 - self.value) * 1000):09}.{self.player_id}"


class Ending(NamedTuple):
    """A match that is played on from a restored log ends again, at another time."""

    match_id: str
    at: datetime


class Ratings(Protocol):
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Rating]: ...

    def leaders(self, after: str | None, page_size: int) -> Iterator[Rating]: ...

    def has_counted(self, match_id: str) -> bool: ...

    def recorded(self, ending: Ending, player_ids: Collection[str]) -> dict[str, Rating]:
        """What the match left each with, if it has ever been counted for them.

        It is a newcomer's rating if that was before any step was recorded.
        """

    def history(self, player_id: str) -> list[tuple[Rating, Ending | None]]:
        """Every recorded step, in any order. What came before the first has no ending."""

    def count(
        self,
        ending: Ending,
        ratings: Mapping[Rating, Rating],
        new: Collection[str],
        bots: Collection[str] = (),
    ) -> bool:
        """All or nothing. False if the match has been counted, or a player has changed since.

        `ratings` has each one before and after. The step is recorded for the players in `new`.
        `bots` are rated, but are not among the leaders.
        """

    def unlist(self, player_id: str) -> None:
        """Takes a player who has been marked as a bot off the leaderboard."""

    def delete(self, player_id: str) -> None: ...


class KeyValues(Protocol):
    def get(self, name: str, now: datetime) -> str | None: ...

    def get_many(self, names: Iterable[str], now: datetime) -> dict[str, str]: ...

    def compare_and_set(
        self, name: str, old: str | None, new: str, now: datetime, expires_at: datetime
    ) -> str:
        """Sets it to `new` if it still is `old`, or has no value. Returns what it then is."""


class Quotas(Protocol):
    def take(self, name: str, limit: int, expires_at: datetime) -> bool:
        """False if `limit` have been taken."""

    def taken(self, name: str) -> int: ...

    def give_back(self, name: str) -> None: ...


class Ports(jobs.Ports, Protocol):
    entropy: Entropy
    pool: UserPool
    profiles: Profiles
    sessions: Sessions
    codes: Codes
    devices: Devices
    mailboxes: Mailboxes
    mailer: Mailer
    blocks: Blocks
    records: Records
    maintenance: Maintenance
    ratings: Ratings
    key_values: KeyValues
    quotas: Quotas

    @property
    def push(self) -> Endpoints: ...
