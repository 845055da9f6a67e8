"""A game's shard comes back without its last writes. The bot's notices, on another, say nothing."""

import pytest

from tests.remote.in_process import client_of, invited, running, sits
from tests.support.client import id_of
from tests.support.positions import ACE_AND_OUT, BLOCKED, finish_nertz
from tests.support.processes import eventually
from workers.remote import runner, seat
from workers.remote.seat import Seat

FLIPPING = {"layouts": [BLOCKED | {"stock": ["KC", "KS", "KH"]}] * 2}


@pytest.fixture
def replica(redis_server, account):
    """Copies a game as it is now, and returns the failover to that copy."""
    redis = redis_server.client

    def copy(game):
        def names():
            return [*redis.keys(f"*{id_of(game)}*"), *redis.keys(f"*live:{account.id}")]

        copies = {name: redis.dump(name) for name in names()}

        def fail_over():
            with redis.pipeline() as together:
                together.delete(*names())
                for name, data in copies.items():
                    together.restore(name, 0, data, replace=True)
                together.execute()

        return fail_over

    return copy


@pytest.mark.parametrize("new_moves", [0, 1, 3], ids=["shorter", "as long", "longer"])
def test_a_function_that_knows_lost_events_starts_anew(
    north, account, function, replica, new_moves
):
    game = north.started("nertz", account, position=FLIPPING)
    fail_over = replica(game)
    north.move(game, "flip")
    function.choose = lambda _view: {"type": "flip"}
    client = client_of(account)
    playing = Seat(client, "f", account.id, account.get(game), say=print, spend=lambda *_: 0)
    playing._act()
    fail_over()
    for _ in range(new_moves):
        north.move(game, "flip")
    kept = account.events(game)
    playing._act()
    playing._act()
    client.close()
    assert len(function.started) == 2
    assert function.started[1].events == kept
    assert len(north.events(game)) == len(kept) + 1


def test_it_sits_down_again_if_its_seat_is_lost(north, account, function, replica, monkeypatch):
    monkeypatch.setattr(seat, "_WAIT_SECONDS", 0.1)
    game = north.make_table("rummy")
    north.post(f"{game}/invitations", {"player": account.id})
    fail_over = replica(game)
    with running(account, 1) as said:
        eventually(lambda: said)
        fail_over()
        eventually(lambda: len(said) == 3)
        assert "No longer seated" in said[1]
        assert sits(account, game)


def test_it_plays_on_if_the_games_end_is_lost(north, account, function, replica, monkeypatch):
    monkeypatch.setattr(runner, "_SEARCH_SECONDS", 0.1)
    game = north.make_table("nertz", position=ACE_AND_OUT)
    with running(account, 1) as said:
        invited(north, account, game)
        north.post(f"{game}/start")
        eventually(lambda: north.get(game)["waiting_for"] == [0])
        fail_over = replica(game)
        finish_nertz(north, game)
        eventually(lambda: "game_ended" in str(account.get("/v1/players/me/notices")))
        eventually(lambda: "Lost" in said[-1])
        fail_over()
        north.move(game, "play", card="AS", from_="nertz", to="foundation")
        eventually(lambda: north.get(game)["waiting_for"] == [0])
