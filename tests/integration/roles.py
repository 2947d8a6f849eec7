"""Holds every call that a handler makes to AWS against its function's policies in the template."""

import threading
from contextlib import contextmanager

from pokerdice.aws.sdk import client
from tests.template import FUNCTIONS, statements_of

SERVICES = {
    "dynamodb": "dynamodb",
    "events": "events",
    "sns": "sns",
    "stepfunctions": "states",
    "cognito-idp": "cognito-idp",
}
IN_A_TRANSACTION = {
    "Put": "PutItem",
    "ConditionCheck": "ConditionCheckItem",
    "Delete": "DeleteItem",
}
BY_FOLDER = {each["CodeUri"].removeprefix("functions/"): each for each in FUNCTIONS.values()}


def needed(prefix, operation, request):
    """Each action, with the table or index that it is on."""
    if operation == "TransactWriteItems":
        steps = (step for each in request["TransactItems"] for step in each.items())
        return [(f"dynamodb:{IN_A_TRANSACTION[kind]}", step["TableName"]) for kind, step in steps]
    tables = request.get("RequestItems") or [request.get("TableName")]
    index = f"/index/{request['IndexName']}" if "IndexName" in request else ""
    return [(f"{prefix}:{operation}", table and table + index) for table in tables]


def granted(function):
    def name(resource):
        if "Fn::GetAtt" in resource:
            return resource["Fn::GetAtt"][0]
        return resource["Fn::Sub"].replace("${", "").replace(".Arn}", "")

    for statement in statements_of(function):
        resources = statement["Resource"]
        for action in statement["Action"]:
            if not action.startswith("dynamodb:") or resources == "*":
                yield action, None
            else:
                listed = resources if isinstance(resources, list) else [resources]
                yield from ((action, name(each)) for each in listed)


@contextmanager
def in_the_role_of(folder):
    """The handlers catch most faults, so the calls are checked after they have returned."""
    calls = set()
    hooks = []
    for service, prefix in SERVICES.items():

        def note(params, model, prefix=prefix, **_):
            if threading.get_ident() == caller:
                calls.update(needed(prefix, model.name, params))

        hooks.append((client(service).meta.events, note))
    caller = threading.get_ident()
    for events, note in hooks:
        events.register("provide-client-params", note)
    try:
        yield
    finally:
        for events, note in hooks:
            events.unregister("provide-client-params", note)
    denied = calls - set(granted(BY_FOLDER[folder]))
    assert not denied, f"template.yaml does not let {folder} do {denied}"
