"""The slim install: each extra has all that its part imports."""

import re
import subprocess
import sys
import tomllib
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support.template import ROOT

SLIM, FULL = (
    tomllib.loads((ROOT / each / "pyproject.toml").read_text())["project"] for each in ("slim", ".")
)
EXPORT = ROOT / "tests/fixtures/export-v3.jsonl"
VERIFY = "from pokerdice_cli.verify import main; main()"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slim")
    [wheel] = WheelBuilder(str(ROOT / "slim")).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as files:
        files.extractall(folder)
    return folder


def run(installed, extra, program, *arguments):
    """With the wheel's code, and no library of the full install that the extra lacks."""
    everything = {*FULL["dependencies"], *FULL["optional-dependencies"]["local"]}
    lacking = everything - {*SLIM["dependencies"], *SLIM["optional-dependencies"][extra]}
    modules = [re.split("[<=>]", each)[0].removesuffix("-py").replace("-", "_") for each in lacking]
    # joserfc brings this one.
    modules = [each for each in modules if (extra, each) != ("verify", "cryptography")]
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules}))"
    command = [sys.executable, "-c", f"{hide}\n{program}", *arguments]
    return subprocess.run(command, cwd=installed, capture_output=True, text=True)


def test_it_asks_for_the_same_versions_as_the_full_install():
    wanted = {*SLIM["dependencies"]}.union(*SLIM["optional-dependencies"].values())
    assert wanted < set(FULL["dependencies"])


def test_the_client_needs_only_its_extra(installed):
    program = "import pokerdice_client as c; c.Service('http://127.0.0.1:1'); print(c.__file__)"
    assert run(installed, "client", program).stdout.startswith(str(installed))


def test_an_export_is_verified_with_only_that_extra(installed):
    done = run(installed, "verify", VERIFY, EXPORT)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Signed by the key" in done.stdout


def test_the_verifier_names_its_extra_if_that_is_missing(installed):
    done = run(installed, "client", VERIFY, EXPORT)
    assert (done.returncode, "its [verify] extra" in done.stderr) == (2, True)
