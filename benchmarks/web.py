"""`make bench-web`: what the web client weighs, how soon it shows a table, and how it rolls."""

import json
import shutil
import sys
import time

from playwright.sync_api import Browser, Page, Request, expect, sync_playwright

from benchmarks.report import report
from pokerdice_cli.local.deploy import project_root
from pokerdice_cli.local.stack import local_stack

TARGETS = {"script_and_style_kb": 100, "requests_in_a_row": 2, "dropped_frames": 0}
# Far longer than anything else takes, so that the time to the table counts the round trips.
DELAY_SECONDS = 2
ROLLS = 6
_APART = {
    "norwegian_kb": ("nb-",),
    "organisers_kb": ("Manage-", "Members-", "NewTournament-", "SettingsFields-"),
    "show_kb": ("show-",),
}
_EXPIRE_THE_TOKEN = """() => {
    const key = `pokerdice ${location.pathname} session`;
    const saved = {...JSON.parse(localStorage[key]), expires_at: 0};
    localStorage.clear();
    localStorage[key] = JSON.stringify(saved);
}"""
_UNTIL_STILL = """async () => {
    while (document.querySelector(".tumbling")) await new Promise((go) => setTimeout(go, 100));
    await Promise.allSettled(document.getAnimations().map((each) => each.finished));
}"""


def weight() -> dict[str, float]:
    """With Brotli, as a browser is served them. A player's are all but those that load apart."""
    files = [
        path
        for path in (project_root() / "functions/web/site").iterdir()
        if path.suffix in (".js", ".css")
    ]
    served = {path.name: path.with_name(f"{path.name}.br").stat().st_size / 1000 for path in files}
    apart = {
        key: sum(kb for name, kb in served.items() if name.startswith(prefixes))
        for key, prefixes in _APART.items()
    }
    return {"script_and_style_kb": sum(served.values()) - sum(apart.values()), **apart}


def at_a_table(browser: Browser, url: str) -> Page:
    page = browser.new_context(viewport={"width": 360, "height": 640}).new_page()
    page.goto(f"{url}/")
    page.get_by_label("Your name").fill("Otter")
    for name in ("Play", "Play the bot"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_role("heading", name="Your turn", exact=True)).to_be_visible(timeout=60_000)
    return page


def frames_of_a_roll(browser: Browser, page: Page) -> tuple[int, int, int]:
    """From the tap until the dice lie still, at a quarter of the processor's speed.

    Those that Chromium drew, that it dropped, and that it drew without the script's update.
    """
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    phone = {"latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"offline": False, **phone})
    roll = page.get_by_role("button", name="Roll", exact=True)
    roll.hover()
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.frame"])
    with page.expect_response("**/roll"):
        page.mouse.down()
        page.mouse.up()
    page.evaluate(_UNTIL_STILL)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    late = [each["args"]["hasPartialUpdate"] for each in events if each["name"] == "DroppedFrame"]
    drawn = sum(each["name"] == "DrawFrame" for each in events)
    if drawn < 30:
        sys.exit(f"The trace has only {drawn} frames, so it did not catch the roll.")
    return drawn, late.count(False), late.count(True)


def smoothness(browser: Browser, url: str) -> dict[str, float]:
    rolls = []
    for _ in range(ROLLS):
        page = at_a_table(browser, url)
        rolls.append(frames_of_a_roll(browser, page))
        page.context.close()
    names = ("drawn_frames", "dropped_frames", "frames_without_script")
    return {name: sum(roll[at] for roll in rolls) for at, name in enumerate(names)}


def requests_in_a_row(page: Page) -> int:
    """With the app installed, the access token expired, and nothing known of the match."""
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    link = page.url
    page.get_by_role("button", name="Back").click()
    page.evaluate(_EXPIRE_THE_TOKEN)
    page.goto("about:blank")

    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"latency": DELAY_SECONDS * 1000, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"offline": False, **slow})
    files: list[Request] = []
    page.on(
        "response",
        lambda r: None if r.from_service_worker or "/v1/" in r.url else files.append(r.request),
    )
    began = time.monotonic()
    page.goto(link, wait_until="commit")
    page.get_by_role("button", name="Roll", exact=True).click(trial=True, timeout=60_000)
    if files:
        sys.exit(f"The installed app still fetched {files[0].url}.")
    return int((time.monotonic() - began) / DELAY_SECONDS)


if __name__ == "__main__":
    with local_stack() as stack, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        figures = {
            **weight(),
            **smoothness(chromium, stack.api_url),
            "requests_in_a_row": requests_in_a_row(at_a_table(chromium, stack.api_url)),
        }
    report("bench-web", figures, TARGETS)
