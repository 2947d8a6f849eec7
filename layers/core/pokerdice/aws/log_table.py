"""The log table: one item for each command, keyed by its stream and its first `seq`."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from pokerdice.aws.table import Item, Rows
from pokerdice.log.stream import from_a_newer_release
from pokerdice.ports.logs import Commit
from pokerdice.upcasting import NewerFormat, require_known
from pokerdice.values import EPOCH

_MILLISECOND = timedelta(milliseconds=1)


class LogRows(Rows):
    def read(self, stream: str, after: int) -> Iterator[Commit]:
        where = "#stream = :stream AND #seq > :after"
        return map(_commit, self._table.query(where, stream=stream, after=after))

    def everything(self) -> Iterator[Commit]:
        return map(_commit, self._table.scan())

    def append(self, commit: Commit) -> bool:
        item = {
            "stream": commit.stream,
            "seq": commit.seq,
            "at": (commit.at - EPOCH) // _MILLISECOND,
            "events": commit.events,
            "actor": commit.actor,
            "write": commit.write_id,
            "key": commit.key,
            "digest": commit.digest,
            "secret": commit.secret,
            "draw_secret": commit.draw_secret,
            "quiet": commit.quiet,
            "v": commit.format_version,
        }
        return self._table.put(item, only_if="attribute_not_exists(#seq)")


def _commit(item: Item) -> Commit:
    """The version comes first, since a newer release may have changed any other attribute."""
    version = item.get("v", 1)
    try:
        require_known(version)
    except NewerFormat as newer:
        raise from_a_newer_release(item["stream"], newer) from None
    return Commit(
        stream=item["stream"],
        seq=item["seq"],
        at=EPOCH + item["at"] * _MILLISECOND,
        events=item["events"],
        actor=item["actor"],
        write_id=item["write"],
        key=item.get("key"),
        digest=item.get("digest"),
        secret=item.get("secret"),
        draw_secret=item.get("draw_secret"),
        quiet=item["quiet"],
        format_version=version,
    )


def grown_streams(records: Iterable[Item]) -> dict[str, list[int]]:
    """Each stream that these stream records touch, with the `seq` of each."""
    grown: dict[str, list[int]] = {}
    for record in records:
        keys = record["dynamodb"]["Keys"]
        grown.setdefault(keys["stream"]["S"], []).append(int(keys["seq"]["N"]))
    return grown
