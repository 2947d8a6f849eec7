"""A new process, from the built layer to its first roll answered, beside boto3 from that layer."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

import build_layer
from benchmarks.requests import match_after, move_event
from pokerdice_cli.local.deploy import load_template, project_root

RUNS = 21
# Half of the usual match has been played when the function is first called.
EVENTS_BEFORE = 30

_ROLL = """
import json, sys
from handler import handler
assert handler(json.loads(sys.argv[1]), None)["statusCode"] == 200
"""
# The same three calls, on the same match.
_FLOOR = """
import os, sys, boto3
table, client = os.environ["LOG_TABLE"], boto3.client("dynamodb")
stream = sys.argv[1]
keys = [{"pk": {"S": pk}, "sk": {"S": "profile"}} for pk in ("service", stream)]
client.batch_get_item(RequestItems={os.environ["PLAYERS_TABLE"]: {"Keys": keys}})
*_, last = client.query(
    TableName=table, KeyConditionExpression="#s = :s", ConsistentRead=True,
    ExpressionAttributeNames={"#s": "stream"}, ExpressionAttributeValues={":s": {"S": stream}},
)["Items"]
client.put_item(TableName=table, Item=last | {"stream": {"S": "floor" + stream}})
"""
# Lambda does not end a process after an answer, so neither side is charged for its exit.
_DONE = """
import os
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0], flush=True)
os._exit(0)
"""


def measure(folder: Path) -> dict[str, float]:
    python = build_layer.require_python()
    layer, function = folder / "layer", folder / "function"
    build_layer.build(python, layer, "requirements.txt", "pokerdice")
    shutil.copytree(
        project_root() / "functions/matches", function, ignore=shutil.ignore_patterns("__pycache__")
    )

    variables = load_template()["Globals"]["Function"]["Environment"]["Variables"]
    settings = {name: value for name, value in variables.items() if isinstance(value, str)}

    def run(script: str, argument: str) -> tuple[float, int]:
        # No site-packages, and no writing of bytecode: as on Lambda.
        command = [python, "-S", "-B", "-c", script + _DONE, argument]
        environment = os.environ | settings | {"PYTHONPATH": str(layer)}
        started = time.perf_counter()
        printed = subprocess.check_output(command, cwd=function, env=environment)
        return time.perf_counter() - started, int(printed.split()[-1])

    ours, theirs = [], []
    for _ in range(RUNS):
        match = match_after(EVENTS_BEFORE)
        theirs.append(run(_FLOOR, match.id))
        ours.append(run(_ROLL, json.dumps(move_event(match, "roll"))))
    cold, least = (median(seconds for seconds, _ in side) for side in (ours, theirs))
    return {
        "cold_start_ratio": median(a / b for (a, _), (b, _) in zip(ours, theirs, strict=True)),
        "cold_start_ms": cold * 1000,
        "boto3_start_ms": least * 1000,
        "peak_memory_mb": max(kilobytes for _, kilobytes in ours) / 1024,
        "layer_mb": sum(path.stat().st_size for path in layer.rglob("*") if path.is_file()) / 2**20,
    }
