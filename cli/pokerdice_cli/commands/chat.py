"""The command for a club's chat, which a tournament and a series both have."""

import sys
from typing import Annotated, Literal

import typer

from pokerdice.ids import aggregate_of
from pokerdice_cli.commands.options import Api, AsJson
from pokerdice_cli.sign_in import signed_in
from pokerdice_cli.terminal import report
from pokerdice_client import Failure
from pokerdice_client.models import WebhookRequest, WebhookView

app = typer.Typer()


@app.command()
def chat(
    log_id: Annotated[str, typer.Argument(metavar="ID", help="A tournament's, or a series'.")],
    api: Api,
    url: Annotated[
        str | None, typer.Argument(help="The webhook's address, or - to read it from the input.")
    ] = None,
    language: Annotated[
        Literal["en", "nb"] | None, typer.Option(help="Of the posts, if not your own.")
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Post no more.")] = False,
    as_json: AsJson = False,
) -> None:
    """Post the news to a Discord or Slack webhook, or show whether that is on."""
    log_id = log_id.strip()
    if aggregate_of(log_id) not in ("tournament", "series"):
        raise Failure("Give the id of a tournament or a series. It begins with t_ or s_.", 2)
    if off and url:
        raise Failure("Give an address or --off, and not both.", 2)
    if language and not url:
        raise Failure("--language goes with the webhook's address. Give that again.", 2)
    player = signed_in(api)
    organiser, is_series = player.api, aggregate_of(log_id) == "series"
    if url:
        address = sys.stdin.readline() if url == "-" else url
        site = player.service.url
        body: WebhookRequest = {"url": address.strip(), "language": language, "site": site}
        put = organiser.set_series_webhook if is_series else organiser.set_tournament_webhook
        webhook = put(log_id, body)
    elif off:
        drop = organiser.remove_series_webhook if is_series else organiser.remove_tournament_webhook
        webhook = drop(log_id)
    else:
        get = organiser.get_series_webhook if is_series else organiser.get_tournament_webhook
        webhook = get(log_id)
    report(as_json, webhook, *["A test post has been sent."] * bool(url), _sentence(webhook))


def _sentence(webhook: WebhookView) -> str:
    service = (webhook["service"] or "").capitalize()
    if webhook["status"] == "gone":
        return f"The posts to {service} have stopped. Give an address again."
    return f"The news is posted to {service}." if service else "Nothing is posted to a chat."
