"""A month's whole bill, from the counted requests and from estimates of the rest."""

from collections.abc import Mapping

from pokerdice.service.budget.prices import PRICES

_GB_SECOND = PRICES["gb_seconds"] / 1e6
# A warm call is mostly waiting for AWS, which no emulator can time.
_WARM_SECONDS = 0.05
# Worked out in docs/budget.md.
_IDLE = 1.44


def whole_months(figures: Mapping[str, float]) -> dict[str, float]:
    """In a club every call is taken to be a cold start, and in an app none."""

    def month(matches: int, seconds_a_call: float) -> float:
        compute = figures["lambda_calls_per_match"] * seconds_a_call * _GB_SECOND
        requests = figures["dollars_per_1000_matches"] / 1000
        return _IDLE + matches * (requests + compute)

    return {
        "dollars_a_month_for_a_club": month(1000, figures["cold_start_ms"] / 1000 + _WARM_SECONDS),
        # Signing in costs nothing but requests, since guests are the stack's own.
        "app_dollars_per_1000_matches": month(1_000_000, _WARM_SECONDS) / 1000,
    }
