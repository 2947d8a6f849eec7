"""Reads a list of names as spreadsheets save it. A file that is unclear is refused whole."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from pokerdice.refusal import Invalid
from pokerdice.text import is_plain, is_visible

MAX_ROWS = 4096
MAX_NAME_LENGTH = 100
_SEPARATORS = ",;\t|"
# How many rows, blank or of a title, may stand above the header.
_MOST_ABOVE = 50
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SEED = re.compile(r"#?\s*([0-9]{1,3}(?:[ ,.'][0-9]{3})|[0-9]{1,4})(?:[.,]0{0,2})?")


def read_roster(data: bytes) -> list[tuple[str, int | None]]:
    """Each name, with its seed if it has one."""
    text = re.sub(r"\r+\n|\r", "\n", _decode(data)).replace("\ufeff", "").rstrip("\x1a")
    separator, header_row, header = _find_header(text)
    rows: list[tuple[str, int | None]] = []
    seeded: dict[int, int] = {}
    for number, cells in islice(_rows(text, separator), header_row, None):
        if not any(cells) or _headings(cells) == header:
            continue
        name, seed = _entry(number, cells, header)
        if seed and seeded.setdefault(seed, number) != number:
            raise _unclear(number, f"seed {seed} is also in row {seeded[seed]}")
        rows.append((name, seed))
        if len(rows) > MAX_ROWS:
            raise _unclear(number, f"a roster has {MAX_ROWS:,} names at most")
    if not rows:
        raise _unclear(header_row + 1, "there is no name under the header")
    return rows


def _decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Invalid("roster", "this is a spreadsheet's own format. Save it as CSV")
    encodings = [name for mark, name in _MARKS.items() if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:200]:
        # With no mark, UTF-16 shows in the empty half of each Latin letter.
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            row = data[: error.start].count(b"\n") + 1
    raise _unclear(row, "this is not UTF-8, UTF-16 or Windows-1252 text")


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The separator, and the first row with a cell `name`. Of two separators, more cells win."""
    found = []
    for separator in _SEPARATORS:
        for number, cells in islice(_rows(text, separator, strict=False), _MOST_ABOVE):
            if "name" in (headings := _headings(cells)):
                found.append((-len(cells), number, separator, headings))
                break
    if not found:
        raise _unclear(1, "no column is headed `name`. Put that above the names")
    width, number, separator, headings = min(found, key=lambda each: each[:2])
    if max(map(headings.count, ("name", "seed"))) > 1:
        raise _unclear(number, "two columns have the same heading")
    # A file of one column has no separator, so a comma in it is part of a name.
    return "\t" if width == -1 else separator, number, headings


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    number = 0
    lines = io.StringIO(re.sub(r'" +(?=[,;\t|\n])', '"', text))
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), 1
        ):
            yield number, [" ".join(cell.split()) for cell in cells]
    except csv.Error:
        if strict:
            raise _unclear(number + 1, "a quotation mark is out of place, or not closed") from None


def _headings(cells: list[str]) -> list[str]:
    return [cell.casefold().rstrip(":") for cell in cells]


def _entry(number: int, cells: list[str], header: list[str]) -> tuple[str, int | None]:
    if any(cells[len(header) :]):
        raise _unclear(
            number, "it has more cells than the header. Put a name with a comma in quotes"
        )
    row = dict(zip(header, cells, strict=False))
    # Our own downloads put an apostrophe before what a spreadsheet would take for a formula.
    name = unicodedata.normalize("NFC", re.sub(r"'(?=[=+@-])", "", row.get("name", "")))
    if "\ufffd" in name:
        raise _unclear(number, "its letters are damaged. Send the file as application/octet-stream")
    if not any(map(is_visible, name)):
        raise _unclear(number, "it has no name")
    if len(name) > MAX_NAME_LENGTH or not all(map(is_plain, name)):
        raise _unclear(
            number, f"a name is up to {MAX_NAME_LENGTH} characters, with no control codes"
        )
    if len(header) == 1 and re.search(r"[,;|] ?\d+$", name):
        raise _unclear(number, "it seems to have a seed, but no column is headed `seed`")
    if not (typed := row.get("seed")):
        return name, None
    found = _SEED.fullmatch(typed)
    if not (found and 1 <= (seed := int(re.sub(r"\D", "", found[1]))) <= MAX_ROWS):
        raise _unclear(number, f"a seed is a whole number from 1 to {MAX_ROWS:,}")
    return name, seed


def _unclear(row: int, why: str) -> Invalid:
    return Invalid("roster", f"row {row}: {why}")
