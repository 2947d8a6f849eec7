"""Counts what DynamoDB would bill, as a proxy between the functions and the emulator."""

import base64
import json
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import httpx

from pokerdice_cli.local.emulator import HOST
from pokerdice_cli.local.stack import LocalStack

Item = dict[str, dict[str, Any]]


def scan(stack: LocalStack, table: str) -> list[Item]:
    pages = stack.emulator.client("dynamodb").get_paginator("scan")
    return list(pages.paginate(TableName=stack.deployment.resources[table]).search("Items"))


def size_of(item: Item) -> int:
    """By DynamoDB's rules: names and text in UTF-8, and a byte for two digits and one more."""

    def size(kind: str, value: Any) -> int:
        if kind == "S":
            return len(value.encode())
        if kind == "B":
            return len(value if isinstance(value, bytes) else base64.b64decode(value))
        return math.ceil(len(value) / 2) + 1 if kind == "N" else 1

    return sum(len(name) + size(*next(iter(typed.items()))) for name, typed in item.items())


class Meter:
    def __init__(self) -> None:
        self.units = {"read_units": 0.0, "write_units": 0.0}
        self._stored: dict[str, Item] = {}
        self._lock = threading.Lock()

    def count(self, operation: str, request: Any, answer: Any, landed: bool) -> None:
        with self._lock:
            match operation:
                case "GetItem":
                    self._read([answer.get("Item", {})])
                case "Query":
                    self._read(answer["Items"], 1 if request.get("ConsistentRead") else 0.5)
                case "BatchGetItem":
                    for table in request["RequestItems"].values():
                        self.units["read_units"] += len(table["Keys"])
                case "TransactWriteItems":
                    for step in request["TransactItems"]:
                        self._write(*step.values(), landed=landed and "Put" in step, times=2)
                case "PutItem" | "DeleteItem":
                    self._write(request, landed=landed)
                case "UpdateItem":
                    self._write(
                        request | {"Item": request["ExpressionAttributeValues"]}, landed=False
                    )
                case _:
                    raise ValueError(f"The meter has no price for {operation}")

    def _read(self, items: list[Item], price: float = 1) -> None:
        self.units["read_units"] += price * max(math.ceil(sum(map(size_of, items)) / 4096), 1)

    def _write(self, request: Any, *, landed: bool, times: int = 1) -> None:
        """A write that fails its condition is billed too, but not for the index."""
        new = request.get("Item", {})
        units = max(math.ceil(size_of(new) / 1024), 1)
        self.units["write_units"] += times * units
        if not landed:
            return
        key = json.dumps([(new or request["Key"]).get(name) for name in ("pk", "sk")])
        old, self._stored[key] = self._stored.get(key, {}), new
        places = {(i["listing"]["S"], i["position"]["S"]) for i in (old, new) if "listing" in i}
        self.units["write_units"] += len(places) * units * (old != new)


@contextmanager
def metered(stack: LocalStack) -> Iterator[Meter]:
    meter, emulator = Meter(), httpx.Client(base_url=stack.emulator.endpoint, trust_env=False)

    class Proxy(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            answer = emulator.post("/", content=body, headers=dict(self.headers))
            operation = self.headers["X-Amz-Target"].rpartition(".")[2]
            meter.count(operation, json.loads(body), answer.json(), answer.is_success)
            self.send_response_only(answer.status_code)
            self.send_header("Content-Length", str(len(answer.content)))
            self.end_headers()
            self.wfile.write(answer.content)

    with ThreadingHTTPServer((HOST, 0), Proxy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        functions = stack.emulator.client("lambda")
        proxy = {"AWS_ENDPOINT_URL_DYNAMODB": f"http://{HOST}:{server.server_port}"}
        for function in functions.list_functions()["Functions"]:
            functions.update_function_configuration(
                FunctionName=function["FunctionName"],
                Environment={"Variables": function["Environment"]["Variables"] | proxy},
            )
        try:
            yield meter
        finally:
            server.shutdown()
