"""One service: its requests, retried as a phone's should be, and the ways to sign in."""

import random
import secrets
import time
from typing import Any

import httpx

from pokerdice_client.address import is_loopback, parse
from pokerdice_client.errors import Failure, Refused, Unreachable
from pokerdice_client.player import Json, Player
from pokerdice_client.routes import Routes

# The SDK retries by the same rule. tests/fixtures/retries.json holds both to it.
_ATTEMPTS = 4
_FIRST_WAIT_SECONDS = 0.4
_PATIENCE_SECONDS = 5
# The gateway gives up after 30 seconds.
_TIMEOUT_SECONDS = 35
_LONGEST_TIMEOUT_SECONDS = 86_400
_LINK_CODE_LENGTH = 12
# Not the shared generator, which a strategy may have seeded.
_CHANCE = random.SystemRandom()


class Service:
    def __init__(self, url: str, *, timeout: float = _TIMEOUT_SECONDS) -> None:
        """`timeout` is the seconds that a request and its retries wait for an answer to begin."""
        if not (isinstance(timeout, int | float) and 0 < timeout <= _LONGEST_TIMEOUT_SECONDS):
            raise Failure(f"timeout: give seconds above 0 and up to a day, not {timeout!r}.", 2)
        address = parse(url)
        self.url, self.timeout = str(address).rstrip("/"), timeout
        try:
            self.http = httpx.Client(
                base_url=self.url,
                timeout=timeout,
                trust_env=not is_loopback(address),
                headers={"User-Agent": "pokerdice"},
            )
        except ImportError:
            remedy = "Run `pip install socksio`, or unset ALL_PROXY, HTTPS_PROXY and HTTP_PROXY."
            raise Failure(f"The environment names a SOCKS proxy. {remedy}", 2) from None
        except (ValueError, httpx.InvalidURL) as error:
            raise Failure(f"The environment's proxy cannot be used: {error}", 2) from None
        except OSError as error:
            raise Failure(f"SSL_CERT_FILE or SSL_CERT_DIR cannot be used: {error}", 2) from None

    @property
    def api(self) -> Routes:
        """For the routes that need no sign-in."""
        return Routes(self.send)

    @property
    def public(self) -> Routes:
        """For watching with no sign-in: its `get_match` is `api.get_match_publicly`, and so on."""

        def send(method: str, path: str, **request: Any) -> httpx.Response:
            return self.send(method, path.replace("/v1/", "/v1/public/", 1), **request)

        return Routes(send)

    def send(self, method: str, path: str, **request: Any) -> httpx.Response:
        """Every attempt is the same request, so give a command an Idempotency-Key.

        A long `Retry-After` is not slept through: the refusal has it, as `retry_after`.
        """
        deadline = time.monotonic() + self.timeout
        left, failures = self.timeout, 0
        while True:
            try:
                return self._once(method, path, timeout=left, **request)
            except Failure as failure:
                wait = _back_off(failures)
                if failure.retry_after:
                    wait = max(wait, failure.retry_after + _back_off(0))
                left, failures = deadline - time.monotonic() - wait, failures + 1
                is_long = failure.retry_after > _PATIENCE_SECONDS
                if not failure.may_pass or is_long or failures == _ATTEMPTS or left <= 0:
                    raise
            time.sleep(wait)

    def sign_in(self, name: str) -> Player:
        """As a new guest. Keep the player's `refresh_token`: it is their only key."""
        return self._authenticate("guest", {"name": name})

    def mail_link_code(self, address: str) -> None:
        """If a guest has confirmed that address, it gets a code for `sign_in_with_code`."""
        self.send("POST", "/v1/auth/email", json={"address": address})

    def sign_in_with_code(self, code: str) -> Player:
        """Takes a recovery code or a link code."""
        is_link = sum(map(str.isalnum, code)) <= _LINK_CODE_LENGTH
        return self._authenticate("link" if is_link else "recover", {"code": code})

    def resume(self, refresh_token: str) -> Player:
        """Goes on with an earlier sign-in."""
        player = Player(self, "", refresh_token)
        player.refresh()
        return player

    def _once(self, method: str, path: str, **request: Any) -> httpx.Response:
        try:
            response = self.http.request(method, path, **request)
        except httpx.TimeoutException:
            why = f"no answer came in {self.timeout:g} seconds."
            raise Unreachable(f"Cannot reach {self.url}: {why}") from None
        except httpx.RequestError as error:
            raise Unreachable(f"Cannot reach {self.url}: {error}") from None
        if response.is_error:
            raise Refused(response)
        # The sign-in page of a hotel's network answers any request with itself.
        is_page = "html" in response.headers.get("content-type", "")
        if path.startswith("/v1/") and (is_page or response.has_redirect_location):
            raise Unreachable(f"Cannot reach {self.url}: a web page answered instead.")
        return response

    def _authenticate(self, way: str, body: Json) -> Player:
        headers = {"Idempotency-Key": secrets.token_urlsafe()}
        guest = self.send("POST", f"/v1/auth/{way}", json=body, headers=headers).json()
        return Player(self, guest["player_id"], guest["refresh_token"], guest["access_token"])


def _back_off(failures: int) -> float:
    """Longer after each failure, and uneven, so that many clients do not come back together."""
    return _FIRST_WAIT_SECONDS * 2.0**failures * _CHANCE.uniform(0.5, 1)
