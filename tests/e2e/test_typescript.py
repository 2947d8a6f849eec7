import shutil
import subprocess

from tests.needs import need
from tests.template import ROOT


def test_a_generated_client_compiles_and_plays(stack, guests, tmp_path):
    need(shutil.which("npm"), "Node, for the TypeScript compiler")
    shutil.copytree(ROOT / "tests/typescript", tmp_path, dirs_exist_ok=True)
    (tmp_path / "openapi.json").write_bytes(guests(1)[0].send("GET", "/openapi.json").content)

    def run(command):
        done = subprocess.run(
            command.split(), cwd=tmp_path, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("npm install --no-audit --no-fund --ignore-scripts")
    run("npx openapi-typescript openapi.json --default-non-nullable=false -o api.ts")
    run("npx tsc --strict --target es2022 --module nodenext client.ts")
    assert run(f"node client.js {stack.api_url}") == "typed 5\n"
