import random
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import requests

from tests.support.positions import BLOCKED


@pytest.mark.parametrize(("game", "rounds"), [("nertz", 1), ("rummy", 7)])
def test_four_bots_finish_a_game_with_default_options(north, game, rounds):
    path = "/v1/games/" + north.post("/v1/games", {"game": game, "sit": False}, 201)["id"]
    for _ in range(4):
        north.post(f"{path}/bots", {"delay_ms": 0})
    north.post(f"{path}/start")

    view = north.until_ended(path)

    assert [len(seat["scores"]) for seat in view["seats"]] == [rounds] * 4
    assert view["winners"]
    assert north.get(f"{path}/audit")["ok"]
    assert {event["by"]["kind"] for event in north.events(path)} >= {"player", "bot"}


@pytest.mark.parametrize("game", ["nertz", "rummy"])
def test_a_human_plays_a_whole_game_from_legal_moves_alone(server, game):
    http, chance = requests.Session(), random.Random(1)
    token = http.post(f"{server.url}/v1/players", json={"name": "North"}).json()["token"]
    http.headers["Authorization"] = f"Bearer {token}"
    options = {"countdown_seconds": 0.1} if game == "nertz" else {}
    made = http.post(f"{server.url}/v1/games", json={"game": game, "options": options}).json()
    url = f"{server.url}/v1/games/{made['id']}"
    for _ in range(2):
        http.post(f"{url}/bots", json={"delay_ms": 20 if game == "nertz" else 0})
    http.post(f"{url}/start")

    accepted = 0
    while (view := http.get(url, params={"wait": 30}).json())["status"] != "finished":
        answer = http.post(f"{url}/moves", json=chance.choice(view["legal_moves"]))
        assert answer.status_code in (200, 409), answer.text
        accepted += answer.ok

    assert accepted
    assert len(view["seats"][0]["scores"]) == (1 if game == "nertz" else 7)


def _twelve(nobody, second_node, position=None):
    players = [nobody.player(f"Seat {n}") for n in range(12)]
    game = players[0].started("nertz", *players[1:], position=position)
    return game, [p.at(second_node.url) if n % 2 else p for n, p in enumerate(players)]


def test_of_twelve_seats_that_race_for_a_foundation_exactly_one_wins(nobody, second_node):
    position = {
        "layouts": [{**BLOCKED, "nertz": ["KD", "2S"]}] * 12,
        "foundations": [{"suit": "S", "owners": [0]}],
    }
    move = {"type": "play", "card": "2S", "from": "nertz", "to": "foundation:0"}
    game, players = _twelve(nobody, second_node, position)
    together = Barrier(12)

    def race(player):
        player.get(game)
        together.wait()
        return player.send("POST", f"{game}/moves", move)

    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(race, players))

    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 11
    assert {a.json()["code"] for a in answers if not a.ok} == {"foundation_needs_other_card"}
    assert nobody.get(game)["board"]["foundations"][0]["count"] == 2


def test_twelve_seats_flipping_at_full_speed_on_two_nodes_meet_no_refusal(nobody, second_node):
    game, players = _twelve(nobody, second_node)
    before = nobody.get(game)["seq"]

    with ThreadPoolExecutor(12) as pool:
        flips = pool.map(lambda p: [p.move(game, "flip")["command"] for _ in range(40)], players)
        commands = [command for own in flips for command in own]

    assert sorted(event["command"] for event in nobody.events(game)[before:]) == sorted(commands)


def test_a_worker_finishes_slow_turns_and_then_a_bot_stands_in(north, east, nobody):
    game = north.started("rummy", east, options={"turn_seconds": 0.1, "buy_seconds": 0.1})

    with nobody.stream(f"{game}/spectate", after=0) as stream:
        events = []
        while not events or events[-1]["type"] != "paused":
            events.append(next(stream)["data"]["event"])

    timeouts = [event for event in events if event["type"] == "turn_timed_out"]
    assert [event["seat"] for event in timeouts[:3]] == [0, 1, 0]
    assert {event["by"]["kind"] for event in timeouts} == {"clock"}
    assert events[-1]["reason"] == "all_away"
    east.delete(f"{game}/pause")
    assert not east.move(game, "resume")["seats"][1]["stand_in"]
