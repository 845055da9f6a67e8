"""Schemathesis finds no 5xx and no answer outside the spec."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.positions import ACE_AND_OUT, GOING_OUT, THREE_HANDS, finish_nertz, go_out

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


def test_generated_requests_get_answers_that_the_spec_describes(north, east, south, tmp_path):
    ended = [north.started("nertz", east, position=ACE_AND_OUT)]
    finish_nertz(north, ended[0])
    ended.append(north.started("rummy", east, position=GOING_OUT, options={"rounds": 1}))
    go_out(north, ended[1])
    live = [
        north.make_table("nertz"),
        north.started("nertz", east),
        north.started("rummy", east, south, position=THREE_HANDS),
    ]
    # A live game's stream, or a player's, would never end, and a long poll would only wait.
    (tmp_path / "schemathesis.toml").write_text(f"""
[dictionaries.games]
values = {json.dumps([path.rpartition("/")[2] for path in ended + live])}

[parameters]
"path.id" = {{ dictionary = "games", probability = 0.9 }}
"query.wait" = 0

[[operations]]
include-path = "/v1/players/me/stream"
enabled = false

[[operations]]
include-path-regex = "^/v1/games/.*/(stream|spectate)$"
parameters = {{ "path.id" = "{ended[0].rpartition("/")[2]}", "query.with" = "" }}
""")
    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{north.base}/openapi.yaml"),
            *("--header", f"Authorization: Bearer {north.token}", "--checks", ",".join(CHECKS)),
            *("--phases", "examples,coverage,fuzzing", "--max-examples", "25", "--seed", "1"),
            *("--generation-database", "none", "--no-color", "--suppress-health-check", "all"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=400,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
