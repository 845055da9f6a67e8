"""A result counts once, outlives its game, and can be rebuilt."""

import json
import shutil
from pathlib import Path

import pytest

from service.app.catalog.retention import Retention
from service.app.results.result import result_of
from service.store import keys
from service.store.database import Unavailable
from service.table.times import DAY
from tests.fixtures.scenes import Stage
from tests.support.commands import Operator
from tests.support.processes import RedisServer, cardtable
from tests.support.results import result

NOTHING = {"played": 0, "won": 0, "left": 0}
RELEASED = Path(__file__).parents[1] / "fixtures/format-1"


def wins(count):
    return {"played": count, "won": count, "left": 0}


def played(club, game="nertz"):
    return {each["name"]: each["played"] for each in club.standings(game)}


def delete_ended_games(club):
    club.now += 2 * DAY
    retention = Retention(club.service.store, club.service.reader, lambda: club.now, 1)
    for expired in retention.expired(10):
        retention.delete(expired)


def test_a_result_counts_once_even_if_its_game_is_deleted_first(club):
    view = club.finish_a_game()
    task = result_of(club.table(view["id"]))
    delete_ended_games(club)
    assert club.ask(None, "GET", f"/v1/games/{view['id']}").status_code == 404
    club.carry_out_what_is_owed()
    club.service.outbox.owe(task)
    club.carry_out_what_is_owed()

    assert club.get(None, f"/v1/players/{club.east['id']}") == {
        "id": club.east["id"],
        "name": "East",
        "account": "person",
        "plays": [],
        "record": {"nertz": wins(1), "rummy": NOTHING},
    }
    score = view["seats"][0]["total"]
    assert club.standings("nertz") == [
        {"player": each["id"], "name": each["name"], **wins(1), "mean_score": score}
        for each in (club.east, club.north)
    ]
    assert club.standings("rummy") == []


@pytest.mark.parametrize("step", ["add_each", "tail"])
def test_a_result_that_was_stored_in_part_is_completed(club, monkeypatch, step):
    def away(*_):
        raise Unavailable("the club's server is away")

    club.finish_a_game()
    with monkeypatch.context() as patch:
        patch.setattr(club.service.store.club_results, step, away)
        club.carry_out_what_is_owed()
    assert club.service.store.outboxes.size() == 1
    club.now += 2000
    club.carry_out_what_is_owed()
    assert (club.record(club.north), played(club)) == (wins(1), {"North": 1, "East": 1})
    assert club.service.store.outboxes.size() == 0


def test_nothing_brings_an_erased_account_back(club):
    club.finish_a_game()
    club.carry_out_what_is_owed()
    club.finish_a_game()
    assert club.ask(club.east, "DELETE", "/v1/players/me").status_code == 204
    club.carry_out_what_is_owed()
    assert club.service.results.rebuild().added == 0
    assert club.keys_naming(club.east["id"]) == []
    assert played(club) == {"North": 2}
    assert club.ask(None, "GET", f"/v1/players/{club.east['id']}").json["code"] == "no_such_player"


def test_a_rematch_holds_no_seat_for_an_erased_account(club):
    game = club.finish_a_game()["id"]
    assert club.ask(club.east, "DELETE", "/v1/players/me").status_code == 204
    lobby = club.post(club.north, f"/v1/games/{game}/rematch")["id"]
    assert [seat.name for seat in club.table(lobby).setup.opened.held_seats] == ["North"]


@pytest.mark.parametrize(("minutes", "stays"), [(59, True), (60, False)])
def test_a_former_member_cannot_go_back_to_old_games_for_club_tables(club, minutes, stays):
    game = club.finish_a_game()["id"]
    club.ask(club.north, "DELETE", f"{club.path}/members/{club.east['id']}")
    club.now = club.table(game).at + minutes * 60_000
    lobby = club.post(club.east, f"/v1/games/{game}/rematch")["id"]
    assert club.table(lobby).setup.opened.club == (club.id if stays else None)


def test_nothing_brings_a_deleted_clubs_results_back(club):
    club.finish_a_game()
    club.carry_out_what_is_owed()
    club.finish_a_game()
    assert club.ask(club.north, "DELETE", club.path).status_code == 204
    club.carry_out_what_is_owed()
    club.service.results.rebuild()
    assert [key for key in club.keys_naming(club.id) if "club-" in str(key)] == []
    assert club.record(club.north) == wins(2)


def test_a_rebuild_adds_what_is_missing_mends_totals_and_drops_nothing(club):
    north, redis = club.north["id"], club.redis.client
    club.finish_a_game()
    club.carry_out_what_is_owed()
    delete_ended_games(club)
    club.service.results.count([result(club.id, n, (north, "lost", 5)) for n in range(20)])
    club.finish_a_game()
    damaged = club.finish_a_game()["id"]
    redis.delete(*redis.keys("*:outbox"))
    redis.xdel(keys.log(damaged), 2)
    redis.hset(keys.record(north), "nertz won", 7)
    redis.zadd(keys.club_totals(club.id, "rummy"), {f'{99:013}-x {{"{north}":[1,1,1,1]}}': 0})

    done = cardtable("admin", "rebuild", "--json", "--redis-url", club.redis.url)

    assert json.loads(done.stdout) == {
        "games": 2,
        "results": 1,
        "added": 1,
        "unreadable": [damaged],
    }
    assert (done.returncode, damaged in done.stderr) == (1, True)
    assert (club.record(club.north), played(club)) == (wins(2), {"North": 2, "East": 2})
    assert played(club, "rummy") == {"North": 20}


def test_a_game_that_comes_back_as_an_import_does_not_count(club, tmp_path):
    game, file = f"/v1/games/{club.finish_a_game()['id']}", tmp_path / "game.json"
    file.write_bytes(club.ask(None, "GET", f"{game}/export").data)
    delete_ended_games(club)
    club.redis.client.delete(*club.redis.client.keys("*:outbox"))
    Operator("--redis-url", club.redis.url).run("import", file)
    club.carry_out_what_is_owed()
    assert club.get(None, game)["status"] == "finished"
    assert club.service.results.rebuild().results == 0
    assert (club.record(club.north), played(club)) == (NOTHING, {})


@pytest.mark.parametrize("game", ["nertz", "rummy"])
def test_a_rebuild_adds_the_games_of_the_release(game, tmp_path):
    expected = json.loads((RELEASED / f"{game}.expected.json").read_text())
    shutil.copy(RELEASED / f"{game}.rdb", tmp_path / "dump.rdb")
    with RedisServer(tmp_path, "--appendonly", "no") as redis:
        stage, progress = Stage(redis.url), []
        first = stage.service.results.rebuild(lambda *figures: progress.append(figures))
        assert (first.added, stage.service.results.rebuild().added) == (1, 0)
        assert progress[-1] == (first.games, first.games)
        winners = stage.get(None, expected["games"]["finished"])["winners"]
        records = [stage.get(None, f"/v1/players/{p['id']}")["record"] for p in expected["players"]]
    assert [record[game] for record in records] == [
        {"played": 1, "won": int(0 in winners), "left": 0},
        {"played": 1, "won": int(1 in winners), "left": 0},
        NOTHING,
    ]
