"""Takes off a cold start the parts of the core layer's libraries that no function uses."""

import ast
import json
import shutil
from pathlib import Path

# The services that the layer calls, each with its name in botocore's list of endpoints.
SERVICES = {
    "apigatewaymanagementapi": "execute-api",
    "cognito-idp": "cognito-idp",
    "dynamodb": "dynamodb",
    "events": "events",
    "sns": "sns",
    "stepfunctions": "states",
}
# Each of these imports a module for every kind of Lambda event there is, and asyncio with them.
EAGER_PACKAGES = ("event_handler", "utilities/data_classes")

_LAZY_PACKAGE = """# Made by trim_layer.py: the same names, each imported on first use.
import importlib

_HOMES = {homes!r}
__all__ = list(_HOMES)

def __getattr__(name):
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(importlib.import_module(_HOMES[name], __name__), name)
"""


def trim(layer: Path) -> None:
    _drop_other_services(layer / "botocore/data")
    for package in EAGER_PACKAGES:
        _import_on_first_use(layer / "aws_lambda_powertools" / package / "__init__.py")


def _drop_other_services(data: Path) -> None:
    """To make its first client, botocore lists every service and reads all their endpoints."""
    for folder in data.iterdir():
        if folder.is_dir() and folder.name not in SERVICES:
            shutil.rmtree(folder)
    endpoints = json.loads((data / "endpoints.json").read_bytes())
    for partition in endpoints["partitions"]:
        known = partition["services"]
        partition["services"] = {name: known[name] for name in SERVICES.values() if name in known}
    (data / "endpoints.json").write_text(json.dumps(endpoints))


def _import_on_first_use(package: Path) -> None:
    homes = {}
    for statement in ast.parse(package.read_bytes()).body:
        if isinstance(statement, ast.ImportFrom):
            module = "." * statement.level + (statement.module or "")
            homes.update({each.name: module for each in statement.names})
        elif not ast.unparse(statement).startswith(("'", "__all__")):
            raise SystemExit(f"{package} now does more than import. Take it off EAGER_PACKAGES.")
    package.write_text(_LAZY_PACKAGE.format(homes=homes))
