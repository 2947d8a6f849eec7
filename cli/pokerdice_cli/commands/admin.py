"""Commands for whoever runs a stack. Each is safe to repeat."""

from pathlib import Path
from typing import Annotated

import typer

from pokerdice_cli.failure import Failure
from pokerdice_cli.terminal import complain, say

app = typer.Typer(help="Back up, restore and check a deployed stack.", no_args_is_help=True)

Stack = Annotated[str, typer.Option(metavar="NAME", help="The CloudFormation stack.")]
Region = Annotated[str | None, typer.Option(envvar="AWS_REGION", help="If not your profile's.")]
File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.")]

_SECRETS = (
    "A backup holds the secrets of open matches, and invite codes. Whoever reads it can foresee "
    "their rolls: keep it private."
)


@app.command()
def export(file: File, stack: Stack = "pokerdice", region: Region = None) -> None:
    """Save all logs and profiles to a file."""
    from pokerdice_cli.admin.access import opened
    from pokerdice_cli.admin.backup_file import write_backup
    from pokerdice_cli.admin.transfer import take_backup

    if file.is_dir():
        raise Failure(f"{file} is a folder. Give the name of a file.", 2)
    with opened(stack, region) as (_, backend):
        backup = take_backup(backend)
    write_backup(file, backup)
    say(f"Saved {len(backup.logs)} logs and {len(backup.profiles)} profiles to {file}.")
    for match_id in backup.known_conflicts:
        say(f"Warning: in the table, {match_id} disagrees with its tournament.", "yellow")
    say(_SECRETS, "yellow")


@app.command("import")
def import_(file: File, stack: Stack = "pokerdice", region: Region = None) -> None:
    """Add a backup's logs and profiles, then rebuild. Nothing that is there is overwritten."""
    from pokerdice_cli.admin.access import opened
    from pokerdice_cli.admin.backup_file import read_backup
    from pokerdice_cli.admin.repair import rebuild_all
    from pokerdice_cli.admin.transfer import check_logs, restore
    from pokerdice_cli.deployment import STREAM_READERS

    backup = read_backup(file)
    with opened(stack, region) as (deployment, backend):
        for warning in check_logs(backend, backup):
            say(warning, "yellow")
        say("Switching the stream readers and the sweeper off.", "dim")
        try:
            deployment.switch_schedule(on=False)
            deployment.switch_readers(*STREAM_READERS, on=False)
            differing = restore(backend, backup)
            _, faults = rebuild_all(backend)
            deployment.switch_readers(*STREAM_READERS, on=True)
            deployment.switch_schedule(on=True)
        except BaseException:
            complain("The import is unfinished, and matches are paused. Run it again to go on.")
            raise
    say(
        f"{len(backup.logs) - len(differing)} of the backup's {len(backup.logs)} logs are in place."
    )
    say(_SECRETS, "yellow")
    _fail_on(
        [f"{each} differs from the backup, and was left alone." for each in differing] + faults
    )


@app.command()
def rebuild(stack: Stack = "pokerdice", region: Region = None) -> None:
    """Make the views, missed results and missing workflows again, from the logs."""
    from pokerdice_cli.admin.access import opened
    from pokerdice_cli.admin.repair import rebuild_all

    with opened(stack, region) as (_, backend):
        count, faults = rebuild_all(backend)
    say(f"Rebuilt from {count - len(faults)} of {count} logs.")
    _fail_on(faults)


@app.command()
def status(stack: Stack = "pokerdice", region: Region = None) -> None:
    """Show overdue matches and tournaments, and dead letters. Exits with 1 if there are any."""
    from pokerdice_cli.admin import repair
    from pokerdice_cli.admin.access import opened

    with opened(stack, region) as (deployment, backend):
        late, letters = repair.overdue(backend), repair.dead_letters(deployment)
        for name, state in repair.switches(deployment).items():
            say(f"{name}: {state.lower()}", "" if state == "Enabled" else "yellow")
    say(f"Dead letters: {letters}")
    say(f"Overdue: {len(late)}")
    for stream_id in late:
        say(f"  {stream_id}")
    raise typer.Exit(1 if late or letters else 0)


def _fail_on(faults: list[str]) -> None:
    if faults:
        raise Failure("\n".join(faults))
