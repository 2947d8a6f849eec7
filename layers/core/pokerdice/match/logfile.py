"""A match's log as a file: JSON Lines out, and back in however it has been saved since."""

import json
import re
from collections.abc import Iterable, Iterator

from pydantic import ValidationError

from pokerdice.history import FORMAT_VERSION
from pokerdice.match.events import MATCH_EVENT, MatchEvent

MAX_BYTES = 16 * 1024 * 1024

# Between events: white space, the marks of an array, and the byte-order mark of a joined file.
_BETWEEN_EVENTS = re.compile(r"[\s\[\],\ufeff]*")


class UnreadableLog(Exception):
    def __init__(self, why: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {why:.300}" if line else why)


def write_log(events: Iterable[MatchEvent]) -> str:
    return "".join(f"{event.model_dump_json()}\n" for event in events)


def read_log(data: bytes) -> list[MatchEvent]:
    """Takes JSON Lines, one JSON array or a page of the API's events, in UTF-8, -16 or -32."""
    if len(data) > MAX_BYTES:
        raise UnreadableLog(f"it is over {MAX_BYTES // 2**20} MiB, which no match's log is")
    events = [_event(value, line) for value, line in _values(_text(data))]
    if not events:
        raise UnreadableLog("it holds no events", 1)
    return events


def _text(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise UnreadableLog("this is not UTF-8 or UTF-16 text", line) from None
    return re.sub(r"\r+\n|\r", "\n", text)


def _values(text: str) -> Iterator[tuple[object, int]]:
    """Each JSON value in the text, with the line on which it starts."""
    decoder = json.JSONDecoder()
    start = end = 0
    line = 1
    while (gap := _BETWEEN_EVENTS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            where = f" on line {error.lineno}" if error.lineno != line else ""
            raise UnreadableLog(f"this is not JSON ({error.msg}{where})", line) from None
        except (RecursionError, ValueError):
            raise UnreadableLog("a value is too long or too deeply nested", line) from None
        page = value.get("items") if isinstance(value, dict) else None
        for item in page if isinstance(page, list) else [value]:
            yield item, line


def _event(value: object, line: int) -> MatchEvent:
    if not isinstance(value, dict):
        raise UnreadableLog("an event is a JSON object, and this is not one", line)
    version = value.get("format_version", FORMAT_VERSION)
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise UnreadableLog(
            f"the log is in format version {version}, and this pokerdice reads up to version "
            f"{FORMAT_VERSION}. Upgrade pokerdice to read it",
            line,
        )
    for name in ("type", "seq", "at"):
        if name not in value:
            raise UnreadableLog(f"the event has no {name}", line)
    try:
        return MATCH_EVENT.validate_json(json.dumps(value), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "union_tag_invalid":
            raise UnreadableLog(f"{value['type']!r:.60} is no event of a match", line) from None
        field = ".".join(map(str, first["loc"][1:])) or "the event"
        raise UnreadableLog(f"{field}: {first['msg']}", line) from None
