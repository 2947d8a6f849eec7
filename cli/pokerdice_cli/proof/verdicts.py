"""Judges files: each is true, false, unreadable or unfinished."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pokerdice.match.logfile import MAX_BYTES, UnreadableLog, read_log, read_stored
from pokerdice.match.verify import FalseEvent, verify
from pokerdice_cli.draw.audit import findings, tournament_verdict, verdict
from pokerdice_cli.proof.audit import (
    FalseLog,
    Keys,
    audit,
    blaming,
    read_field,
    read_keys,
    signer_of,
)
from pokerdice_cli.proof.export_file import Log, is_export

# The exit codes.
TRUE, FALSE, UNREADABLE, UNFINISHED = range(4)

# Takes a line and its style.
Show = Callable[[str, str], None]


class Unproved(Exception):
    def __init__(self, message: str, exit_code: int) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def judge(files: Iterable[str], keys: Path | None, signature: Path | None, show: Show) -> int:
    """Gives the worst verdict. It raises only if the keys or the signature cannot be read."""
    with checking(str(keys)):
        pinned = read_keys(keys) if keys else None
    with checking(str(signature)):
        jws = str(read_field(signature, "signature")) if signature else None
    results = {_judge(file, pinned, jws, show) for file in files}
    return min(results - {TRUE}, default=TRUE)


def bytes_of(file: str) -> bytes:
    with Path(file).open("rb") as opened:
        return opened.read(MAX_BYTES + 1)


@contextmanager
def checking(source: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unproved(f"{source}: cannot be read: {error.strerror}", UNREADABLE) from None
    except UnreadableLog as error:
        raise Unproved(f"{source}: cannot be read: {error}", UNREADABLE) from None
    except (FalseLog, FalseEvent) as fault:
        raise Unproved(f"{source}: {fault}", FALSE) from None


def _judge(file: str, pinned: Keys | None, signature: str | None, show: Show) -> int:
    try:
        with checking(file):
            if is_export(Path(file)):
                is_over = _judge_tournament(file, pinned, show)
            else:
                is_over = _judge_match(file, pinned, signature, show)
    except Unproved as fault:
        show(str(fault), "red")
        return fault.exit_code
    return TRUE if is_over else UNFINISHED


def _judge_match(file: str, pinned: Keys | None, signature: str | None, show: Show) -> bool:
    data = bytes_of(file)
    match, signer = verify(read_log(data)), ""
    if pinned is not None:
        if signature is None:
            raise Unproved(
                f"{file}: a match's log holds no signature. Give --signature.", UNREADABLE
            )
        log = Log(match.id, signature, read_stored(data))
        with blaming(match.id):
            signer = f". Signed by the key {signer_of(log, pinned)}"
    show(f"{file}: {verdict(match)}{signer}", "green" if match.is_over else "yellow")
    return match.is_over


def _judge_tournament(file: str, pinned: Keys | None, show: Show) -> bool:
    found = audit(Path(file), pinned)
    show(f"{file}: {tournament_verdict(found)}", "green" if found.is_over else "yellow")
    for line in findings(found, is_pinned=pinned is not None):
        show(*line)
    return found.is_over
