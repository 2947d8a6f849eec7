"""E-mail on the local stack, read from its files as a mail program would."""

import re
from email import message_from_bytes, policy

import pytest

from pokerdice_cli.local.stack import local_stack
from tests.support.phones import Phone
from tests.support.raw_client import Service
from tests.support.waiting import until


@pytest.mark.journey
def test_a_guest_gives_an_address_is_told_of_a_ruling_and_gets_back_in(browser, tmp_path):
    def mail(number):
        until(lambda: len(list(tmp_path.glob("*.eml"))) >= number)
        path = sorted(tmp_path.glob("*.eml"))[number - 1]
        return message_from_bytes(path.read_bytes(), policy=policy.default)

    def link(number):
        return re.search(r"http\S+", mail(number).get_body(["plain"]).get_content())[0]

    with local_stack(mail=tmp_path) as stack:
        service = Service(stack.api_url)
        otter, other = (Phone(browser, service, service_workers="block") for _ in range(2))
        lynx, walrus = map(service.sign_in, ("Lynx", "Walrus"))
        settings = {"name": "Åsgård", "format": "single_elimination", "visibility": "public"}
        cup = f"/v1/tournaments/{walrus.post('/v1/tournaments', settings)['tournament']['id']}"
        otter.arrive("Otter", f"{service.url}/#/t/{cup.split('/')[-1]}")
        otter.unfold("Nothing will tell you")
        otter.type("E-mail address", "Otter@example.com ")
        otter.press("Use this address")
        otter.sees("Follow the link that was mailed to otter@example.com")
        assert otter.audit("untold") == []

        other.page.goto(link(1))
        other.sees("Confirm it only if")
        assert otter.player.get("/v1/me/email")["address"] is None
        other.press("Confirm the address")
        other.sees("The address is confirmed")

        lynx.join(cup)
        walrus.post(f"{cup}/start")
        until(lambda: lynx.get(cup)["me"]["match_id"])
        walrus.post(f"{cup}/slots/1/award", {"winner_id": lynx.id, "reason": "Ill"})
        ruling = mail(2)
        assert ruling["Subject"] == "Åsgård: An organiser has awarded your match to Lynx."
        assert ruling["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
        one_click = ruling["List-Unsubscribe"].strip("<>")
        assert service.http.post(one_click, data={"List-Unsubscribe": "One-Click"}).is_success
        otter.open("me")
        otter.page.reload()
        otter.sees("otter@example.com gets no notices")
        otter.page.get_by_text("gets no notices").scroll_into_view_if_needed()
        assert otter.audit("address") == []

        other.open("link")
        other.type("E-mail address", "otter@example.com")
        other.press("Mail me a code")
        other.sees("a code is on its way")
        assert other.audit("code-by-mail") == []
        other.page.goto(link(3))
        other.press("Sign in")
        other.until(lambda: "#/link" not in other.page.url)
        assert other.player.id == otter.player.id
        assert otter.faults + other.faults == []
