"""The Python client on a bad network. The SDK's retries.test.ts reads the same cases."""

import json
import os
import socket
import sys
from types import SimpleNamespace

import httpx
import pytest

from pokerdice_client import Failure, Refused, Service, Unreachable
from pokerdice_client.live import Live, changes
from tests.support.template import ROOT

CASES = json.loads((ROOT / "tests/fixtures/retries.json").read_bytes())["cases"]


@pytest.fixture
def network(monkeypatch):
    """Gives its `answers` in turn, on a clock of its own."""
    network = SimpleNamespace(answers=[], now=0, waits=[], keys=[])

    def sleep(seconds):
        network.waits.append(seconds)
        network.now += seconds

    def answer(_, request):
        network.keys.append(request.headers["idempotency-key"])
        given = network.answers[: len(network.keys)][-1]
        if given.get("fault") == "lost":
            raise httpx.ReadError("The network is gone")
        if given.get("fault") == "silent":
            network.now += request.extensions["timeout"]["read"]
            raise httpx.ReadTimeout("")
        network.now += given.get("takes", 0)
        headers = {"Retry-After": given["retry_after"]} if "retry_after" in given else {}
        body = {"html": "<p>Hello"} if "html" in given else {"json": {"code": given.get("code")}}
        return httpx.Response(given["status"], headers=headers, **body)

    clock = SimpleNamespace(sleep=sleep, monotonic=lambda: network.now)
    monkeypatch.setattr("pokerdice_client.service.time", clock)
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    return network


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_rule_of_retries(network, case):
    network.answers = case["answers"]
    try:
        Service("http://127.0.0.1:1").api.create_match()
        ending = "answered", 0
    except Unreachable:
        ending = "unreachable", 0
    except Refused as refusal:
        ending = "put off" if refusal.may_pass else "refused", refusal.retry_after
    assert ending == (case["ends"], case.get("retry_after", 0))
    assert network.keys == network.keys[:1] * (len(case["waits"]) + 1)
    for wait, (least, most) in zip(network.waits, case["waits"], strict=True):
        assert least <= wait <= most
    if "seconds" in case:
        assert network.now == pytest.approx(case["seconds"])


def test_a_timeout_covers_a_request_with_its_retries(network):
    network.answers = [{"fault": "lost"}, {"fault": "silent"}]
    with pytest.raises(Unreachable, match=r"no answer came in 2\.5 seconds"):
        Service("http://127.0.0.1:1", timeout=2.5).sign_in("Otter")
    assert network.now == pytest.approx(2.5)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), None, "5"])
def test_a_timeout_is_a_number_of_seconds(timeout):
    with pytest.raises(Failure, match="timeout: give seconds above 0"):
        Service("http://127.0.0.1:1", timeout=timeout)


@pytest.fixture
def proxy(monkeypatch):
    """The address of a socket of the test's own. No library for SOCKS is installed."""
    for name in [each for each in os.environ if each.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for library in ("socksio", "python_socks"):
        monkeypatch.setitem(sys.modules, library, None)
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"127.0.0.1:{server.getsockname()[1]}"


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("ALL_PROXY", "socks5://{}", "pip install socksio"),
        ("HTTPS_PROXY", "socks4://me:secret@{}", "proxy cannot be used: Unknown scheme"),
        ("HTTPS_PROXY", "http://{}x", "proxy cannot be used: Invalid port"),
        ("SSL_CERT_FILE", "no-such-file.pem", "SSL_CERT_FILE"),
    ],
)
def test_an_environment_that_cannot_be_used_is_named(proxy, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value.format(proxy))
    with pytest.raises(Failure, match=cause) as failed:
        Service("https://service.invalid")
    assert "secret" not in str(failed.value)
    # A local stack is never reached through a proxy.
    Service("http://127.0.0.1:1")


@pytest.mark.parametrize("address", ["socks5h://{}", "socks9://{}", "http://{}x"])
def test_a_follower_polls_if_its_socket_cannot_use_the_proxy(proxy, monkeypatch, address):
    monkeypatch.setenv("https_proxy", address.format(proxy))
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    api = SimpleNamespace(
        get_config=lambda: {"ws_url": "wss://service.invalid"},
        create_ticket=lambda: {"ticket": "any"},
    )
    reads = changes(Live(api), iter(["waiting", "playing"]).__next__)
    assert [next(reads), next(reads)] == [("waiting", True), ("playing", True)]
