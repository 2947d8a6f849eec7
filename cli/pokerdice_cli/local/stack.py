"""The whole local stack, from an empty emulator to an API that answers."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from pokerdice_cli.local import gaps
from pokerdice_cli.local.deploy import Deployment, deploy
from pokerdice_cli.local.emulator import Emulator, run_emulator


@dataclass(frozen=True)
class LocalStack:
    api_url: str
    ws_url: str
    emulator: Emulator
    deployment: Deployment


@contextmanager
def local_stack(
    port: int = 0, *, sweeper: bool = True, parameters: Mapping[str, str] | None = None
) -> Iterator[LocalStack]:
    with ExitStack() as running:
        folder = tempfile.TemporaryDirectory(prefix="pokerdice-", ignore_cleanup_errors=True)
        emulator = running.enter_context(run_emulator(Path(running.enter_context(folder)), port))
        deployment = deploy(emulator, "pokerdice", parameters or {})
        ws_url = gaps.point_at_sockets(emulator, deployment)
        api_url = gaps.create_routes(emulator, deployment)
        gaps.stop_schedule(emulator, deployment)
        if sweeper:
            running.enter_context(gaps.sweeping(emulator, deployment))
        yield LocalStack(api_url, ws_url, emulator, deployment)
