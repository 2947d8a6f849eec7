"""The `pokerdice` command."""

import signal
import sys
from typing import Annotated

import typer

from pokerdice.versions import __version__
from pokerdice_cli import verify
from pokerdice_cli.commands import account, bots, hands, local, logs, play, series, tournament
from pokerdice_cli.commands.refusals import in_flags
from pokerdice_cli.proof.verdicts import Unproved
from pokerdice_cli.terminal import complain, say
from pokerdice_client import Failure, Refused

_LOCAL_EXTRA = (
    "aws_lambda_powertools",
    "boto3",
    "botocore",
    "ministack",
    "openskill",
    "rustworkx",
    "samtranslator",
)

_PASS_ON = {"ignore_unknown_options": True, "allow_interspersed_args": False}
PassedOn = Annotated[list[str] | None, typer.Argument()]

app = typer.Typer(
    help="Asynchronous poker dice tournaments, event-sourced on AWS.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    local.demo,
    local.serve,
    play.play,
    account.login,
    account.logout,
    account.whoami,
    account.rename,
    account.email,
    logs.replay,
    logs.decisions,
    bots.duel,
    bots.bot,
    hands.rank,
    hands.odds,
):
    app.command()(command)
app.add_typer(tournament.app, name="tournament")
app.add_typer(series.app, name="series")


@app.command("verify", help=verify.SUMMARY, add_help_option=False, context_settings=_PASS_ON)
def _verify(arguments: PassedOn = None) -> None:
    raise typer.Exit(verify.run("pokerdice verify", arguments or [], say))


@app.command(add_help_option=False, context_settings=_PASS_ON)
def admin(arguments: PassedOn = None) -> None:
    """Check, moderate, back up and restore a stack."""
    # Only these commands need the AWS SDK, which is slow to import and may not be installed.
    from pokerdice_cli.commands.admin import app

    app(arguments or [], prog_name="pokerdice admin")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        say(f"pokerdice {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Both unwind like Ctrl-C, so that a local stack is always taken down.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        app()
    except Refused as refusal:
        complain(in_flags(refusal, app, sys.argv[1:]))
        sys.exit(refusal.exit_code)
    except (Failure, Unproved) as failure:
        complain(str(failure))
        sys.exit(failure.exit_code)
    except ModuleNotFoundError as missing:
        if missing.name not in _LOCAL_EXTRA:
            raise
        complain(f"This command needs {missing.name}. Install pokerdice with its [local] extra.")
        sys.exit(2)
