"""The commands and requests that the README and docs/ show are run, or at least parsed."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from service.api import body
from service.api.schemas.derived import read_move
from service.app.access import limits
from service.app.access.players import MOST_TOKENS
from service.app.access.quota import DAILY_QUOTA
from service.app.catalog.rules import RULES
from service.app.clubs.club import MOST_MEMBERS
from service.app.clubs.roster import MOST_CLUBS
from service.app.coaching import reviews
from service.cli.main import main
from service.games.registry import GAMES
from service.store import notices
from service.table.invitations import MOST_INVITATIONS
from service.table.times import DAY
from tests.support.processes import environment
from workers.coach.reviewing import MOST_REMARKS_A_SEAT

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def each_page(wanted):
    pages = [page for page in PAGES if wanted(page)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def curl_sessions(page):
    return [block for block in blocks(page, "sh") if block.startswith("URL=")]


@each_page(curl_sessions)
def test_a_curl_session_works_as_typed(page, server, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for session in curl_sessions(page):
        script = session.replace("http://127.0.0.1:8000", server.url)
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            cwd=tmp_path,
            env=environment(PATH=path, no_proxy="127.0.0.1"),
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert (done.returncode, done.stderr) == (0, "")


def commands(page, program):
    lines = [
        line for block in blocks(page, "sh") for line in block.replace("\\\n", " ").splitlines()
    ]
    lines += re.findall(r"`([^`\n]+)`", page.read_text())
    return [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith(f"{program} ")
    ]


@each_page(lambda page: commands(page, "cardtable"))
def test_every_command_and_flag_exists(page):
    for name, *words in commands(page, "cardtable"):
        command = main if name.startswith("-") else main.commands[name]
        if name == "admin" and words and not words[0].startswith("-"):
            command = command.commands[words[0]]
        if "|" in words:
            del words[words.index("|") :]
        known = {flag for parameter in command.params for flag in parameter.opts} | {"--help"}
        assert {word for word in (name, *words) if word.startswith("--")} <= known


@each_page(lambda page: commands(page, "make"))
def test_every_make_target_exists(page):
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert {words[0] for words in commands(page, "make")} <= set(targets)


def test_the_prepared_positions_make_tables(north):
    bodies = [json.loads(block) for block in blocks(ROOT / "docs" / "api.md", "json")]
    assert [north.post("/v1/games", each, 201)["prepared"] for each in bodies] == [True, True]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_rule_page_shows_every_move_and_option(game):
    house_rules = (ROOT / "docs" / "house-rules.md").read_text().split("\n## ")
    text = (ROOT / "docs" / f"{game.name}.md").read_text()
    text += "".join(part for part in house_rules if part.startswith(game.title))
    starts = [found.start() for found in re.finditer(r'\{"type"', text)]
    shown = [read_move(game, json.JSONDecoder().raw_decode(text, start)[0])[0] for start in starts]
    assert set(map(type, shown)) >= set(game.moves)
    assert all(f"`{option.name}`" in text for option in game.options)


@pytest.mark.parametrize(
    ("page", "row"),
    [
        ("tables", f"| Events in a round | {RULES.limits.events_a_round:,} |"),
        ("tables", f"| Events in a game | {RULES.limits.events_a_game:,} |"),
        ("tables", f"| Undo requests of a seat in a round | {RULES.limits.undos_a_round} |"),
        ("tables", f"| Live tables of one host | {RULES.limits.live_tables_a_host} |"),
        ("api", f"| Live tables of a host * | {RULES.limits.live_tables_a_host} |"),
        (
            "api",
            f"| {limits.STREAMS_A_PLAYER} a player, {limits.STREAMS_AN_ADDRESS:,} an address |",
        ),
        ("api", f"characters; {MOST_MEMBERS}; {MOST_CLUBS} |"),
        ("tables", f"ended ones included | {MOST_INVITATIONS} |"),
        ("api", f"| Tokens of a player | {MOST_TOKENS} |"),
        ("api", f"| {reviews.MOST_PENDING_A_PLAYER}; {reviews.MOST_PENDING} | 429; 503 |"),
        ("api", "| {} ms a second, in bursts of {:,};".format(*limits.HINT_MS_A_PLAYER)),
        ("api", "; {} ms a second, in bursts of {:,} |".format(*limits.HINT_MS_A_PROCESS)),
        ("review", f"keeps {MOST_REMARKS_A_SEAT} remarks"),
        ("api", f"| A body | {body.MOST_BYTES // 1024} KiB, nested {body.MOST_DEPTH} deep |"),
        ("api", f"an account stores * | {DAILY_QUOTA:,} a day |"),
        ("notices", f"latest {notices.MOST_KEPT:,} are kept, until {notices.KEPT_MS // DAY} days"),
        ("operations", f"idempotency keys | {DAILY_QUOTA:,} a day"),
    ],
)
def test_each_published_cap_is_that_of_the_code(page, row):
    assert row in (ROOT / "docs" / f"{page}.md").read_text()


@each_page(lambda page: "](" in page.read_text())
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
