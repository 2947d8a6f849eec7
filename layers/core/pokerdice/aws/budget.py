"""CloudWatch's own metrics of the stack, and the throttles of its two gateways."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from pokerdice.aws import settings
from pokerdice.aws.sdk import call
from pokerdice.service.budget.ports import Gateways, Meter, Throttle, Throttles, Usage

# AWS counts transitions only for a whole account. A call of the conductor takes two, and each
# execution, which makes at least one call, two more.
_TRANSITIONS_A_CALL = 4
# Each function has a gigabyte.
_GB_SECONDS_A_MILLISECOND = 1 / 1000


class _Metric(NamedTuple):
    namespace: str
    name: str
    dimensions: Mapping[str, str]
    # What each unit of it adds to.
    counts: Mapping[str, float]


class CloudWatchMeter(Meter):
    def log_bytes(self, since: datetime, until: datetime) -> float:
        return sum(value for _, _, value in _read([_logged()], since, until))

    def usage(self, since: datetime, until: datetime) -> dict[datetime, Usage]:
        minutes: defaultdict[datetime, defaultdict[str, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        for metric, at, value in _read(list(_metrics()), since, until):
            for name, each in metric.counts.items():
                minutes[at][name] += value * each
        return {at: _usage(counts) for at, counts in minutes.items()}


def _usage(counts: dict[str, float]) -> Usage:
    asked, busiest = counts.pop("asked", 0), max(counts.pop(x, 0) for x in ("auth", "matches"))
    turned_away = max(asked - counts["http_requests"], 0)
    return Usage(**counts, turned_away=turned_away, busiest=busiest)


def _metrics() -> Iterator[_Metric]:
    api, sockets = (
        {"ApiId": settings.required("HTTP_API")},
        {"ApiId": settings.required("SOCKET_API")},
    )
    yield _logged()
    yield _Metric("AWS/ApiGateway", "Count", api, {"asked": 1})
    yield _Metric("AWS/ApiGateway", "5xx", api, {"failed": 1, "http_requests": 1})
    yield _Metric("AWS/ApiGateway", "DataProcessed", api, {"bytes_sent": 1})
    yield _Metric("AWS/ApiGateway", "MessageCount", sockets, {"socket_messages": 1})
    if settings.sender_email():
        stack = {"service": settings.required("POWERTOOLS_SERVICE_NAME")}
        yield _Metric("pokerdice", "Mails", stack, {"mails": 1})
    names: tuple[settings.Variable, ...] = ("LOG_TABLE", "PLAYERS_TABLE", "VIEWS_TABLE")
    tables = [{"TableName": settings.required(each)} for each in names]
    for table in (*tables, tables[-1] | {"GlobalSecondaryIndexName": "listings"}):
        yield _Metric("AWS/DynamoDB", "ConsumedReadCapacityUnits", table, {"read_units": 1})
        yield _Metric("AWS/DynamoDB", "ConsumedWriteCapacityUnits", table, {"write_units": 1})
    also: dict[str, dict[str, float]] = {
        "auth": {"auth": 1},
        "matches": {"matches": 1},
        "web": {"pages": 1},
        "conductor": {"transitions": _TRANSITIONS_A_CALL},
    }
    groups: dict[settings.Variable, dict[str, float]] = {
        "HTTP_FUNCTIONS": {"http_requests": 1},
        "OTHER_FUNCTIONS": {},
    }
    for variable, counts in groups.items():
        for folder, name in settings.functions(variable).items():
            function, each_call = (
                {"FunctionName": name},
                {"lambda_calls": 1, **counts, **also.get(folder, {})},
            )
            yield _Metric("AWS/Lambda", "Invocations", function, each_call)
            yield _Metric(
                "AWS/Lambda", "Duration", function, {"gb_seconds": _GB_SECONDS_A_MILLISECOND}
            )


def _logged() -> _Metric:
    group = {"LogGroupName": settings.required("LOG_GROUP")}
    return _Metric("AWS/Logs", "IncomingBytes", group, {"log_bytes": 1})


def _read(
    metrics: list[_Metric], since: datetime, until: datetime
) -> Iterator[tuple[_Metric, datetime, float]]:
    queries = [
        {
            "Id": f"m{number}",
            "MetricStat": {
                "Metric": {
                    "Namespace": each.namespace,
                    "MetricName": each.name,
                    "Dimensions": [{"Name": n, "Value": v} for n, v in each.dimensions.items()],
                },
                "Period": 60,
                "Stat": "Sum",
            },
        }
        for number, each in enumerate(metrics)
    ]
    request: dict[str, Any] = {"MetricDataQueries": queries, "StartTime": since, "EndTime": until}
    while True:
        page = call("cloudwatch", "get_metric_data", **request)
        for result in page["MetricDataResults"]:
            metric = metrics[int(result["Id"][1:])]
            yield from (
                (metric, *x) for x in zip(result["Timestamps"], result["Values"], strict=True)
            )
        if not page.get("NextToken"):
            return
        request["NextToken"] = page["NextToken"]


class StageThrottles(Gateways):
    def throttle(self, throttles: Throttles) -> bool:
        http = _set(
            settings.required("HTTP_API"), "$default", throttles.default, throttles.by_route
        )
        return _set(settings.required("SOCKET_API"), "live", throttles.sockets, {}) or http


def _set(api_id: str, stage: str, default: Throttle, by_route: Mapping[str, Throttle]) -> bool:
    def as_settings(throttle: Throttle) -> dict[str, float]:
        return {"ThrottlingRateLimit": float(throttle.rate), "ThrottlingBurstLimit": throttle.burst}

    def has(found: Mapping[str, Any] | None, throttle: Throttle) -> bool:
        return as_settings(throttle).items() <= (found or {}).items()

    found = call("apigatewayv2", "get_stage", ApiId=api_id, StageName=stage)
    # Only those that the template names, since a route that the stack lacks would be refused.
    routes = found.get("RouteSettings", {})
    by_route = {route: by_route.get(route, default) for route in routes}
    are_set = (has(routes[route], each) for route, each in by_route.items())
    if has(found.get("DefaultRouteSettings"), default) and all(are_set):
        return False
    call(
        "apigatewayv2",
        "update_stage",
        ApiId=api_id,
        StageName=stage,
        DefaultRouteSettings=as_settings(default),
        RouteSettings={route: as_settings(each) for route, each in by_route.items()},
    )
    return True
