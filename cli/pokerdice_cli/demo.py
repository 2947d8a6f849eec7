"""The demo: guests sign in and play a tournament, using nothing but the public API."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from pokerdice.match.logfile import read_log
from pokerdice.match.verify import verify
from pokerdice_cli.autoplay import CLIENTS, play_tournament
from pokerdice_cli.draw.audit import tournament_verdict, verdict
from pokerdice_cli.draw.match import show_events
from pokerdice_cli.draw.tournament import show_tournament
from pokerdice_cli.files import write_whole, writing
from pokerdice_cli.proof.audit import audit
from pokerdice_cli.proof.download import download
from pokerdice_cli.proof.export_file import lines_of
from pokerdice_cli.terminal import console, say
from pokerdice_client import Player, Service
from pokerdice_client.models import JoinRequest, MatchView, SettingsRequest, SlotView
from pokerdice_client.player import new_nonce
from pokerdice_client.routes import Routes

_ANIMALS = ("Otter", "Lynx", "Heron", "Badger", "Marten", "Puffin", "Ibex", "Gecko")


def run_demo(api_url: str, count: int, settings: SettingsRequest, out: Path | None) -> None:
    service = Service(api_url)
    say(f"{count} guests sign in and join.", "dim")
    with ThreadPoolExecutor(CLIENTS) as pool:
        guests = list(pool.map(service.sign_in, map(_guest_name, range(count))))
    names = {guest.id: _guest_name(number) for number, guest in enumerate(guests)}
    tournament_id = open_tournament(guests, settings)
    slots = _play(guests, tournament_id, names)
    show_tournament(guests[0].api, tournament_id)

    played = [slot["match_id"] for slot in slots if slot["match_id"]]
    for match_id in played:
        log = guests[0].api.get_replay(match_id).encode()
        if out:
            with writing(out):
                (out / f"{match_id}.jsonl").write_bytes(log)
        events = read_log(log)
        match = verify(events)
    say()
    say("The last match, replayed from its log", "bold")
    show_events(events, names)
    say()
    say(f"The log is {verdict(match)}.", "green")
    say(f"Logs verified: {len(played)}." + (f" They are in {out}." if out else ""), "green")
    _prove(guests[0].api, tournament_id)


def _prove(viewer: Routes, tournament_id: str) -> None:
    with TemporaryDirectory() as folder:
        write_whole(file := Path(folder, "export"), lines_of(*download(viewer, tournament_id)))
        say(f"The tournament's signed export is {tournament_verdict(audit(file, None))}.", "green")


def open_tournament(entrants: list[Player], settings: SettingsRequest) -> str:
    """The first entrant organises it. It starts when the last has joined."""
    full: SettingsRequest = {**settings, "capacity": len(entrants), "start_when_full": True}
    tournament = entrants[0].api.create_tournament(full)["tournament"]
    for entrant in entrants:
        entry: JoinRequest = {"invite_code": tournament["invite_code"], "nonce": new_nonce()}
        entrant.api.join_tournament(tournament["id"], entry)
    return tournament["id"]


def _play(guests: list[Player], tournament_id: str, names: Mapping[str, str]) -> list[SlotView]:
    announced: set[int] = set()
    columns = BarColumn(20), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console, transient=True) as progress:
        bar = progress.add_task("", total=None)

        def report(slots: list[SlotView], matches: list[MatchView]) -> None:
            played = [slot for slot in slots if slot["status"] != "bye"]
            for slot in played:
                if slot["winner_id"] and slot["slot"] not in announced:
                    announced.add(slot["slot"])
                    losers = [names[p] for p in slot["players"] if p and p != slot["winner_id"]]
                    winner = names[slot["winner_id"]]
                    say(f"Stage {slot['stage']}: {winner} beats {', '.join(losers)}")
            scores = (
                " ".join(f"{names[seat['player_id']]} {seat['wins']}" for seat in match["seats"])
                for match in matches[:2]
            )
            now = "matches · " + " · ".join(scores)
            progress.update(bar, total=len(played), completed=len(announced), description=now)

        return play_tournament(guests, tournament_id, report)


def _guest_name(number: int) -> str:
    lap, position = divmod(number, len(_ANIMALS))
    return f"{_ANIMALS[position]} {lap + 1}" if lap else _ANIMALS[position]
