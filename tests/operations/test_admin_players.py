"""The operator deals with a nuisance, and helps a player who has lost their phone."""

import uuid

import pytest

from tests.support.client import Client, id_of
from tests.support.commands import Operator


@pytest.fixture
def operator(redis_server):
    return Operator("--redis-url", redis_server.url)


def test_a_nuisance_is_found_by_an_old_name_suspended_and_erased(operator, nobody, north):
    name = f"Pest {uuid.uuid4().hex[:8]}"
    pest = nobody.player(name)
    game = north.started("nertz", pest)
    assert pest.send("PATCH", "/v1/players/me", {"name": "Angel"}).ok
    [found] = operator.ask("players", "--name", name.upper())["players"]
    assert (found["id"], found["name"], found["other_names"]) == (pest.id, "Angel", [name])
    assert "players --name" in operator.run("admin", "suspend", name, status=2).stderr

    operator.run("admin", "suspend", pest.id, status=1)
    assert id_of(game) in operator.run("admin", "suspend", pest.id, typed="y\n").stdout
    assert pest.send("GET", "/v1/players/me").status_code in (401, 403)
    assert operator.ask("players", "--name", name, "--suspended")["total"] == 1
    operator.run("admin", "unsuspend", pest.id)
    assert pest.get("/v1/players/me")["id"] == pest.id
    assert operator.ask("players", "--name", name, "--suspended")["total"] == 0

    refusal = operator.run("admin", "erase", pest.id, "--yes", status=1).stderr
    assert id_of(game) in refusal
    assert "--close-games" in refusal
    operator.run("admin", "erase", pest.id, "--close-games", status=1, typed="n\n")
    assert north.get(game)["status"] == "playing"
    assert operator.ask("erase", pest.id, "--close-games", "--yes")["closed_games"] == [id_of(game)]
    pest.get("/v1/players/me", 401)
    operator.run("admin", "player", pest.id, status=1)
    acts = operator.ask("log", "--limit", 4)["log"]
    assert [act["action"] for act in acts] == ["close", "erase", "unsuspend", "suspend"]


def test_a_bot_account_is_made_where_nobody_can_sign_up(operator, nobody):
    assert "nertz" in operator.run("admin", "add-player", "X", "--plays", "whist", status=2).stderr
    made = operator.ask("add-player", "Counter", "--plays", "rummy")
    bot = Client(nobody.base, nobody.post("/v1/recoveries", {"code": made["code"]}, 201)["token"])
    assert bot.get("/v1/players/me")["account"] == "bot"
    assert operator.ask("player", made["id"])["plays"] == ["rummy"]


def test_a_recovery_code_signs_in_and_is_in_no_log(operator, nobody, north):
    first = operator.ask("recovery", north.id)["code"]
    assert "Replace" in operator.run("admin", "recovery", north.id, status=1).stderr
    assert nobody.post("/v1/recoveries", {"code": first}, 201)["id"] == north.id
    shown = operator.run("admin", "log").stdout + operator.run("admin", "player", north.id).stdout
    assert north.id in shown
    assert first not in shown


def test_the_operator_makes_an_account(operator, nobody):
    assert "control" in operator.run("admin", "add-player", "a\x1bb", status=2).stderr
    made = operator.ask("add-player", " Guest ")
    assert nobody.post("/v1/recoveries", {"code": made["code"]}, 201)["name"] == "Guest"


def test_a_club_stands_in_the_way_until_it_is_handed_over(operator, north, east):
    club = north.post("/v1/clubs", {"name": "Tuesdays"}, 201)
    path = f"/v1/clubs/{club['id']}"
    assert east.send("POST", f"{path}/members", {"invite": club["invite"]}).ok
    game = north.started("nertz", east, club=club["id"])
    assert club["id"] in operator.run("admin", "player", east.id).stdout
    assert operator.ask("games", "--club", club["id"])["total"] == 1

    refusal = operator.run("admin", "erase", north.id, "--close-games", "--yes", status=1).stderr
    assert "Tuesdays" in refusal
    assert "--hand-over-clubs" in refusal
    assert north.get(game)["status"] == "playing"
    operator.run("admin", "erase", north.id, "--close-games", "--hand-over-clubs", "--yes")
    assert east.get(path)["owner"] == east.id
    [line] = operator.run("export", "--club", club["id"]).stdout.splitlines()
    assert id_of(game) in line
