"""Plays an account's turns. It keeps nothing, so a restart goes on from the inbox."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from pokerdice_cli.draw.words import words
from pokerdice_cli.terminal import complain, remark, say
from pokerdice_client import Failure, Player, Refused, Strategy
from pokerdice_client.live import Live, changes
from pokerdice_client.models import InboxItem
from pokerdice_client.player import new_nonce

# So that no one challenger fills the account's room for matches. Their other challenges wait.
MOST_MATCHES_OF_ONE = 10
_SECONDS_BETWEEN_LOOKS = 30


def enter_once(player: Player, tournament_id: str, invite_code: str | None = None) -> None:
    """So that a restart undoes no withdrawal and no removal, and is stopped by none."""
    tournament = player.api.get_tournament(tournament_id)
    if own := tournament["me"]:
        say(f"In {tournament['name']}: {words(own['state'])}.")
    elif tournament["is_former_member"]:
        say(f"In {tournament['name']}: invited no more.")
    else:
        player.api.join_tournament(
            tournament_id, {"invite_code": invite_code, "nonce": new_nonce()}
        )
        say(f"Entered in {tournament['name']}.")


class Bot:
    def __init__(self, player: Player, strategy: Strategy, series_id: str | None = None) -> None:
        self._player, self._strategy, self._series_id = player, strategy, series_id
        # The editions that it has answered the invitations to, and when to look for more.
        self._answered: set[str] = set()
        self._look_at = 0.0
        # What was last said to be wrong with each open match, so that it is said once.
        self._faults: dict[str, str | None] = {}
        # When a match that was refused with a `Retry-After` may be tried again.
        self._put_off: dict[str, float] = {}
        # The requests that have failed since all last went well.
        self._outages = 0

    def run(self) -> None:
        """Until it is interrupted, or its sign-in has ended."""
        for inbox, _ in changes(Live(self._player.api), self._read, self._note_outage):
            outages, open_matches = self._outages, _open_matches(inbox)
            if self._series_id and time.monotonic() >= self._look_at:
                self._attempt(self._series_id, self._take_up_invitations)
            ongoing = {self._series_id, *(item["match_id"] for item in inbox)}
            for ended in [each for each in self._faults if each not in ongoing]:
                self._attempt(ended, partial(self._show_ending, ended))
            for item in sorted(inbox, key=lambda item: item["deadline"] or ""):
                self._attempt(item["match_id"], partial(self._attend_to, item, open_matches))
            # In maintenance, reads work and moves do not.
            if outages and outages == self._outages:
                remark("The service answers again.")
                self._outages = 0

    def _read(self) -> list[InboxItem]:
        return list(self._player.api.iter_my_matches(status="unfinished"))

    def _take_up_invitations(self) -> None:
        self._look_at = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        for each in self._player.api.iter_my_tournaments(status="registering"):
            is_invited = (each["series_id"], each["state"]) == (self._series_id, "invited")
            if is_invited and each["id"] not in self._answered:
                enter_once(self._player, each["id"])
                self._answered.add(each["id"])

    def _note_outage(self, failure: Failure) -> None:
        if not self._outages:
            remark(f"{failure} Trying again until it answers.", "yellow")
        self._outages += 1

    def _attend_to(self, item: InboxItem, open_matches: Counter[str]) -> None:
        match_id, creator_id = item["match_id"], item["players"][0]
        if item["is_challenge"] and open_matches[creator_id] < MOST_MATCHES_OF_ONE:
            open_matches[creator_id] += 1
            if self._player.api.join_match(match_id, {"nonce": new_nonce()})["events"]:
                say(f"{match_id}: accepted a challenge.")
        elif item["your_turn"]:
            self._player.play(match_id, self._strategy)

    def _show_ending(self, match_id: str) -> None:
        del self._faults[match_id]
        match = self._player.api.get_match(match_id)
        if winner_id := (match["ruling"] or match)["winner_id"]:
            say(f"{match_id}: {'won' if winner_id == self._player.id else 'lost'}.")

    def _attempt(self, match_id: str, act: Callable[[], None]) -> None:
        """What goes wrong in one match leaves the others alone, and is tried again later."""
        said = self._faults.setdefault(match_id, None)
        if time.monotonic() < self._put_off.get(match_id, 0):
            return
        self._put_off.pop(match_id, None)
        try:
            act()
        except Failure as failure:
            if failure.may_pass:
                self._note_outage(failure)
                # The other matches would get the same answer.
                time.sleep(failure.retry_after)
                return
            if failure.retry_after:
                self._put_off[match_id] = time.monotonic() + failure.retry_after
            if str(failure) != said and not _has_moved_on(failure):
                self._faults[match_id] = str(failure)
                complain(f"{match_id}: {failure}")


def _open_matches(inbox: list[InboxItem]) -> Counter[str]:
    """By who made them. A tournament's take up none of the bot's room."""
    own = (item for item in inbox if not (item["is_challenge"] or item["tournament_id"]))
    return Counter(item["players"][0] for item in own)


def _has_moved_on(failure: Failure) -> bool:
    """The inbox lags, so it may show a challenge that is over."""
    return isinstance(failure, Refused) and failure.code in ("match_over", "match_full")
