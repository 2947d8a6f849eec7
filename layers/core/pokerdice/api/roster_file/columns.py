"""Chooses the columns of the names and of the seeds, and says where it had to guess."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pokerdice.api.roster_file.headings import Sheet, is_wordy, meaning, plain
from pokerdice.api.roster_file.remarks import MAX_NAME_LENGTH, Code, FileRemark, remark
from pokerdice.eventsourcing.refusal import Invalid

_SAMPLE_ROWS = 200
_NO_COLUMN = ("0", "none")
_NOBODY = ("anonymous", "anonym")


@dataclass(frozen=True, slots=True)
class Column:
    """`cells` are those of the first rows."""

    number: int
    heading: str
    meaning: str | None
    cells: Sequence[str]

    @property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Layout:
    columns: Sequence[Column]
    names: Sequence[int]
    seed: int | None
    code: int | None
    doubts: Sequence[FileRemark]


def layout_of(sheet: Sheet, name_columns: Sequence[str], seed_column: str | None) -> Layout:
    columns = _columns(sheet)
    doubts = []

    def doubt(code: Code, about: Sequence[Column]) -> None:
        listed = ", ".join(each.heading or f"column {each.number}" for each in about[:10])
        doubts.append(remark(sheet.heading.number or 1, code, listed))

    if name_columns:
        names = [_named(columns, "name_columns", each) for each in name_columns]
    elif (names := _headed_as_names(columns)) and _tells_nobody_apart(names, columns):
        doubt("same_name", names)
        names = _likeliest([each for each in columns if each not in names])
    elif not names:
        names = _likeliest(columns)
        if len(columns) > 1:
            doubt("unsure_names", columns)

    others = [each for each in columns if each not in names]
    if seed_column is None:
        seeds, is_sure = _seeds(others, has_headings=bool(sheet.heading.number))
        if not is_sure:
            doubt("unsure_seeds", seeds)
    elif seed_column.strip().lower() in _NO_COLUMN:
        seeds = []
    elif (seeds := [_named(columns, "seed_column", seed_column)])[0] in names:
        raise Invalid("seed_column", f"column {seeds[0].number} has the names", "has_the_names")

    if not sheet.is_sure:
        row = sheet.heading if sheet.heading.number else sheet.body[0]
        doubts.append(remark(row.number, "unsure_heading", row.text))
    return Layout(
        columns,
        names=list(dict.fromkeys(each.number for each in names)),
        seed=seeds[0].number if seeds else None,
        code=next((each.number for each in others if each.meaning == "code"), None),
        doubts=doubts,
    )


def _columns(sheet: Sheet) -> list[Column]:
    sample = sheet.body[:_SAMPLE_ROWS]
    width = len(sheet.heading.cells) or max((len(row.cells) for row in sheet.body), default=0)
    found = []
    for number in range(1, width + 1):
        heading = sheet.heading.cell(number)[:MAX_NAME_LENGTH]
        cells = [row.cell(number)[:MAX_NAME_LENGTH] for row in sample]
        if heading or any(cells):
            found.append(Column(number, heading, meaning(heading), cells))
    return found


def _named(columns: Sequence[Column], field: str, typed: str) -> Column:
    typed = typed.strip()
    found = (
        [each for each in columns if str(each.number) == typed]
        or [each for each in columns if each.heading == typed]
        or [each for each in columns if plain(each.heading) == plain(typed) != ""]
    )
    if len(found) > 1:
        raise Invalid(
            field,
            f"several columns are headed `{typed}`. Give one's number",
            "several_columns",
            text=typed,
        )
    if not found:
        listed = ", ".join(f"{each.number} {each.heading}".strip() for each in columns[:20])
        raise Invalid(
            field,
            f"the file has no column `{typed}`. It has these: {listed}",
            "no_such_column",
            text=typed,
        )
    return found[0]


def _headed_as_names(columns: Sequence[Column]) -> list[Column]:
    """In the order in which a name is said. None if the headings leave it open."""

    def headed(wanted: str) -> list[Column]:
        return [each for each in columns if each.meaning == wanted]

    first, middle, last = headed("first"), headed("middle"), headed("last")
    exact = [each for each in columns if each.heading.casefold() == "name"]
    whole = exact or headed("name") or ([] if first and last else headed("person"))
    if max(map(len, (whole, first, last))) > 1:
        return []
    if not whole:
        # Half a name will do only if no other column could be the other half.
        is_all = (first and last) or not any(_has_words(c) for c in columns if not c.meaning)
        return [*first, *middle, *last] if is_all else []
    # Beside `Surname`, a column `Name` may have the first name or the whole.
    if all(_is_within(part, whole[0]) for part in (*first, *last)):
        return whole
    if first and last:
        return exact
    return [*first, *middle, *whole] if first else [*whole, *middle, *last]


def _is_within(part: Column, whole: Column) -> bool:
    pairs = [pair for pair in zip(part.cells, whole.cells, strict=True) if pair[0]]
    within = sum(_words(piece) <= _words(name) for piece, name in pairs)
    return not pairs or 2 * within > len(pairs)


def _words(cell: str) -> set[str]:
    return set(re.findall(r"\w+", cell.casefold()))


def _tells_nobody_apart(names: Sequence[Column], columns: Sequence[Column]) -> bool:
    """As in a form's export, where `Name` is that of an account that nobody signed in to."""
    rows = zip(*(each.cells for each in names), strict=True)
    counts = Counter("".join(cells).casefold() for cells in rows)
    if any(counts[each] > 1 for each in _NOBODY):
        return True
    is_one = len(counts) == 1 and (counts.total() > 2 or counts.keys() <= {"", *_NOBODY})
    others = (each for each in columns if each not in names and each.meaning != "code")
    return is_one and any(map(_has_words, others))


def _has_words(column: Column) -> bool:
    return 2 * sum(map(is_wordy, column.values)) > len(column.values)


def _likeliest(columns: Sequence[Column]) -> list[Column]:
    def promise(column: Column) -> tuple[bool, ...]:
        values = {each.casefold() for each in column.values}.difference(_NOBODY)
        return (
            _has_words(column),
            2 * len(values) > len(column.values),
            bool(re.search("nam[en]|navn", plain(column.heading))),
            column.meaning != "other",
        )

    best = sorted(columns, key=promise, reverse=True)[:1]
    halves = [each for half in ("first", "last") for each in columns if each.meaning == half]
    return halves if len(halves) == 2 else best


def _seeds(columns: Sequence[Column], *, has_headings: bool) -> tuple[list[Column], bool]:
    """The columns that could have them, and whether that is sure."""
    headed = [each for each in columns if each.meaning == "seed"]
    if headed := [each for each in headed if plain(each.heading) == "seed"] or headed:
        return headed, len(headed) == 1
    numbers = [
        each
        for each in columns
        if ("seed" in plain(each.heading) or not has_headings)
        and any(re.fullmatch("[0-9]{1,4}", value) for value in each.values)
    ]
    return numbers, not numbers
