"""One request to a service that has no SDK. It follows no redirect."""

import re
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from math import ceil
from urllib.parse import urlsplit

from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.service.chat.ports import Throttled

_TIMEOUT_SECONDS = 5
_MAX_BYTES = 64 * 1024


class Unanswered(Unavailable):
    """The request was sent whole, so it may well have had its effect."""


def request(
    method: str, url: str, body: bytes | None, headers: Mapping[str, str]
) -> tuple[int, bytes]:
    """The status and the body. A fault that may pass raises Unavailable."""
    address = urlsplit(url)
    connect = HTTPSConnection if address.scheme == "https" else HTTPConnection
    connection = connect(address.netloc, timeout=_TIMEOUT_SECONDS)
    try:
        connection.request(method, address._replace(scheme="", netloc="").geturl(), body, headers)
        try:
            response = connection.getresponse()
        except TimeoutError:
            raise Unanswered(f"{address.hostname} did not answer in time") from None
        if response.status == 429:
            raise Throttled(address.hostname, _seconds(response.getheader("Retry-After", "")))
        if response.status >= 500:
            raise Unavailable(f"{address.hostname} answered {response.status}")
        return response.status, response.read(_MAX_BYTES)
    except (OSError, HTTPException) as error:
        raise Unavailable(f"{address.hostname}: {error}") from error
    finally:
        connection.close()


def _seconds(retry_after: str) -> int:
    """Rounded up. A date counts as no answer."""
    return ceil(float(retry_after)) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", retry_after) else 0
