"""The budget's function on the real adapters, with each call held to its role."""

import json
import os
from datetime import timedelta
from types import SimpleNamespace

import pytest

from pokerdice.aws.sdk import client
from tests.support.lambdas import invoke
from tests.support.samples import SAMPLES

GUESTS = "POST /v1/auth/guest"


@pytest.fixture
def stage(monkeypatch):
    """Gives the HTTP stage's throttles: its default one, and that for new guests."""
    gateways, own = client("apigatewayv2"), {"ThrottlingRateLimit": 20, "ThrottlingBurstLimit": 40}
    stages = {}

    # moto keeps no throttle of a stage, so these two calls are answered here.
    def answer(params, model, **_):
        path = params["url_path"]
        body = json.loads(params["body"] or "{}")
        found = stages.setdefault(path, {"RouteSettings": {GUESTS: own} if "http" in path else {}})
        if model.name == "UpdateStage":
            found["DefaultRouteSettings"] = capitalised(body["defaultRouteSettings"])
            found["RouteSettings"] |= {k: capitalised(v) for k, v in body["routeSettings"].items()}
        return SimpleNamespace(status_code=200), dict(found)

    gateways.meta.events.register("before-call", answer)
    variables = {
        "HTTP_API": "http",
        "SOCKET_API": "socket",
        "LOG_GROUP": "logs",
        "HTTP_FUNCTIONS": "matches=Matches web=Web",
        "OTHER_FUNCTIONS": "conductor=Conductor",
        "SENDER_EMAIL": "dice@example.com",
        "POWERTOOLS_SERVICE_NAME": "club",
        "MONTHLY_BUDGET": "20",
        "REQUESTS_PER_SECOND": "200",
        "GUESTS_PER_SECOND": "20",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    def rates():
        [found] = (each for path, each in stages.items() if "http" in path)
        return [
            x["ThrottlingRateLimit"]
            for x in (found["DefaultRouteSettings"], found["RouteSettings"][GUESTS])
        ]

    yield rates
    gateways.meta.events.unregister("before-call", answer)


def capitalised(settings):
    return {name[0].upper() + name[1:]: value for name, value in settings.items()}


def test_it_prices_what_cloudwatch_has_counted_and_saves_when_that_is_too_much(
    backend, stage, capsys
):
    invoke("budget", SAMPLES["budget"])
    assert (stage(), "OverBudget" in capsys.readouterr().out) == ([40, 20], False)
    at, views = (
        backend.clock.now() + timedelta(seconds=30),
        {"TableName": os.environ["VIEWS_TABLE"]},
    )
    for namespace, name, dimensions, value in (
        ("Logs", "IncomingBytes", {"LogGroupName": "logs"}, 2e8),
        ("ApiGateway", "Count", {"ApiId": "http"}, 9e6),
        ("ApiGateway", "DataProcessed", {"ApiId": "http"}, 1e10),
        ("ApiGateway", "MessageCount", {"ApiId": "socket"}, 3e5),
        ("Lambda", "Invocations", {"FunctionName": "Web"}, 1e6),
        ("ApiGateway", "5xx", {"ApiId": "http"}, 5e5),
        ("Lambda", "Invocations", {"FunctionName": "Conductor"}, 10_000),
        ("Lambda", "Duration", {"FunctionName": "Web"}, 6e7),
        (
            "DynamoDB",
            "ConsumedWriteCapacityUnits",
            views | {"GlobalSecondaryIndexName": "listings"},
            8e5,
        ),
        ("DynamoDB", "ConsumedReadCapacityUnits", {"TableName": "another's"}, 1e9),
        ("pokerdice", "Mails", {"service": "club"}, 2000),
    ):
        namespace = namespace if namespace.islower() else f"AWS/{namespace}"
        named = [{"Name": each, "Value": given} for each, given in dimensions.items()]
        datum = {"MetricName": name, "Dimensions": named, "Timestamp": at, "Value": value}
        client("cloudwatch").put_metric_data(Namespace=namespace, MetricData=[datum])
    backend.clock.skip(minutes=6)
    invoke("budget", SAMPLES["budget"])
    spent = {item: round(each, 2) for item, each in backend.ledgers.get().spent.items()}
    assert spent == {
        "requests": 1.5,
        "data": 0.9,
        "compute": 1,
        "tables": 0.5,
        "workflows": 1,
        "sockets": 0.3,
        "logs": 0.1,
        "mail": 0.2,
        "monitoring": 0,
    }
    assert (stage(), "OverBudget" in capsys.readouterr().out) == ([5, 0], True)
