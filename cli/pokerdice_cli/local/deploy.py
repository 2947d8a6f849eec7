"""Does what `sam deploy` does, without the SAM CLI: zip, upload, create the stack."""

import hashlib
import io
import json
import time
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from samtranslator.yaml_helper import yaml_parse

import pokerdice
from pokerdice_cli.failure import Failure
from pokerdice_cli.local.emulator import Emulator

_BUCKET = "pokerdice-code"


@dataclass(frozen=True)
class Deployment:
    """A stack's name, its outputs, and the physical id of each of its resources."""

    name: str
    parameters: Mapping[str, str]
    outputs: Mapping[str, str]
    resources: Mapping[str, str]


def project_root() -> Path:
    """Where template.yaml is: inside an installed wheel, or else at the top of the checkout."""
    package = Path(__file__).parents[1]
    bundled = package / "project"
    return bundled if (bundled / "template.yaml").exists() else package.parents[1]


def load_template() -> Any:
    return yaml_parse((project_root() / "template.yaml").read_text(encoding="utf-8"))


def deploy(emulator: Emulator, name: str, parameters: Mapping[str, str]) -> Deployment:
    s3 = emulator.client("s3")
    s3.create_bucket(Bucket=_BUCKET)

    def upload(data: bytes) -> str:
        key = hashlib.sha256(data).hexdigest()
        s3.put_object(Bucket=_BUCKET, Key=key, Body=data)
        return f"s3://{_BUCKET}/{key}"

    template, root = load_template(), project_root()
    for resource in template["Resources"].values():
        properties = resource.get("Properties", {})
        if path := properties.get("CodeUri"):
            properties["CodeUri"] = upload(_zip(root / path))
        elif path := properties.get("DefinitionUri"):
            properties["DefinitionUri"] = upload((root / path).read_bytes())
        elif "ContentUri" in properties:
            # The workers run in this environment, and take the libraries from it.
            package = Path(pokerdice.__file__).parent
            properties["ContentUri"] = upload(_zip(package, under="python/pokerdice"))
    emulator.client("cloudformation").create_stack(
        StackName=name,
        TemplateBody=json.dumps(template),
        Parameters=[{"ParameterKey": k, "ParameterValue": v} for k, v in parameters.items()],
        Capabilities=["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"],
    )
    return describe(emulator, name)


def describe(emulator: Emulator, name: str) -> Deployment:
    """Waits until the stack is complete."""
    cloudformation = emulator.client("cloudformation")
    while True:
        [stack] = cloudformation.describe_stacks(StackName=name)["Stacks"]
        if not stack["StackStatus"].endswith("IN_PROGRESS"):
            break
        time.sleep(0.05)
    if stack["StackStatus"] not in ("CREATE_COMPLETE", "UPDATE_COMPLETE"):
        events = cloudformation.describe_stack_events(StackName=name)["StackEvents"]
        failed = [event for event in events if event["ResourceStatus"].endswith("FAILED")]
        causes = (f"{e['LogicalResourceId']}: {e.get('ResourceStatusReason')}" for e in failed)
        raise Failure("The template did not deploy.\n" + "\n".join(causes))
    pages = cloudformation.get_paginator("list_stack_resources").paginate(StackName=name)
    return Deployment(
        name=name,
        parameters={each["ParameterKey"]: each["ParameterValue"] for each in stack["Parameters"]},
        outputs={output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]},
        resources={
            resource["LogicalResourceId"]: resource["PhysicalResourceId"]
            for resource in pages.search("StackResourceSummaries")
        },
    )


def _zip(folder: Path, under: str = "") -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                name = Path(under, path.relative_to(folder)).as_posix()
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
    return buffer.getvalue()
