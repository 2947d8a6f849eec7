"""Writes the Python client's models and routes from the OpenAPI document."""

import json
from collections.abc import Iterator
from pathlib import Path

from tools.openapi.schemas import Json

FOLDER = Path(__file__).parents[2] / "clients/python/pokerdice_client"

_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_MODELS = '''"""The API's requests and answers, which `make openapi` writes from the document.

The types name only today's events and values. A later service may send others.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict
'''
_ROUTES = '''"""A method for each route. `make openapi` writes this from the OpenAPI document."""

from typing import Literal

from pokerdice_client import models as m
from pokerdice_client.calls import Calls, Items


class Routes(Calls):'''


def files(document: Json) -> dict[Path, str]:
    schemas = document["components"]["schemas"]
    models = (_model(name, each) for name, each in schemas.items() if "Unknown" not in name)
    methods = (
        method
        for path, operations in document["paths"].items()
        # `Service` signs in.
        if not path.startswith("/v1/auth/")
        for verb, operation in operations.items()
        for method in _methods(verb.upper(), path, operation, schemas)
    )
    return {
        FOLDER / "models.py": "\n\n".join([_MODELS, *models]),
        FOLDER / "routes.py": "\n".join([_ROUTES, *methods]),
    }


def _model(name: str, schema: Json) -> str:
    if "properties" not in schema or "oneOf" in schema:
        return f"{name}: TypeAlias = {_type(schema)!r}\n"
    lines = [f"class {name}(TypedDict):", *_docstring(schema, "    ")]
    for field, each in schema["properties"].items():
        # In quotes, since a model may name one that comes after it.
        kind = repr(_type(each))
        is_required = field in schema.get("required", ())
        lines.append(f"    {field}: {kind if is_required else f'NotRequired[{kind}]'}")
    return "\n".join(lines) + "\n"


def _methods(verb: str, path: str, operation: Json, schemas: Json) -> Iterator[str]:
    name, parameters = operation["operationId"], operation["parameters"]
    in_path = [
        f"{each['name']}: {_type(each['schema'])}" for each in parameters if each["in"] == "path"
    ]
    in_query = {
        each["name"]: _type(each["schema"], "m.") + " | None = None" * (not each.get("required"))
        for each in parameters
        if each["in"] == "query"
    }

    def method(name: str, more: list[str], query: dict[str, str], result: str, call: str) -> str:
        keywords = [f"{each}: {kind}" for each, kind in query.items()]
        arguments = ", ".join(["self", *in_path, *more, *["*"] * bool(keywords), *keywords])
        passed = (
            e["name"]
            for e in parameters
            if e["in"] == "path" or e["name"] in in_query.keys() & query
        )
        params = "{" + ", ".join(f'"{each}": {each}' for each in passed) + "}"
        lines = [f"    def {name}({arguments}) -> {result}:", *_docstring(operation, " " * 8)]
        return "\n".join([*lines, "        " + call.replace("PARAMS", params), ""])

    body, sent, guards = [], "", {}
    if request := operation.get("requestBody"):
        schema = request["content"].get("application/json", {}).get("schema")
        kind = _type(schema, "m.") if schema else "bytes"
        body = [f"body: {kind}" + " | None = None" * (not request["required"])]
        sent = ", body" if request["required"] else ", body or {}"
    if verb != "GET":
        guards["key"] = "str | None = None"
        if any(each["name"] == "If-Match" for each in parameters):
            guards["version"] = "int | None = None"
    sent += "".join(f", {each}={each}" for each in guards)
    success = next(each for code, each in operation["responses"].items() if code < "300")
    answer = next(iter(success.get("content", {}).values()), {"schema": {"type": "null"}})["schema"]
    call = f'return self._call("{verb}", "{path}", PARAMS{sent})'
    yield method(name, body, in_query | guards, _type(answer, "m."), call)

    page = schemas.get(_type(answer), {}).get("properties", {})
    if "cursor" in in_query and "items" in page:
        filters = {each: kind for each, kind in in_query.items() if each not in ("cursor", "limit")}
        result = f"Items[{_type(page['items']['items'], 'm.')}]"
        call = f'return self._items("{path}", PARAMS)'
        yield method(f"iter_{name.partition('_')[2]}", [], filters, result, call)
        if "text/csv" in success["content"]:
            call = f'return self._csv("{path}", PARAMS)'
            yield method(f"download_{name.partition('_')[2]}", [], filters, "bytes", call)


def _type(schema: Json, prefix: str = "") -> str:
    if "$ref" in schema:
        return prefix + str(schema["$ref"]).rpartition("/")[2]
    if choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("x-any-of"):
        kinds = (_type(each, prefix) for each in choices)
        return " | ".join(each for each in kinds if "Unknown" not in each)
    if "const" in schema:
        return f"Literal[{json.dumps(schema['const'])}]".replace("[true]", "[True]")
    if values := schema.get("enum") or schema.get("x-extensible-enum"):
        return f"Literal{json.dumps(values)}"
    if schema.get("type") == "array":
        return f"list[{_type(schema['items'], prefix)}]"
    if schema.get("type") == "object":
        values = schema.get("additionalProperties")
        return f"dict[str, {_type(values, prefix) if isinstance(values, dict) else 'Any'}]"
    return _PLAIN.get(schema.get("type", ""), "Any")


def _docstring(described: Json, indent: str) -> list[str]:
    text = " ".join(described.get("description", "").split())
    return [f'{indent}""{json.dumps(text, ensure_ascii=False)}""'] if text else []
