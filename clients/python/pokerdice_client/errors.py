"""What the client raises. Each has a message that can be shown as it is."""

import re

import httpx

# These come with a 429, but no retry would get through soon.
_USED_UP = ("saving", "too_many_attempts", "too_many_guests")
_BUSY = "The service is very busy, or is resting to keep its budget. No clock runs while it rests."


class Failure(Exception):
    """`exit_code` is for a script: 2 if what it was given cannot be used."""

    # Whether the same request may work later.
    may_pass = False
    # The seconds that the service has asked to be left alone for.
    retry_after = 0

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


class Unreachable(Failure):
    """No answer came. The request may still have landed."""

    may_pass = True


class Refused(Failure):
    """An error answer. The gateway's own have no `code`."""

    def __init__(self, response: httpx.Response) -> None:
        try:
            problem = dict(response.json())
        except (ValueError, TypeError):
            problem = {}
        self.status = response.status_code
        self.code: str | None = problem.get("code")
        self.field: str | None = problem.get("field")
        self.fault: str | None = problem.get("fault")
        self.params: dict[str, str | int] = problem.get("params") or {}
        wait = response.headers.get("retry-after", "")
        self.retry_after = int(wait) if re.fullmatch("[0-9]{1,6}", wait) else 0
        is_busy = (self.status == 429 or self.status > 500) and self.code not in _USED_UP
        self.may_pass = is_busy or (self.status == 500 and self.code is None)
        is_resting = self.status == 429 and self.code is None
        plain = _BUSY if is_resting else f"{response.url} answered {self.status}."
        super().__init__(problem.get("detail") or plain)


class FalseReplay(Failure):
    """The log breaks the rules or its dice, or is not the one that this player took part in."""


class BadStrategy(Failure):
    """A strategy raised, or gave no legal move. Nothing was sent for it."""
