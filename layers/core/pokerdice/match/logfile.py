"""A match's log as a file: JSON Lines out, and back in however it has been saved since."""

import json
import re
from collections.abc import Iterable, Iterator

from pydantic import ValidationError

from pokerdice.match.events import MATCH_EVENT, MatchEvent
from pokerdice.upcasting import NewerFormat, StoredEvent, upcast

MAX_BYTES = 16 * 1024 * 1024

# Between events: white space, the marks of an array, and the byte-order mark of a joined file.
_BETWEEN_EVENTS = re.compile(r"[\s\[\],\ufeff]*")
_EMPTY_ARRAY = re.compile(r"\[\s*\]")
_FIELDS_OF_A_PAGE = {"items", "next", "names"}


class _RepeatedKey(Exception):
    pass


class UnreadableLog(Exception):
    def __init__(self, why: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {why:.300}" if line else why)


def write_log(events: Iterable[MatchEvent]) -> str:
    return "".join(f"{event.model_dump_json()}\n" for event in events)


def read_log(data: bytes) -> list[MatchEvent]:
    """Takes JSON Lines, one JSON array or a page of the API's events, in UTF-8, -16 or -32."""
    if len(data) > MAX_BYTES:
        raise UnreadableLog(f"it is over {MAX_BYTES // 2**20} MiB, which no match's log is")
    stored = [(each, line) for value, line in _values(_text(data)) for each in _held(value, line)]
    if not stored:
        raise UnreadableLog("it holds no events", 1)
    version = _format_version(*stored[0])
    return [_event(fields, version, line) for fields, line in stored]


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
    decoder = json.JSONDecoder(object_pairs_hook=_with_each_key_once)
    start = end = 0
    line = 1
    while gap := _BETWEEN_EVENTS.match(text, end):
        if empty := _EMPTY_ARRAY.search(text, end, gap.end()):
            line += text.count("\n", start, empty.start())
            raise UnreadableLog("this array holds no events", line)
        if gap.end() == len(text):
            return
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            where = f" on line {error.lineno}" if error.lineno != line else ""
            raise UnreadableLog(f"this is not JSON ({error.msg}{where})", line) from None
        except _RepeatedKey as key:
            raise UnreadableLog(f"the key {str(key)!r:.60} is there twice", line) from None
        except (RecursionError, ValueError):
            raise UnreadableLog("a value is too long or too deeply nested", line) from None
        yield value, line


def _with_each_key_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Parsers differ on which of two values counts, so a person could be shown the other."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise _RepeatedKey(key)
        fields[key] = value
    return fields


def _held(value: object, line: int) -> list[StoredEvent]:
    """The event that a value is, or the events of the page that it is. Nothing is passed over."""
    held = [value]
    if isinstance(value, dict) and "items" in value:
        held = value["items"]
        if not (set(value) <= _FIELDS_OF_A_PAGE and isinstance(held, list) and held):
            raise UnreadableLog("this has `items`, but is not a page with events in it", line)
    events = [each for each in held if isinstance(each, dict)]
    if len(events) < len(held):
        raise UnreadableLog("an event is a JSON object, and this is not one", line)
    return events


def _format_version(first: StoredEvent, line: int) -> int:
    """A log that has lost its first event can still be read, for `verify` to say so."""
    version = first.get("format_version", 1)
    if type(version) is not int or version < 1:
        raise UnreadableLog("format_version: give a whole number from 1", line)
    return version


def _event(stored: StoredEvent, version: int, line: int) -> MatchEvent:
    try:
        fields = upcast(stored, version)
    except NewerFormat as newer:
        raise UnreadableLog(f"the log {newer}. Upgrade pokerdice to read it", line) from None
    for name in ("type", "seq", "at"):
        if name not in fields:
            raise UnreadableLog(f"the event has no {name}", line)
    try:
        return MATCH_EVENT.validate_json(json.dumps(fields), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "union_tag_invalid":
            raise UnreadableLog(f"{fields['type']!r:.60} is no event of a match", line) from None
        field = ".".join(map(str, first["loc"][1:])) or "the event"
        raise UnreadableLog(f"{field}: {first['msg']}", line) from None
