"""The twin games of test_secrets.py, as a real server's socket tells of them."""

import json
import time

import pytest

from service.games.registry import GAMES
from tests.proof.twins import RECIPES, any_rules, twins
from tests.proof.witness import Witness
from tests.support import processes
from tests.support.client import Client
from tests.support.sockets import Socket


@pytest.fixture(scope="module")
def quiet(tmp_path_factory):
    """A Redis and an API, with no worker."""
    with (
        processes.RedisServer(tmp_path_factory.mktemp("twins"), "--appendonly", "no") as redis,
        processes.api(redis.url) as api,
    ):
        yield redis, api.url


def listen(witness, url, game):
    view, ticket = witness.ask("get_game"), None
    if witness.audience == "broadcast":
        ticket = witness.ask("create_ticket", {"broadcast": True}, witness.players[0])["ticket"]
        view = witness.end_vote()
    refused = [
        move
        for move in RECIPES[game].guesses
        if "code" in witness.ask("make_move", move, dry_run="true")
    ]
    with Socket(Client(url, witness.me["token"])) as sock:
        sock.ask("follow", witness.id, ticket=ticket)
        told = [sock.pushed("reset")]
        sock.ask("follow", witness.id, ticket=ticket, after=0, views=True, text=True)
        told += [sock.pushed("frame") for _ in range(view["seq"])]
        told += [sock.answer(sock.send("move", witness.id, move=move)) for move in refused]
    witness.told += [("socket", 200, json.dumps(each, separators=(",", ":"))) for each in told]


@pytest.mark.parametrize("audience", [0, 1, "public", "broadcast"])
@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_change_nothing_that_a_socket_is_told(quiet, game, audience):
    redis, url = quiet
    options, began = any_rules(game, f"socket{audience}"), int(time.time() * 1000) - 50_000
    # The server's clock runs on, and a stock that it rotated would turn up a card.
    options |= {"stuck_seconds": None} if game == "nertz" else {}
    *positions, script = twins(game, audience, f"socket{audience}", options)
    found = []
    for position in positions:
        witness = Witness(redis, audience)
        witness.node.now = began
        witness.play(game, position, script, options)
        listen(witness, url, game)
        found.append(witness.testimony())
    assert sum(name == "socket" for name, _, _ in found[0]) > len(script)
    assert found[0] == found[1]
