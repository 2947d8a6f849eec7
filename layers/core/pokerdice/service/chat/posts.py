"""Puts a tournament's news into one post, with the names that its bracket shows now."""

from collections.abc import Iterator, Sequence

from pokerdice.match.bots import bot_names
from pokerdice.series.state import Series
from pokerdice.service.chat import formats
from pokerdice.service.chat.news import Item, Kind
from pokerdice.service.chat.ports import Ports, Webhook
from pokerdice.service.chat.wording import TEXTS
from pokerdice.service.series.founding import load
from pokerdice.service.series.league import league_of
from pokerdice.service.series.names import names_in
from pokerdice.tournament.recurrence import time_in
from pokerdice.tournament.state import Tournament

_LEAGUE_LINES = 5
_MOST_LINES = 30
# What may be left out of a full post. The higher goes first.
_DISPENSABLE: dict[Kind, int] = {"overturned": 1, "disqualified": 1, "result": 2, "pairing": 3}


def greeting(webhook: Webhook, where: Tournament | Series, edition: Tournament) -> str:
    """The test post. The entries that are open by now opened before there was a chat to tell."""
    lines = [formats.as_text(webhook.service, where.settings.name), TEXTS[webhook.language]["test"]]
    if edition.status == "registering" and not edition.is_taken_down:
        lines.append(_opening(webhook, edition))
    return formats.body(webhook.service, "\n".join(lines), _link(webhook, edition))


def of_news(ports: Ports, webhook: Webhook, tournament: Tournament, items: Sequence[Item]) -> str:
    """What does not fit is only counted, and the link leads to it."""
    kept = sorted(items, key=lambda each: _DISPENSABLE.get(each.kind, 0))[:_MOST_LINES]
    ids = {n: tournament.entrants[n].player_id for each in kept for n in each.entrants}
    shown = bot_names(ids.values()) | names_in(ports, tournament, ids.values())
    names = {number: _name(webhook, shown.get(id)) for number, id in ids.items()}
    lines = {each: _line(ports, webhook, tournament, each, names) for each in kept}
    title, link = _title(webhook, tournament), _link(webhook, tournament)
    while True:
        told = [lines[each] for each in items if each in lines]
        if left_out := len(items) - len(told):
            told.append(TEXTS[webhook.language]["more"].format(count=left_out))
        text = "\n".join(filter(None, (title, *told)))
        if formats.length(f"{text}\n{link}") <= formats.MOST_CHARACTERS[webhook.service]:
            return formats.body(webhook.service, text, link)
        lines.popitem()


def without_names(webhook: Webhook, tournament: Tournament) -> str:
    """For when the chat refuses a post, as its filter may do over a name."""
    return formats.body(
        webhook.service, TEXTS[webhook.language]["news"], _link(webhook, tournament)
    )


def _line(
    ports: Ports, webhook: Webhook, tournament: Tournament, item: Item, names: dict[int, str]
) -> str:
    if item.kind in ("opened", "moved"):
        return _opening(webhook, tournament, item.kind)
    if item.kind == "league":
        return "\n".join(_league(ports, webhook, tournament))
    first, *others = [names[number] for number in item.entrants] or [""]
    text = TEXTS[webhook.language][f"{item.kind}.{item.variant}" if item.variant else item.kind]
    count = len(tournament.participants)
    return text.format(first=first, others=", ".join(others), score=item.score, count=count)


def _opening(webhook: Webhook, tournament: Tournament, kind: Kind = "opened") -> str:
    texts, settings = TEXTS[webhook.language], tournament.settings
    if settings.starts_at is None:
        return texts[kind]
    return texts[f"{kind}.dated"].format(
        time=time_in(settings.time_zone or "UTC", settings.starts_at)
    )


def _league(ports: Ports, webhook: Webhook, edition: Tournament) -> Iterator[str]:
    series, texts = load(ports, edition.series_id or ""), TEXTS[webhook.language]
    top = league_of(ports.projections, series, series.season_of(edition.number))[:_LEAGUE_LINES]
    names = names_in(ports, series, (line.member.player_id for line in top))
    if top:
        yield texts["league"]
    for line in top:
        name = _name(webhook, names.get(line.member.player_id))
        yield texts["league.line"].format(rank=line.rank, name=name, points=line.points)


def _title(webhook: Webhook, tournament: Tournament) -> str:
    name = formats.as_text(webhook.service, tournament.settings.name)
    edition = TEXTS[webhook.language]["edition"].format(name=name, number=tournament.number)
    return edition if tournament.series_id else name


def _name(webhook: Webhook, name: str | None) -> str:
    return formats.as_text(webhook.service, name or TEXTS[webhook.language]["nameless"])


def _link(webhook: Webhook, tournament: Tournament) -> str:
    """It has no invite code."""
    return f"{webhook.site.rstrip('/')}/#/t/{tournament.id}"
