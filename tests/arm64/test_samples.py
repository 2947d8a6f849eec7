"""Runs each sample event in its built function, on an aarch64 Python under qemu."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from boto3.dynamodb.types import TypeSerializer

from pokerdice_cli.local.emulator import loopback_environment
from pokerdice_cli.local.stack import local_stack
from tests.support.samples import rows_for_the_samples_tokens
from tests.support.template import FUNCTIONS, ROOT, TEMPLATE

BUILD, PREFIX = ROOT / ".aws-sam/build", Path(os.environ["ARM64_PREFIX"]).resolve()
NAMES = {each["CodeUri"].removeprefix("functions/"): name for name, each in FUNCTIONS.items()}
# In an order that tells a story. The secret is all zeros, so the lot falls on the sample's player.
STORY = "web players auth tournaments organising matches join relay conductor roll hold settle"
SAMPLES = [*STORY.split(), "signatures", "sockets", "notifier", "sweeper", "budget"]
# The native libraries that no sample reaches.
LAZY = {
    "CryptoLayer": "http_ece, py_vapid, joserfc",
    "ReconcileLayer": "rustworkx, openskill.models",
}
CALL = """
import json, os, platform, sys, types
assert (platform.machine(), sys.version_info[:2]) == ("aarch64", (3, 13))
import handler
if runtime := sys.modules.get("pokerdice.aws.runtime"):
    runtime.backend.entropy = lambda size: bytes(32) if size == 32 else os.urandom(size)
context = types.SimpleNamespace(aws_request_id="x", get_remaining_time_in_millis=lambda: 60_000)
print(json.dumps(handler.handler(json.load(sys.stdin), context)))
"""


@pytest.fixture(scope="module")
def stack():
    with local_stack(sweeper=False) as running:
        running.deployment.switch_readers("RelaySource", "NotifierSource", on=False)
        for row in rows_for_the_samples_tokens():
            running.emulator.client("dynamodb").put_item(
                TableName=running.deployment.resources["ViewsTable"],
                Item={name: TypeSerializer().serialize(value) for name, value in row.items()},
            )
        yield running


@pytest.fixture(scope="module", autouse=True)
def built(stack):
    environment = loopback_environment(stack.emulator.endpoint)
    subprocess.run([ROOT / ".venv/sam/bin/sam", "build"], cwd=ROOT, env=environment, check=True)


def test_every_sample_is_run():
    assert set(SAMPLES) == {path.stem for path in ROOT.glob("events/*.json")}


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_sample_runs(stack, sample):
    name = NAMES.get(sample, "MatchesFunction")
    layers = [*TEMPLATE["Globals"]["Function"]["Layers"], *FUNCTIONS[name].get("Layers", [])]
    deployed = stack.emulator.client("lambda").get_function_configuration(
        FunctionName=stack.deployment.resources[name]
    )
    path = [BUILD / name, *(BUILD / each["Ref"] / "python" for each in layers)]
    imports = "".join(f"import {LAZY[each['Ref']]}\n" for each in layers if each["Ref"] in LAZY)
    done = subprocess.run(
        [
            *("qemu-aarch64-static", "-L", PREFIX / "aarch64-conda-linux-gnu/sysroot"),
            *(PREFIX / "bin/python3.13", "-S", "-P", "-c", imports + CALL),
        ],
        input=(ROOT / f"events/{sample}.json").read_text(),
        env=loopback_environment(stack.emulator.endpoint)
        | deployed["Environment"]["Variables"]
        | {"PYTHONPATH": os.pathsep.join(map(str, path))},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert '"level":"ERROR"' not in done.stdout
    assert (json.loads(done.stdout.splitlines()[-1]) or {}).get("statusCode", 200) < 300
