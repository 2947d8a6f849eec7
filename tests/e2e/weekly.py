"""A weekly cup on the handlers in memory, and the ways into its pages."""

from tests.e2e.in_memory import SITE, signed_in_as
from tests.support.scenes import Cup
from tests.support.users import token_of

WEEKLY = {"starts_at": "2030-01-03T18:00:00Z", "repeat_days": 7, "time_zone": "Europe/Oslo"}


def after_one_week(service, anne=None):
    """The first edition is won by p0, and the second is open. The one row is `anne`'s."""
    cup = Cup(service, 8, show_roster_names=True, **WEEKLY)
    upload = ("POST", f"{cup.path}/roster", "name\nAnne Berg", {"Content-Type": "text/csv"})
    cup.link = service.send(token_of("organiser"), *upload)["items"][0]["invite_code"]
    if anne:
        cup.send(anne, "POST", f"{cup.path}/join", {"invite_code": cup.link})
    return cup.enter(range(6)).start().play()


def open_series(phone, cup, player="organiser"):
    cup.send("organiser", "PATCH", "/v1/me", {"name": "Secretary"})
    phone.context.add_init_script(signed_in_as(player))
    phone.page.goto(f"{SITE}/#/s/{cup.state.series_id}")


def open_row(phone, title):
    phone.page.locator("[aria-expanded=false]", has_text=title).first.click()


def show_league(phone, cup):
    """It comes after the edition's pages."""
    page = phone.page
    page.clock.install()
    page.goto(f"{SITE}/show/{cup.state.series_id}")
    pages = int(page.get_by_text("Page 1 of").inner_text().split()[-1])
    for number in range(2, pages + 1):
        page.clock.fast_forward(15_000)
        page.get_by_text(f"Page {number} of").wait_for()
