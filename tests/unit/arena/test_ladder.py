import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import PATIENCE, environment
from tests.unit.arena.running import arena, with_bot
from workers.arena import contest, intervals, ladder, report
from workers.arena.cores import usable_cores
from workers.arena.match import Outcome

WON, LOST = Outcome((1, 0), (10, 0)), Outcome((0, 1), (0, 10))
QUICK = '--ladder --games 2 --options {"rounds":1}'


@pytest.fixture
def cores(monkeypatch):
    return lambda count: monkeypatch.setattr(contest, "usable_cores", lambda: count)


def test_bots_are_ranked_by_all_their_games_and_a_deal_is_one_sample():
    outcomes = {
        (0, 1): [LOST, LOST, WON, LOST],
        (0, 2): [LOST, LOST, LOST, WON],
        (1, 2): [WON, LOST, LOST, WON],
    }
    rungs = ladder.ranked(["a", "b", "c"], outcomes)
    assert [(rung.rank, rung.level) for rung in rungs] == [(1, "b"), (1, "c"), (3, "a")]
    assert rungs[2].win_share_interval == intervals.of_share([0, 0.5], games=8)
    assert [line.split() for line in report.ladder_text(rungs).splitlines()[-3:]] == [
        ["1.", "b", "-", "50.0%", "75.0%"],
        ["1.", "c", "50.0%", "-", "75.0%"],
        ["3.", "a", "25.0%", "25.0%", "-"],
    ]


def test_the_cores_change_nothing_even_for_a_bot_with_chance_and_memory(cores):
    Path("service.py").write_text("raise SystemExit('this must not hide the arena')")
    source = """
import itertools, random
calls = itertools.count()
def choose(view):
    moves = view["legal_moves"]
    return moves[(next(calls) + random.randrange(9)) % len(moves) * (view["seq"] < 40)]
"""
    found = []
    for count in (1, 2):
        cores(count)
        result = with_bot(source, f"rummy easy mine:choose normal {QUICK} --json --save {count}")
        assert result.exit_code == 0, result.stderr
        files = {path.name: path.read_bytes() for path in Path(str(count)).iterdir()}
        found.append((result.stdout, files))
    assert found[0] == found[1]
    result = json.loads(result.stdout)
    assert result["games"] == len(files) == 6
    assert {
        rung["level"]: [each["level"] for each in rung["against"]] for rung in result["ladder"]
    } == {
        "easy": ["mine:choose", "normal"],
        "mine:choose": ["easy", "normal"],
        "normal": ["easy", "mine:choose"],
    }


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("1 / 0", ("mine:choose raised Zero", "in game 1 of easy against mine:choose,", "line 2")),
        ("os._exit(7)", ("that played game 1 of easy against mine:choose exited with status 7.",)),
    ],
)
def test_a_fault_or_a_crash_is_reported_with_its_game(cores, body, told):
    cores(1)
    result = with_bot(
        f"import os\nchoose = lambda view: {body}", f"rummy easy normal mine:choose {QUICK}"
    )
    assert (result.exit_code, result.stdout) == (1, "")
    assert all(each in result.stderr for each in told), result.stderr
    assert not multiprocessing.active_children()


def test_ctrl_c_stops_a_bot_that_hangs():
    Path("mine.py").write_text("import time\ndef choose(view):\n print('in')\n time.sleep(600)")
    command = [Path(sys.executable).with_name("cardtable"), "arena", "nertz", "--ladder"]
    with subprocess.Popen(
        [*command, "mine:choose", "easy", "easy", "--games", "2"],
        env=environment(),
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        assert process.stderr.readline().startswith("in")
        os.killpg(process.pid, signal.SIGINT)
        # The pipe closes only when every child has gone too.
        _, rest = process.communicate(timeout=PATIENCE)
    assert (process.returncode, rest.replace("in", "").strip()) == (1, "Aborted!")


def test_a_plain_match_takes_more_processes_only_with_no_function_and_for_the_same_result(
    cores, monkeypatch
):
    monkeypatch.setattr(contest, "_GAMES_WORTH_A_PROCESS", 1)
    words = 'rummy easy %s --games 2 --json --options {"rounds":1}'
    cores(1)
    alone = arena(words % "normal").stdout
    cores(2)
    assert arena(words % "normal").stdout == alone != ""
    source = "import os\nchoose = lambda view: print(os.getpid()) or view['legal_moves'][0]"
    assert set(with_bot(source, words % "mine:choose").stderr.split()) == {str(os.getpid())}


@pytest.mark.parametrize(
    ("group", "files", "expected"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "1600000 100000"}, 8),
        ("1:cpu:/outside", {"cpu/cpu.cfs_quota_us": "50", "cpu/cpu.cfs_period_us": "100"}, 1),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, 8),
    ],
)
def test_cores_are_limited_by_affinity_and_quota(tmp_path, monkeypatch, group, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": group}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert usable_cores(tmp_path) == expected
