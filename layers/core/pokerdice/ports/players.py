"""Accounts, profiles and ratings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

Language = Literal["en", "nb"]
GUEST_PREFIX = "guest-"


def is_guest(username: str) -> bool:
    return re.fullmatch(f"{GUEST_PREFIX}[0-9a-f]{{64}}", username) is not None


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


class Profiles(Protocol):
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Profile]: ...

    def put(self, profile: Profile) -> bool:
        """False if the player has been deleted."""

    def change(self, player_id: str, **fields: str | bool) -> bool:
        """Sets these and leaves the rest. False if the player has been deleted."""

    def restore(self, profile: Profile) -> bool:
        """False if the player has a profile, which then stays as it is."""

    def everything(self) -> Iterable[Profile]:
        """For an operator's commands."""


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


class Ratings(Protocol):
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Rating]: ...

    def leaders(self, after: str | None, page_size: int) -> Iterator[Rating]: ...

    def has_counted(self, match_id: str) -> bool: ...

    def count(self, match_id: str, ratings: Sequence[Rating]) -> bool:
        """All or nothing. False if the match has been counted, or a player has changed since."""

    def delete(self, player_id: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Access:
    token: str = field(repr=False)
    expires_in: int
    player_id: str = ""
    origin_jti: str | None = None


@dataclass(frozen=True, slots=True)
class Guest:
    """A new sign-in, of a guest or of any other user."""

    player_id: str
    access: Access
    refresh_token: str = field(repr=False)


class Accounts(Protocol):
    def create_guest(self, username: str | None = None) -> Guest:
        """If there is a guest of that name, it signs them in."""

    def sign_in_guest(self, username: str) -> Guest | None:
        """Their other devices stay signed in. None if there is no such user."""

    def exchange(self, code: str, verifier: str, redirect_uri: str) -> Guest | None:
        """Ends a sign-in on the hosted page. None if the code is no good."""

    def revoke(self, refresh_token: str) -> None: ...

    def refresh(self, refresh_token: str) -> Access | None:
        """None if the token is no good."""

    def delete(self, username: str) -> None:
        """Does nothing if there is no such user."""
