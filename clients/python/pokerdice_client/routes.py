"""A method for each route. `make openapi` writes this from the OpenAPI document."""

from typing import Literal

from pokerdice_client import models as m
from pokerdice_client.calls import Calls, Items


class Routes(Calls):
    def list_keys(self) -> m.KeySet:
        """Every key that has ever signed for this service, newest first."""
        return self._call("GET", "/.well-known/jwks.json", {})

    def get_config(self) -> m.Config:
        return self._call("GET", "/v1/config", {})

    def get_health(self) -> m.Health:
        """For uptime monitors. It reads the players table, twice a minute at most."""
        return self._call("GET", "/v1/health", {})

    def get_leaderboard(self, *, cursor: str | None = None, limit: int | None = None) -> m.LeaderViewPage:
        return self._call("GET", "/v1/leaderboard", {"cursor": cursor, "limit": limit})

    def iter_leaderboard(self) -> Items[m.LeaderView]:
        return self._items("/v1/leaderboard", {})

    def get_my_rank(self) -> m.OwnRankView:
        return self._call("GET", "/v1/leaderboard/me", {})

    def list_open_matches(self, *, cursor: str | None = None, limit: int | None = None, game: Literal["poker_dice", "midnight", "high_dice", "under_over_seven"] | None = None) -> m.LobbyItemPage:
        """Public matches with a free seat, newest first, but for those of players whom you block."""
        return self._call("GET", "/v1/matches", {"cursor": cursor, "limit": limit, "game": game})

    def iter_open_matches(self, *, game: Literal["poker_dice", "midnight", "high_dice", "under_over_seven"] | None = None) -> Items[m.LobbyItem]:
        """Public matches with a free seat, newest first, but for those of players whom you block."""
        return self._items("/v1/matches", {"game": game})

    def create_match(self, body: m.NewMatch | None = None, *, key: str | None = None) -> m.MatchResult:
        """The caller takes the first seat. It starts when every seat is taken."""
        return self._call("POST", "/v1/matches", {}, body or {}, key=key)

    def get_match(self, match_id: str, *, at: int | None = None) -> m.NamedMatch:
        """With `at`, as it stood after that event."""
        return self._call("GET", "/v1/matches/{match_id}", {"match_id": match_id, "at": at})

    def decline_challenge(self, match_id: str, body: m.NoFields | None = None, *, key: str | None = None, version: int | None = None) -> m.MatchResult:
        return self._call("POST", "/v1/matches/{match_id}/decline", {"match_id": match_id}, body or {}, key=key, version=version)

    def list_match_events(self, match_id: str, *, after: int | None = None, cursor: str | None = None, limit: int | None = None) -> m.MatchEvents:
        return self._call("GET", "/v1/matches/{match_id}/events", {"match_id": match_id, "after": after, "cursor": cursor, "limit": limit})

    def iter_match_events(self, match_id: str, *, after: int | None = None) -> Items[m.MatchEvent]:
        return self._items("/v1/matches/{match_id}/events", {"match_id": match_id, "after": after})

    def hold(self, match_id: str, body: m.HoldRequest, *, key: str | None = None, version: int | None = None) -> m.MatchResult:
        """Replaces the earlier hold."""
        return self._call("POST", "/v1/matches/{match_id}/hold", {"match_id": match_id}, body, key=key, version=version)

    def join_match(self, match_id: str, body: m.SeatRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.MatchResult:
        return self._call("POST", "/v1/matches/{match_id}/join", {"match_id": match_id}, body or {}, key=key, version=version)

    def offer_rematch(self, match_id: str, body: m.SeatRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.MatchResult:
        """Challenges the same players to the same rules, or accepts if one of them has asked."""
        return self._call("POST", "/v1/matches/{match_id}/rematch", {"match_id": match_id}, body or {}, key=key, version=version)

    def get_replay(self, match_id: str) -> str:
        """The whole log, one event a line."""
        return self._call("GET", "/v1/matches/{match_id}/replay", {"match_id": match_id})

    def resign(self, match_id: str, body: m.ResignRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.MatchResult:
        """Leaves the lobby, or gives up."""
        return self._call("POST", "/v1/matches/{match_id}/resign", {"match_id": match_id}, body or {}, key=key, version=version)

    def get_review(self, match_id: str) -> m.NamedReview:
        """Of a finished poker dice match: each choice beside the best one."""
        return self._call("GET", "/v1/matches/{match_id}/review", {"match_id": match_id})

    def roll(self, match_id: str, body: m.RollRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.MatchResult:
        """Rolls the dice that are not held. `hold` first replaces the hold."""
        return self._call("POST", "/v1/matches/{match_id}/roll", {"match_id": match_id}, body or {}, key=key, version=version)

    def mark_ending_seen(self, match_id: str, body: m.NoFields | None = None, *, key: str | None = None) -> None:
        """Takes it off the caller's `unseen`. It does nothing unless their match has ended."""
        return self._call("POST", "/v1/matches/{match_id}/seen", {"match_id": match_id}, body or {}, key=key)

    def settle(self, match_id: str, body: m.NoFields | None = None, *, key: str | None = None, version: int | None = None) -> m.MatchResult:
        """Ends the turn on the dice as they lie."""
        return self._call("POST", "/v1/matches/{match_id}/settle", {"match_id": match_id}, body or {}, key=key, version=version)

    def get_match_signature(self, match_id: str) -> m.Signature:
        return self._call("GET", "/v1/matches/{match_id}/signature", {"match_id": match_id})

    def get_me(self) -> m.OwnView:
        return self._call("GET", "/v1/me", {})

    def delete_me(self, *, key: str | None = None) -> None:
        """Resigns open matches and leaves tournaments. Old replays stay."""
        return self._call("DELETE", "/v1/me", {}, key=key)

    def rename_me(self, body: m.ProfileRequest | None = None, *, key: str | None = None) -> m.OwnView:
        """`language` is that of the player's mails, and of pushes to a device with none of its own."""
        return self._call("PATCH", "/v1/me", {}, body or {}, key=key)

    def list_blocks(self) -> m.BlockViewPage:
        return self._call("GET", "/v1/me/blocks", {})

    def block_player(self, player_id: str, *, key: str | None = None) -> None:
        """Ends any challenge between the two, parts them in any lobby, and keeps them apart."""
        return self._call("PUT", "/v1/me/blocks/{player_id}", {"player_id": player_id}, key=key)

    def unblock_player(self, player_id: str, *, key: str | None = None) -> None:
        return self._call("DELETE", "/v1/me/blocks/{player_id}", {"player_id": player_id}, key=key)

    def put_device(self, device_id: str, body: m.DeviceRequest, *, key: str | None = None) -> m.DeviceView:
        """Registers a push token, and takes it from any other device."""
        return self._call("PUT", "/v1/me/devices/{device_id}", {"device_id": device_id}, body, key=key)

    def delete_device(self, device_id: str, *, key: str | None = None) -> None:
        return self._call("DELETE", "/v1/me/devices/{device_id}", {"device_id": device_id}, key=key)

    def get_email(self) -> m.EmailView:
        """Show it beside the devices, since a guest can sign in by it."""
        return self._call("GET", "/v1/me/email", {})

    def set_email(self, body: m.EmailRequest, *, key: str | None = None) -> m.EmailView:
        """Sends a confirmation. For the confirmed address it sends none, and switches notices on."""
        return self._call("PUT", "/v1/me/email", {}, body, key=key)

    def delete_email(self, *, key: str | None = None) -> None:
        """Both the confirmed address, which is told so, and a pending one."""
        return self._call("DELETE", "/v1/me/email", {}, key=key)

    def create_link_code(self, body: m.NoFields | None = None, *, key: str | None = None) -> m.LinkCodeView:
        """For guests, to sign another device in."""
        return self._call("POST", "/v1/me/link-codes", {}, body or {}, key=key)

    def list_my_matches(self, *, status: Literal["unfinished", "waiting", "playing", "finished", "decided", "cancelled", "unseen"] | None = None, cursor: str | None = None, limit: int | None = None) -> m.Inbox:
        """The inbox: own turns first, then by deadline. Ended matches come newest first. `unseen` are those that have ended in the last week, until they are marked as seen."""
        return self._call("GET", "/v1/me/matches", {"status": status, "cursor": cursor, "limit": limit})

    def iter_my_matches(self, *, status: Literal["unfinished", "waiting", "playing", "finished", "decided", "cancelled", "unseen"] | None = None) -> Items[m.InboxItem]:
        """The inbox: own turns first, then by deadline. Ended matches come newest first. `unseen` are those that have ended in the last week, until they are marked as seen."""
        return self._items("/v1/me/matches", {"status": status})

    def create_recovery_code(self, body: m.RecoveryCodeRequest | None = None, *, key: str | None = None) -> m.RecoveryCodeView:
        """For guests. It voids the one before. The same Idempotency-Key gives the same code."""
        return self._call("POST", "/v1/me/recovery-code", {}, body or {}, key=key)

    def list_sessions(self) -> m.SessionViewPage:
        """The signed-in devices, with the one that was seen last first."""
        return self._call("GET", "/v1/me/sessions", {})

    def sign_out(self, session_id: str, *, key: str | None = None) -> None:
        """Stops that device's commands, push and sockets at once, and its reads within 30 seconds."""
        return self._call("DELETE", "/v1/me/sessions/{session_id}", {"session_id": session_id}, key=key)

    def create_ticket(self, body: m.NoFields | None = None, *, key: str | None = None) -> m.TicketView:
        """Opens one WebSocket, as `{ws_url}?ticket=...`."""
        return self._call("POST", "/v1/me/tickets", {}, body or {}, key=key)

    def list_my_tournaments(self, *, cursor: str | None = None, limit: int | None = None, status: Literal["unfinished", "unseen", "registering", "playing", "finished", "cancelled"] | None = None) -> m.OwnSummaryPage:
        """Those entered, organised or invited to, newest first. `unseen` are unseen removals."""
        return self._call("GET", "/v1/me/tournaments", {"cursor": cursor, "limit": limit, "status": status})

    def iter_my_tournaments(self, *, status: Literal["unfinished", "unseen", "registering", "playing", "finished", "cancelled"] | None = None) -> Items[m.OwnSummary]:
        """Those entered, organised or invited to, newest first. `unseen` are unseen removals."""
        return self._items("/v1/me/tournaments", {"status": status})

    def list_players(self, *, ids: list[str]) -> m.PlayerViewPage:
        """Names and ratings. Unknown ids are left out."""
        return self._call("GET", "/v1/players", {"ids": ids})

    def get_dice(self, player_id: str) -> m.DiceView:
        return self._call("GET", "/v1/players/{player_id}/dice", {"player_id": player_id})

    def get_match_publicly(self, match_id: str, *, at: int | None = None) -> m.NamedMatch:
        """With `at`, as it stood after that event."""
        return self._call("GET", "/v1/public/matches/{match_id}", {"match_id": match_id, "at": at})

    def list_match_events_publicly(self, match_id: str, *, after: int | None = None, cursor: str | None = None, limit: int | None = None) -> m.MatchEvents:
        return self._call("GET", "/v1/public/matches/{match_id}/events", {"match_id": match_id, "after": after, "cursor": cursor, "limit": limit})

    def iter_match_events_publicly(self, match_id: str, *, after: int | None = None) -> Items[m.MatchEvent]:
        return self._items("/v1/public/matches/{match_id}/events", {"match_id": match_id, "after": after})

    def get_replay_publicly(self, match_id: str) -> str:
        """The whole log, one event a line."""
        return self._call("GET", "/v1/public/matches/{match_id}/replay", {"match_id": match_id})

    def get_review_publicly(self, match_id: str) -> m.NamedReview:
        """Of a finished poker dice match: each choice beside the best one."""
        return self._call("GET", "/v1/public/matches/{match_id}/review", {"match_id": match_id})

    def get_match_signature_publicly(self, match_id: str) -> m.Signature:
        return self._call("GET", "/v1/public/matches/{match_id}/signature", {"match_id": match_id})

    def get_series_publicly(self, series_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.NamedSeries:
        return self._call("GET", "/v1/public/series/{series_id}", {"series_id": series_id, "cursor": cursor, "limit": limit})

    def get_series_calendar_publicly(self, series_id: str) -> str:
        """The start of each edition: up to 60 of the past, and up to 60 to come."""
        return self._call("GET", "/v1/public/series/{series_id}/calendar.ics", {"series_id": series_id})

    def list_series_changes_publicly(self, series_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.SeriesChangePage:
        """All that was done by hand, newest first. Only organisers see what says who is a member."""
        return self._call("GET", "/v1/public/series/{series_id}/changes", {"series_id": series_id, "cursor": cursor, "limit": limit})

    def iter_series_changes_publicly(self, series_id: str) -> Items[m.SeriesChange]:
        """All that was done by hand, newest first. Only organisers see what says who is a member."""
        return self._items("/v1/public/series/{series_id}/changes", {"series_id": series_id})

    def list_league_publicly(self, series_id: str, *, cursor: str | None = None, limit: int | None = None, season: int | None = None) -> m.LeagueRowPage:
        """Of the editions that have finished. With `Accept: text/csv`, the whole table as a file."""
        return self._call("GET", "/v1/public/series/{series_id}/standings", {"series_id": series_id, "cursor": cursor, "limit": limit, "season": season})

    def iter_league_publicly(self, series_id: str, *, season: int | None = None) -> Items[m.LeagueRow]:
        """Of the editions that have finished. With `Accept: text/csv`, the whole table as a file."""
        return self._items("/v1/public/series/{series_id}/standings", {"series_id": series_id, "season": season})

    def download_league_publicly(self, series_id: str, *, season: int | None = None) -> bytes:
        """Of the editions that have finished. With `Accept: text/csv`, the whole table as a file."""
        return self._csv("/v1/public/series/{series_id}/standings", {"series_id": series_id, "season": season})

    def get_tournament_publicly(self, tournament_id: str, *, invite_code: str | None = None) -> m.NamedTournament:
        return self._call("GET", "/v1/public/tournaments/{tournament_id}", {"tournament_id": tournament_id, "invite_code": invite_code})

    def get_tournament_calendar_publicly(self, tournament_id: str) -> str:
        """Its start and, once it has started, its dated stages."""
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/calendar.ics", {"tournament_id": tournament_id})

    def list_changes_publicly(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.ChangeViewPage:
        """All that organisers have done by hand, newest first."""
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/changes", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit})

    def iter_changes_publicly(self, tournament_id: str) -> Items[m.ChangeView]:
        """All that organisers have done by hand, newest first."""
        return self._items("/v1/public/tournaments/{tournament_id}/changes", {"tournament_id": tournament_id})

    def get_crosstable_publicly(self, tournament_id: str, *, page: int | None = None, size: int | None = None, player_id: str | None = None) -> m.CrossTablePage:
        """A round robin, the groups or a Swiss. With no `page`, the one that has that player."""
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/crosstable", {"tournament_id": tournament_id, "page": page, "size": size, "player_id": player_id})

    def list_entrants_publicly(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.EntrantViewPage:
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/entrants", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit})

    def iter_entrants_publicly(self, tournament_id: str) -> Items[m.EntrantView]:
        return self._items("/v1/public/tournaments/{tournament_id}/entrants", {"tournament_id": tournament_id})

    def list_tournament_events_publicly(self, tournament_id: str, *, after: int | None = None, cursor: str | None = None, limit: int | None = None) -> m.TournamentEvents:
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/events", {"tournament_id": tournament_id, "after": after, "cursor": cursor, "limit": limit})

    def iter_tournament_events_publicly(self, tournament_id: str, *, after: int | None = None) -> Items[m.TournamentEvent]:
        return self._items("/v1/public/tournaments/{tournament_id}/events", {"tournament_id": tournament_id, "after": after})

    def list_tournament_matches_publicly(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None, stage: int | None = None, bracket: Literal["main", "losers", "final", "third_place"] | None = None, player_id: str | None = None, group: int | None = None) -> m.SlotViewPage:
        """Every slot, played or not: enough to draw the bracket. With `Accept: text/csv`, a file."""
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/matches", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit, "stage": stage, "bracket": bracket, "player_id": player_id, "group": group})

    def iter_tournament_matches_publicly(self, tournament_id: str, *, stage: int | None = None, bracket: Literal["main", "losers", "final", "third_place"] | None = None, player_id: str | None = None, group: int | None = None) -> Items[m.SlotView]:
        """Every slot, played or not: enough to draw the bracket. With `Accept: text/csv`, a file."""
        return self._items("/v1/public/tournaments/{tournament_id}/matches", {"tournament_id": tournament_id, "stage": stage, "bracket": bracket, "player_id": player_id, "group": group})

    def download_tournament_matches_publicly(self, tournament_id: str, *, stage: int | None = None, bracket: Literal["main", "losers", "final", "third_place"] | None = None, player_id: str | None = None, group: int | None = None) -> bytes:
        """Every slot, played or not: enough to draw the bracket. With `Accept: text/csv`, a file."""
        return self._csv("/v1/public/tournaments/{tournament_id}/matches", {"tournament_id": tournament_id, "stage": stage, "bracket": bracket, "player_id": player_id, "group": group})

    def get_tournament_signature_publicly(self, tournament_id: str) -> m.Signature:
        """Its log can still grow, as by an announcement, so read this before the events."""
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/signature", {"tournament_id": tournament_id})

    def list_standings_publicly(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None, group: int | None = None, player_id: str | None = None) -> m.StandingViewPage:
        """With `player_id` and no cursor, the page that has their row. With `Accept: text/csv`, the whole table as a file, with names."""
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/standings", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit, "group": group, "player_id": player_id})

    def iter_standings_publicly(self, tournament_id: str, *, group: int | None = None, player_id: str | None = None) -> Items[m.StandingView]:
        """With `player_id` and no cursor, the page that has their row. With `Accept: text/csv`, the whole table as a file, with names."""
        return self._items("/v1/public/tournaments/{tournament_id}/standings", {"tournament_id": tournament_id, "group": group, "player_id": player_id})

    def download_standings_publicly(self, tournament_id: str, *, group: int | None = None, player_id: str | None = None) -> bytes:
        """With `player_id` and no cursor, the page that has their row. With `Accept: text/csv`, the whole table as a file, with names."""
        return self._csv("/v1/public/tournaments/{tournament_id}/standings", {"tournament_id": tournament_id, "group": group, "player_id": player_id})

    def get_tree_publicly(self, tournament_id: str, *, stage: int | None = None, last_stage: int | None = None, bracket: Literal["main", "losers"] | None = None, top: int | None = None, rows: int | None = None, player_id: str | None = None) -> m.TreeView:
        """A knockout, laid out for drawing. With no `top`, the rows around its focus."""
        return self._call("GET", "/v1/public/tournaments/{tournament_id}/tree", {"tournament_id": tournament_id, "stage": stage, "last_stage": last_stage, "bracket": bracket, "top": top, "rows": rows, "player_id": player_id})

    def quick_match(self, body: m.QuickMatchRequest | None = None, *, key: str | None = None) -> m.MatchResult:
        """Seats the caller with a player who is waiting, or opens a lobby to wait in."""
        return self._call("POST", "/v1/quick-match", {}, body or {}, key=key)

    def report(self, body: m.ReportRequest, *, key: str | None = None) -> None:
        """To the operator."""
        return self._call("POST", "/v1/reports", {}, body, key=key)

    def get_series(self, series_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.NamedSeries:
        return self._call("GET", "/v1/series/{series_id}", {"series_id": series_id, "cursor": cursor, "limit": limit})

    def adjust_points(self, series_id: str, body: m.AdjustmentRequest, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """To undo one, send the opposite."""
        return self._call("POST", "/v1/series/{series_id}/adjustments", {"series_id": series_id}, body, key=key, version=version)

    def bar_member(self, series_id: str, player_id: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """They can enter no edition, and their personal link is void. Their points stay."""
        return self._call("PUT", "/v1/series/{series_id}/bans/{player_id}", {"series_id": series_id, "player_id": player_id}, body or {}, key=key, version=version)

    def lift_ban(self, series_id: str, player_id: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        return self._call("DELETE", "/v1/series/{series_id}/bans/{player_id}", {"series_id": series_id, "player_id": player_id}, body or {}, key=key, version=version)

    def get_series_calendar(self, series_id: str) -> str:
        """The start of each edition: up to 60 of the past, and up to 60 to come."""
        return self._call("GET", "/v1/series/{series_id}/calendar.ics", {"series_id": series_id})

    def list_series_changes(self, series_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.SeriesChangePage:
        """All that was done by hand, newest first. Only organisers see what says who is a member."""
        return self._call("GET", "/v1/series/{series_id}/changes", {"series_id": series_id, "cursor": cursor, "limit": limit})

    def iter_series_changes(self, series_id: str) -> Items[m.SeriesChange]:
        """All that was done by hand, newest first. Only organisers see what says who is a member."""
        return self._items("/v1/series/{series_id}/changes", {"series_id": series_id})

    def move_date(self, series_id: str, date: str, body: m.MoveRequest, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """Moves the edition of one of `dates`, and no other."""
        return self._call("PUT", "/v1/series/{series_id}/dates/{date}", {"series_id": series_id, "date": date}, body, key=key, version=version)

    def end_series(self, series_id: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """Cancels the editions that have not begun. `next` on the latest takes it up again."""
        return self._call("POST", "/v1/series/{series_id}/end", {"series_id": series_id}, body or {}, key=key, version=version)

    def list_members(self, series_id: str, *, cursor: str | None = None, limit: int | None = None, which: Literal["invited", "all"] | None = None) -> m.MemberViewPage:
        """For organisers: those who will be invited to the next edition, or all there have been."""
        return self._call("GET", "/v1/series/{series_id}/members", {"series_id": series_id, "cursor": cursor, "limit": limit, "which": which})

    def iter_members(self, series_id: str, *, which: Literal["invited", "all"] | None = None) -> Items[m.MemberView]:
        """For organisers: those who will be invited to the next edition, or all there have been."""
        return self._items("/v1/series/{series_id}/members", {"series_id": series_id, "which": which})

    def remove_member(self, series_id: str, player_id: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """For an organiser, or a member who leaves. It withdraws them from what has not begun."""
        return self._call("DELETE", "/v1/series/{series_id}/members/{player_id}", {"series_id": series_id, "player_id": player_id}, body or {}, key=key, version=version)

    def merge_members(self, series_id: str, body: m.MergeRequest, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """Makes two members one, in every season. In an edition that both played, the better counts."""
        return self._call("POST", "/v1/series/{series_id}/merges", {"series_id": series_id}, body, key=key, version=version)

    def split_member(self, series_id: str, player_id: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """Gives an account its own line again, after a merge or a link that was not its own."""
        return self._call("DELETE", "/v1/series/{series_id}/merges/{player_id}", {"series_id": series_id, "player_id": player_id}, body or {}, key=key, version=version)

    def add_member(self, series_id: str, body: m.NewMemberRequest, *, key: str | None = None, version: int | None = None) -> m.RowView:
        """Adds one row to the roster. Whoever opens its link is that member."""
        return self._call("POST", "/v1/series/{series_id}/roster", {"series_id": series_id}, body, key=key, version=version)

    def rename_member(self, series_id: str, row: int, body: m.RenameRequest, *, key: str | None = None, version: int | None = None) -> m.RowView:
        """Their link and their points stay."""
        return self._call("PATCH", "/v1/series/{series_id}/roster/{row}", {"series_id": series_id, "row": row}, body, key=key, version=version)

    def begin_season(self, series_id: str, body: m.SeasonRequest, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """The editions that have not started count for it."""
        return self._call("POST", "/v1/series/{series_id}/seasons", {"series_id": series_id}, body, key=key, version=version)

    def skip_date(self, series_id: str, body: m.SkipRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """If it is the open edition's date, that edition moves to the next, with its entrants."""
        return self._call("POST", "/v1/series/{series_id}/skip", {"series_id": series_id}, body or {}, key=key, version=version)

    def restore_date(self, series_id: str, date: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.SeriesView:
        """Undoes a skip. If that had moved the open edition, it moves back."""
        return self._call("DELETE", "/v1/series/{series_id}/skip/{date}", {"series_id": series_id, "date": date}, body or {}, key=key, version=version)

    def list_league(self, series_id: str, *, cursor: str | None = None, limit: int | None = None, season: int | None = None) -> m.LeagueRowPage:
        """Of the editions that have finished. With `Accept: text/csv`, the whole table as a file."""
        return self._call("GET", "/v1/series/{series_id}/standings", {"series_id": series_id, "cursor": cursor, "limit": limit, "season": season})

    def iter_league(self, series_id: str, *, season: int | None = None) -> Items[m.LeagueRow]:
        """Of the editions that have finished. With `Accept: text/csv`, the whole table as a file."""
        return self._items("/v1/series/{series_id}/standings", {"series_id": series_id, "season": season})

    def download_league(self, series_id: str, *, season: int | None = None) -> bytes:
        """Of the editions that have finished. With `Accept: text/csv`, the whole table as a file."""
        return self._csv("/v1/series/{series_id}/standings", {"series_id": series_id, "season": season})

    def get_series_webhook(self, series_id: str) -> m.WebhookView:
        """For organisers."""
        return self._call("GET", "/v1/series/{series_id}/webhook", {"series_id": series_id})

    def set_series_webhook(self, series_id: str, body: m.WebhookRequest, *, key: str | None = None) -> m.WebhookView:
        """Sends a test post to a Discord or Slack webhook, and then each edition's news."""
        return self._call("PUT", "/v1/series/{series_id}/webhook", {"series_id": series_id}, body, key=key)

    def remove_series_webhook(self, series_id: str, *, key: str | None = None) -> m.WebhookView:
        return self._call("DELETE", "/v1/series/{series_id}/webhook", {"series_id": series_id}, key=key)

    def list_public_tournaments(self, *, status: Literal["registering", "playing", "finished", "cancelled"] | None = None, cursor: str | None = None, limit: int | None = None) -> m.TournamentSummaryPage:
        return self._call("GET", "/v1/tournaments", {"status": status, "cursor": cursor, "limit": limit})

    def iter_public_tournaments(self, *, status: Literal["registering", "playing", "finished", "cancelled"] | None = None) -> Items[m.TournamentSummary]:
        return self._items("/v1/tournaments", {"status": status})

    def create_tournament(self, body: m.SettingsRequest, *, key: str | None = None) -> m.TournamentResult:
        return self._call("POST", "/v1/tournaments", {}, body, key=key)

    def get_tournament(self, tournament_id: str, *, invite_code: str | None = None) -> m.NamedTournament:
        return self._call("GET", "/v1/tournaments/{tournament_id}", {"tournament_id": tournament_id, "invite_code": invite_code})

    def edit_tournament(self, tournament_id: str, body: m.EditRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        return self._call("PATCH", "/v1/tournaments/{tournament_id}", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def announce(self, tournament_id: str, body: m.AnnouncementRequest, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        return self._call("POST", "/v1/tournaments/{tournament_id}/announcements", {"tournament_id": tournament_id}, body, key=key, version=version)

    def list_attention(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.AttentionItemPage:
        return self._call("GET", "/v1/tournaments/{tournament_id}/attention", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit})

    def iter_attention(self, tournament_id: str) -> Items[m.AttentionItem]:
        return self._items("/v1/tournaments/{tournament_id}/attention", {"tournament_id": tournament_id})

    def get_tournament_calendar(self, tournament_id: str) -> str:
        """Its start and, once it has started, its dated stages."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/calendar.ics", {"tournament_id": tournament_id})

    def cancel_tournament(self, tournament_id: str, body: m.NoFields | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        return self._call("POST", "/v1/tournaments/{tournament_id}/cancel", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def list_changes(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.ChangeViewPage:
        """All that organisers have done by hand, newest first."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/changes", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit})

    def iter_changes(self, tournament_id: str) -> Items[m.ChangeView]:
        """All that organisers have done by hand, newest first."""
        return self._items("/v1/tournaments/{tournament_id}/changes", {"tournament_id": tournament_id})

    def try_command(self, tournament_id: str, body: m.TrialRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.Consequences:
        """What a ruling or an edit would do. It changes nothing, and is refused as that would be."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/consequences", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def copy_tournament(self, tournament_id: str, body: m.CopyRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """A new tournament with the same settings and roster, and no start time."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/copy", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def get_crosstable(self, tournament_id: str, *, page: int | None = None, size: int | None = None, player_id: str | None = None) -> m.CrossTablePage:
        """A round robin, the groups or a Swiss. With no `page`, the one that has that player."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/crosstable", {"tournament_id": tournament_id, "page": page, "size": size, "player_id": player_id})

    def disqualify(self, tournament_id: str, body: m.DisqualifyRequest, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """For the organiser, until `correctable_until`. The reason is logged."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/disqualify", {"tournament_id": tournament_id}, body, key=key, version=version)

    def list_entrants(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.EntrantViewPage:
        return self._call("GET", "/v1/tournaments/{tournament_id}/entrants", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit})

    def iter_entrants(self, tournament_id: str) -> Items[m.EntrantView]:
        return self._items("/v1/tournaments/{tournament_id}/entrants", {"tournament_id": tournament_id})

    def list_tournament_events(self, tournament_id: str, *, after: int | None = None, cursor: str | None = None, limit: int | None = None) -> m.TournamentEvents:
        return self._call("GET", "/v1/tournaments/{tournament_id}/events", {"tournament_id": tournament_id, "after": after, "cursor": cursor, "limit": limit})

    def iter_tournament_events(self, tournament_id: str, *, after: int | None = None) -> Items[m.TournamentEvent]:
        return self._items("/v1/tournaments/{tournament_id}/events", {"tournament_id": tournament_id, "after": after})

    def join_tournament(self, tournament_id: str, body: m.JoinRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """An unlisted one takes its invite code or a personal code, but for its series' members."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/join", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def list_tournament_matches(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None, stage: int | None = None, bracket: Literal["main", "losers", "final", "third_place"] | None = None, player_id: str | None = None, group: int | None = None) -> m.SlotViewPage:
        """Every slot, played or not: enough to draw the bracket. With `Accept: text/csv`, a file."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/matches", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit, "stage": stage, "bracket": bracket, "player_id": player_id, "group": group})

    def iter_tournament_matches(self, tournament_id: str, *, stage: int | None = None, bracket: Literal["main", "losers", "final", "third_place"] | None = None, player_id: str | None = None, group: int | None = None) -> Items[m.SlotView]:
        """Every slot, played or not: enough to draw the bracket. With `Accept: text/csv`, a file."""
        return self._items("/v1/tournaments/{tournament_id}/matches", {"tournament_id": tournament_id, "stage": stage, "bracket": bracket, "player_id": player_id, "group": group})

    def download_tournament_matches(self, tournament_id: str, *, stage: int | None = None, bracket: Literal["main", "losers", "final", "third_place"] | None = None, player_id: str | None = None, group: int | None = None) -> bytes:
        """Every slot, played or not: enough to draw the bracket. With `Accept: text/csv`, a file."""
        return self._csv("/v1/tournaments/{tournament_id}/matches", {"tournament_id": tournament_id, "stage": stage, "bracket": bracket, "player_id": player_id, "group": group})

    def open_next_edition(self, tournament_id: str, body: m.EditRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """With the same members, roster, organisers and codes. If there is one, it is left as it is."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/next", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def add_organiser(self, tournament_id: str, player_id: str, body: m.OrganiserRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        return self._call("PUT", "/v1/tournaments/{tournament_id}/organisers/{player_id}", {"tournament_id": tournament_id, "player_id": player_id}, body or {}, key=key, version=version)

    def remove_organiser(self, tournament_id: str, player_id: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """For the owner, or for a co-organiser who steps down."""
        return self._call("DELETE", "/v1/tournaments/{tournament_id}/organisers/{player_id}", {"tournament_id": tournament_id, "player_id": player_id}, body or {}, key=key, version=version)

    def pause(self, tournament_id: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """Stops every clock, for 30 days at most. Players may still move."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/pause", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def preview_draw(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None) -> m.SlotViewPage:
        """The slots that a start now would give. A place that goes by lot shows only its seed."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/preview", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit})

    def iter_draw(self, tournament_id: str) -> Items[m.SlotView]:
        """The slots that a start now would give. A place that goes by lot shows only its seed."""
        return self._items("/v1/tournaments/{tournament_id}/preview", {"tournament_id": tournament_id})

    def reinstate(self, tournament_id: str, body: m.ReinstateRequest, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """Brings back someone who withdrew or was dropped, for the stages not yet paired."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/reinstate", {"tournament_id": tournament_id}, body, key=key, version=version)

    def resume(self, tournament_id: str, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        return self._call("POST", "/v1/tournaments/{tournament_id}/resume", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def list_roster(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None, site: str | None = None) -> m.RosterItemPage:
        """With `Accept: text/csv`, all of it as a file, with each personal link."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/roster", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit, "site": site})

    def iter_roster(self, tournament_id: str, *, site: str | None = None) -> Items[m.RosterItem]:
        """With `Accept: text/csv`, all of it as a file, with each personal link."""
        return self._items("/v1/tournaments/{tournament_id}/roster", {"tournament_id": tournament_id, "site": site})

    def download_roster(self, tournament_id: str, *, site: str | None = None) -> bytes:
        """With `Accept: text/csv`, all of it as a file, with each personal link."""
        return self._csv("/v1/tournaments/{tournament_id}/roster", {"tournament_id": tournament_id, "site": site})

    def load_roster(self, tournament_id: str, body: bytes, *, preview: bool | None = None, name_columns: list[str] | None = None, seed_column: str | None = None, heading_row: int | None = None, leave_out: list[int] | None = None, key: str | None = None, version: int | None = None) -> m.RosterUpload:
        """A CSV or a list of names. A member is found by their `invite_code`, or else by their name."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/roster", {"tournament_id": tournament_id, "preview": preview, "name_columns": name_columns, "seed_column": seed_column, "heading_row": heading_row, "leave_out": leave_out}, body, key=key, version=version)

    def assign_row(self, tournament_id: str, row: int, body: m.AssignRequest, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """Ties an entrant to this row and its seed, in place of whoever held it."""
        return self._call("PUT", "/v1/tournaments/{tournament_id}/roster/{row}/entrant", {"tournament_id": tournament_id, "row": row}, body, key=key, version=version)

    def free_row(self, tournament_id: str, row: int, body: m.ReasonRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """Its personal code works again. Whoever held it stays entered."""
        return self._call("DELETE", "/v1/tournaments/{tournament_id}/roster/{row}/entrant", {"tournament_id": tournament_id, "row": row}, body or {}, key=key, version=version)

    def set_seeds(self, tournament_id: str, body: m.SeedsRequest, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        return self._call("PUT", "/v1/tournaments/{tournament_id}/seeds", {"tournament_id": tournament_id}, body, key=key, version=version)

    def mark_removal_seen(self, tournament_id: str, body: m.NoFields | None = None, *, key: str | None = None) -> None:
        """Takes it off the caller's `unseen`. It does nothing unless they have been removed."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/seen", {"tournament_id": tournament_id}, body or {}, key=key)

    def get_tournament_signature(self, tournament_id: str) -> m.Signature:
        """Its log can still grow, as by an announcement, so read this before the events."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/signature", {"tournament_id": tournament_id})

    def award_slot(self, tournament_id: str, slot: int, body: m.AwardRequest, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """Decides an open match, or overturns a finished one, until `correctable_until`."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/slots/{slot}/award", {"tournament_id": tournament_id, "slot": slot}, body, key=key, version=version)

    def extend_slot(self, tournament_id: str, slot: int, body: m.ExtendRequest, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """Adds the time to one player's turn, or to the turn in play, and to when the match closes."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/slots/{slot}/extend", {"tournament_id": tournament_id, "slot": slot}, body, key=key, version=version)

    def list_standings(self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None, group: int | None = None, player_id: str | None = None) -> m.StandingViewPage:
        """With `player_id` and no cursor, the page that has their row. With `Accept: text/csv`, the whole table as a file, with names."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/standings", {"tournament_id": tournament_id, "cursor": cursor, "limit": limit, "group": group, "player_id": player_id})

    def iter_standings(self, tournament_id: str, *, group: int | None = None, player_id: str | None = None) -> Items[m.StandingView]:
        """With `player_id` and no cursor, the page that has their row. With `Accept: text/csv`, the whole table as a file, with names."""
        return self._items("/v1/tournaments/{tournament_id}/standings", {"tournament_id": tournament_id, "group": group, "player_id": player_id})

    def download_standings(self, tournament_id: str, *, group: int | None = None, player_id: str | None = None) -> bytes:
        """With `player_id` and no cursor, the page that has their row. With `Accept: text/csv`, the whole table as a file, with names."""
        return self._csv("/v1/tournaments/{tournament_id}/standings", {"tournament_id": tournament_id, "group": group, "player_id": player_id})

    def start_tournament(self, tournament_id: str, body: m.NoFields | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        return self._call("POST", "/v1/tournaments/{tournament_id}/start", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def get_tree(self, tournament_id: str, *, stage: int | None = None, last_stage: int | None = None, bracket: Literal["main", "losers"] | None = None, top: int | None = None, rows: int | None = None, player_id: str | None = None) -> m.TreeView:
        """A knockout, laid out for drawing. With no `top`, the rows around its focus."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/tree", {"tournament_id": tournament_id, "stage": stage, "last_stage": last_stage, "bracket": bracket, "top": top, "rows": rows, "player_id": player_id})

    def get_tournament_webhook(self, tournament_id: str) -> m.WebhookView:
        """For organisers. An edition has its series' webhook."""
        return self._call("GET", "/v1/tournaments/{tournament_id}/webhook", {"tournament_id": tournament_id})

    def set_tournament_webhook(self, tournament_id: str, body: m.WebhookRequest, *, key: str | None = None) -> m.WebhookView:
        """Sends a test post to a Discord or Slack webhook, and from then on posts the news there."""
        return self._call("PUT", "/v1/tournaments/{tournament_id}/webhook", {"tournament_id": tournament_id}, body, key=key)

    def remove_tournament_webhook(self, tournament_id: str, *, key: str | None = None) -> m.WebhookView:
        return self._call("DELETE", "/v1/tournaments/{tournament_id}/webhook", {"tournament_id": tournament_id}, key=key)

    def withdraw(self, tournament_id: str, body: m.WithdrawRequest | None = None, *, key: str | None = None, version: int | None = None) -> m.TournamentResult:
        """After the start, this forfeits every open match."""
        return self._call("POST", "/v1/tournaments/{tournament_id}/withdraw", {"tournament_id": tournament_id}, body or {}, key=key, version=version)

    def wake(self) -> None:
        """Does nothing. Sent beside a refresh, it has the function for matches start meanwhile."""
        return self._call("GET", "/v1/wake", {})
