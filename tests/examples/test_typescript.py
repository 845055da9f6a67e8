import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.examples.gateway import Gateway

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "typescript"


@pytest.mark.skipif(
    not (EXAMPLE / "node_modules").exists() and not os.environ.get("CI"),
    reason="the generated TypeScript client needs npm",
)
def test_a_client_generated_from_the_spec_compiles_strictly_and_plays_a_game(nobody, tmp_path):
    folder = tmp_path / "examples" / "typescript"
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("node_modules", "generated"))
    (folder / "node_modules").symlink_to(EXAMPLE / "node_modules")
    shutil.copy(ROOT / "openapi.yaml", tmp_path)

    subprocess.run(["npm", "run", "-s", "build"], cwd=folder, check=True, timeout=200)
    with Gateway(nobody.base, "/bots", [502, "cut"]) as gateway:
        play = ["npm", "start", "-s", "--", gateway.url]
        output = subprocess.check_output(play, cwd=folder, text=True, timeout=200)
    _, game_id, *totals = output.split()

    seats = nobody.get(f"/v1/games/{game_id}")["seats"]
    assert [int(total) for total in totals] == [seat["total"] for seat in seats]
    assert (gateway.faults, len(seats)) == ([], 3)
