"""A round robin, the groups or a Swiss as a table with a cell for each match."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal

from pokerdice.api.resources.standings import StandingView, standing_view
from pokerdice.eventsourcing.values import ResponseModel
from pokerdice.service.series.names import names_in
from pokerdice.service.series.ports import Ports
from pokerdice.service.tournaments.aggregate import TournamentLog
from pokerdice.service.tournaments.slot_matches import has_match
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.formats.standings import Standing
from pokerdice.tournament.state import Slot, Tournament

Outcome = Literal["won", "lost", "bye", "playing", "pending", "cancelled"]


class CrossCell(ResponseModel):
    """`score` has the row's own rounds first. It is null for a forfeit or an award.

    A match that is `playing` gets its `match_id` a moment after its stage opens.
    """

    outcome: Outcome
    opponent_id: str | None
    # In their group, if there are groups.
    opponent_rank: int | None = None
    score: tuple[int, int] | None
    match_id: str | None
    # One of the two left early, so the match counts for neither.
    struck_out: bool


class TieBreakTerm(ResponseModel):
    """What one opponent adds to a tie-break. With none, it is what the unplayed stages add."""

    player_id: str | None
    points: float


class CrossRow(StandingView):
    """`goes_through` is `for_now` while their group is still being played."""

    cells: list[CrossCell | None]
    tie_break_terms: list[TieBreakTerm]
    goes_through: Literal["yes", "for_now"] | None


class CrossTable(ResponseModel):
    """A row has a cell for each of `opponent_ids`. A Swiss has none, and a cell for each stage."""

    group: int | None
    opponent_ids: list[str]
    rows: list[CrossRow]


class CrossTablePage(ResponseModel):
    tables: list[CrossTable]
    page: int
    pages: int
    names: dict[str, str]


def named_crosstable(
    ports: Ports, log: TournamentLog, page: int | None, size: int, player_id: str | None
) -> CrossTablePage:
    view = crosstable_page(log.state, page, size, player_id, has_match(ports.checkpoints, log))
    rows = [row for table in view.tables for row in table.rows]
    opponents = (cell.opponent_id for row in rows for cell in row.cells if cell)
    view.names = names_in(ports, log.state, {*(row.player_id for row in rows), *opponents})
    return view


def crosstable_page(
    tournament: Tournament,
    page: int | None,
    size: int,
    player_id: str | None,
    exists: Callable[[Slot], bool],
) -> CrossTablePage:
    """A page has whole groups, where `size` has room for one."""
    format = format_of(tournament.settings)
    tables = format.tables(tournament) if tournament.slots else []
    pages: list[list[tuple[int, Sequence[Standing]]]] = []
    for number, rows in enumerate(tables):
        for part in (rows[start : start + size] for start in range(0, len(rows), size)):
            if not pages or sum(len(each) for _, each in pages[-1]) + len(part) > size:
                pages.append([])
            pages[-1].append((number, part))
    own = (
        at
        for at, parts in enumerate(pages, 1)
        if any(row.entrant.player_id == player_id for _, part in parts for row in part)
    )
    page = min(page or next(own, 1), len(pages))
    played: dict[int, list[Slot]] = defaultdict(list)
    for slot in tournament.slots_in_order:
        for number in slot.entrants if slot.is_fixture or not tournament.lives else ():
            played[number].append(slot)
    through = format.qualifiers(tournament) if tables else set()

    def id_of(number: int | None) -> str | None:
        return None if number is None else tournament.entrants[number].player_id

    ranks = {row.entrant.number: row.group_rank or row.rank for rows in tables for row in rows}

    def cell(slot: Slot, own: int, struck: set[int]) -> CrossCell:
        seat, is_played = slot.entrants.index(own), slot.rounds_won and not slot.by_forfeit
        opponent = next((each for each in slot.entrants if each != own), None)
        return CrossCell(
            outcome=_outcome(tournament, slot, own),
            opponent_id=id_of(opponent),
            opponent_rank=None if opponent is None else ranks[opponent],
            score=(slot.rounds_won[seat], slot.rounds_won[1 - seat]) if is_played else None,
            match_id=tournament.match_id_of(slot) if exists(slot) else None,
            struck_out=not struck.isdisjoint(slot.entrants),
        )

    def table(everyone: Sequence[Standing], shown: Sequence[Standing]) -> CrossTable:
        numbers = [row.entrant.number for row in everyone]
        struck = {row.entrant.number for row in everyone if row.is_annulled}
        slots = [slot for number in numbers for slot in played[number]]
        all_meet, is_done = slots[0].is_fixture, all(slot.is_settled for slot in slots)
        columns = numbers if all_meet else range(1, format.plan(tournament).stages + 1)

        def row_view(row: Standing) -> CrossRow:
            own = row.entrant.number
            by_column = {
                sum(slot.entrants) - own if all_meet else slot.stage: cell(slot, own, struck)
                for slot in played[own]
            }
            return CrossRow(
                **dict(standing_view(row)),
                cells=list(map(by_column.get, columns)),
                tie_break_terms=[TieBreakTerm(player_id=id_of(n), points=p) for n, p in row.terms],
                goes_through=("yes" if is_done else "for_now") if own in through else None,
            )

        opponents = [row.entrant.player_id for row in everyone if all_meet]
        return CrossTable(
            group=everyone[0].group, opponent_ids=opponents, rows=list(map(row_view, shown))
        )

    views = [table(tables[number], part) for number, part in pages[page - 1]] if pages else []
    return CrossTablePage(tables=views, page=page, pages=len(pages), names={})


def _outcome(tournament: Tournament, slot: Slot, own: int) -> Outcome:
    if slot.is_settled:
        return "bye" if slot.status == "bye" else "won" if slot.winner == own else "lost"
    if tournament.is_over:
        return "cancelled"
    return "playing" if slot.status == "paired" else "pending"
