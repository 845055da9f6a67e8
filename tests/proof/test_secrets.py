"""Two games that differ only in hidden cards and seeds give an audience the same bytes."""

import dataclasses

import pytest

from service.games.cards import DECK
from service.games.game import Sight
from service.games.registry import GAMES
from service.games.rummy import view as rummy_view
from service.table import opening
from tests.proof.twins import RECIPES, any_rules, twins
from tests.proof.witness import ROUTES, Witness
from tests.support import processes

READS_NO_GAME = {
    *("create_player", "get_me", "create_token", "list_tokens", "revoke_token"),
    *("rename_me", "get_sign_up", "create_recovery_code", "recover_player", "erase_me"),
    *("create_club", "update_club", "remove_member", "delete_club"),
    *("get_rules", "get_health", "get_readiness", "get_metrics"),
}


@pytest.fixture(scope="module")
def quiet_redis(tmp_path_factory):
    """No worker runs on it, so nothing happens but what a test does."""
    with processes.RedisServer(tmp_path_factory.mktemp("secrets"), "--appendonly", "no") as server:
        yield server


def statements(redis, game, audience, positions, script, options=None):
    found = []
    for position in positions:
        witness = Witness(redis, audience)
        witness.play(game, position, script, options or RECIPES[game].options)
        witness.read_everything(game)
        assert witness.covered | READS_NO_GAME == ROUTES.keys(), "a route is not covered"
        found.append(witness.testimony())
    return found


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("audience", [0, 1, "public", "broadcast"])
@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_change_nothing_that_an_audience_is_told(quiet_redis, game, audience, seed):
    options = any_rules(game, f"{audience}{seed}") if seed else None
    *positions, script = twins(game, audience, f"{audience}{seed}", options)
    first, second = statements(quiet_redis, game, audience, positions, script, options)
    for one, other in zip(first, second, strict=True):
        assert one == other


@pytest.mark.parametrize("game", GAMES)
def test_a_token_that_only_reads_is_told_no_more_and_never_the_invite(quiet_redis, game):
    *positions, script = twins(game, 0, "read")
    found = []
    for position in positions:
        witness = Witness(quiet_redis, 0)
        witness.play(game, position, script, RECIPES[game].options)
        invite = witness.ask("get_game")["invite"]
        witness.narrow_to("read")
        witness.read_everything(game)
        told = str(witness.told)
        assert '"you":0' in told
        assert invite not in told
        assert '"invite":' not in told
        found.append(witness.testimony())
    assert found[0] == found[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_account_is_told_no_more_and_never_the_invite(quiet_redis, game):
    *positions, script = twins(game, 1, "bot")
    found = []
    for position in positions:
        witness = Witness(quiet_redis, 1, plays=[game])
        witness.play(game, position, script, RECIPES[game].options)
        invite = witness.ask("get_game", who=witness.players[0])["invite"]
        witness.read_everything(game)
        told = str(witness.told)
        assert '"you":1' in told
        assert f'"bots":[{{"id":"{witness.me["id"]}"' in told
        assert invite not in told
        found.append(witness.testimony())
    assert found[0] == found[1]


@pytest.mark.parametrize("game", GAMES)
def test_a_review_judges_a_seat_by_nothing_that_was_hidden_from_it(quiet_redis, game):
    remarks = []
    for seed in range(2):
        *positions, script = twins(game, 0, f"review{seed}")
        found = []
        for position in positions:
            witness = Witness(quiet_redis, 0)
            witness.play(game, position, script, RECIPES[game].options)
            found.append(witness.own_review())
        assert found[0] == found[1]
        remarks += found[0][1]
    assert remarks


def test_a_swap_tells_only_of_the_card_that_is_laid(quiet_redis):
    options = RECIPES["rummy"].options | {"preset": "liverpool"}
    *positions, script = twins("rummy", "public", "swap", options)
    first, second = statements(quiet_redis, "rummy", "public", positions, script, options)
    assert "swapped" in str(first)
    assert first == second


def test_a_broadcast_of_the_hosts_own_hand_tells_no_more_than_the_host_knows(quiet_redis):
    *positions, script = twins("rummy", 0, "own")
    options = RECIPES["rummy"].options | {"broadcast_hands": "own", "shuffle": "by_round"}
    first, second = statements(quiet_redis, "rummy", "broadcast", positions, script, options)
    assert first == second


@pytest.mark.parametrize("audience", [1, "public"])
def test_a_reshuffle_tells_nothing_of_the_seed(quiet_redis, audience):
    position = {
        "hands": [["9S"], ["KD"], ["KH"]],
        "discards": list(DECK[13:24]),
        "buys_left": [0] * 3,
    }
    script = [(0, "moves", {"type": "draw", "from": "main"})]
    first, second = statements(quiet_redis, "rummy", audience, [position] * 2, script)
    assert "reshuffled" in str(first)
    assert first == second


@pytest.mark.parametrize(
    "leak",
    [
        {"show": lambda rules, event, _: rummy_view.show(rules, event, Sight(reach="hands"))},
        {"view": lambda board, sight, over: rummy_view.view(board, Sight(sight.seat, "all"), over)},
        {
            "exposed": lambda board, _: tuple(
                tuple(set(hand) & set(board.main)) for hand in board.hands
            )
        },
    ],
    ids=["in events", "in views", "in a count"],
)
def test_this_test_notices_a_leak(quiet_redis, monkeypatch, leak):
    monkeypatch.setitem(
        opening.VERSIONS,
        ("rummy", GAMES["rummy"].rules_version),
        dataclasses.replace(GAMES["rummy"], **leak),
    )
    *positions, script = twins("rummy", "public", "leak")
    first, second = statements(quiet_redis, "rummy", "public", positions, script)
    assert first != second
