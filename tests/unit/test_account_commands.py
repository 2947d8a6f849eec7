"""The commands for the sign-in, against a service that loses answers."""

import json

import httpx
import pytest

from pokerdice_cli import sign_in
from pokerdice_cli.commands import account
from pokerdice_client import Failure, Player, Service

URL = "http://127.0.0.1:1"
ME = {"player_id": "a", "name": "Otter", "bot": False, "has_recovery_code": True}


@pytest.fixture
def script(monkeypatch, tmp_path):
    """Takes the answers, each a status and a body. Gives the list of the requests."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("time.sleep", lambda _: None)
    sign_in.save(Player(Service(URL), "a", "key"))

    def answering(*answers):
        left, requests = (
            [(200, {"access_token": "token", "player_id": "a"}), (200, ME), *answers],
            [],
        )

        def answer(_, request):
            requests.append(request)
            status, body = left.pop(0)
            return httpx.Response(status, json=body)

        monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
        return requests

    return answering


def test_a_recovery_code_is_shown_even_if_no_answer_says_that_it_is_in_force(script, capsys):
    requests = script((200, {"code": "NEW"}), *[(504, {})] * 4)
    with pytest.raises(Failure, match="Keep the old one too"):
        account.whoami(URL, recovery_code=True)
    assert "Recovery code: NEW" in capsys.readouterr().out
    assert [json.loads(each.content) for each in requests[2:]] == [{"preview": True}, *[{}] * 4]
    assert len({each.headers["Idempotency-Key"] for each in requests[2:]}) == 1


def test_a_logout_whose_answer_is_lost_still_forgets_the_key(script):
    script(
        (200, {"items": [{"id": "own", "current": True}], "next": None}),
        (504, {}),
        (401, {"code": "signed_out"}),
        (401, {"code": "invalid_refresh_token"}),
    )
    account.logout(URL)
    assert not sign_in.file_of(Service(URL)).exists()
