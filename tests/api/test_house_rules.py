"""House rules over HTTP."""

import jsonschema

from tests.support.positions import ACE_AND_OUT


def test_rules_describe_the_structured_options_apart_and_each_preset_makes_a_table(north):
    rummy = next(game for game in north.get("/v1/rules")["games"] if game["game"] == "rummy")
    described = {each["name"]: each for each in rummy["structured_options"]}
    assert list(described) == ["preset", "contracts", "points"]
    assert not described.keys() & {each["name"] for each in rummy["options"]}
    for preset in described["preset"]["presets"]:
        named = north.get(north.make_table("rummy", {"preset": preset["name"]}))["options"]
        spelled = north.get(north.make_table("rummy", preset["options"]))["options"]
        assert spelled == named | {"preset": "printed"}
        for name in described.keys() & named.keys():
            jsonschema.validate(named[name], described[name]["schema"])


def test_a_bad_contract_is_named(north):
    body = {"game": "rummy", "options": {"contracts": [{"sets": [3]}, {"runs": [13, 13]}]}}
    problem = north.post("/v1/games", body, 422)
    assert problem["field"] == "options.contracts.1"
    assert "26 cards" in problem["detail"]


def test_a_pile_that_the_table_lacks_is_a_422_whatever_the_state(north):
    lobby = north.make_table("nertz", position=ACE_AND_OUT)
    move = {"type": "play", "card": "AS", "from": "nertz", "to": "work:4"}
    assert north.post(f"{lobby}/moves", move, 422)["field"] == "to"


def test_a_rematch_keeps_the_rules_and_has_room_for_the_third_seat_that_they_take(north, east):
    position = {"hands": [["9S"], ["KD"]]}
    game = north.started("rummy", east, options={"preset": "shanghai"}, position=position)
    north.post(f"{game}/pause")
    east.delete(f"{game}/seats/1")
    north.delete(f"{game}/seats/0")
    again = north.post(f"{game}/rematch")
    assert (again["options"], again["max_seats"]) == (north.get(game)["options"], 3)


def test_a_default_that_is_spelled_out_lets_the_bots_play(north):
    """The worker, unlike the API that made the table, reads it from the log."""
    options = {"broadcast_hands": "all", "swap": "never", "preset": "printed"}
    game = north.make_table("rummy", options, sit=False)
    for _ in range(2):
        north.post(f"{game}/bots", {"delay_ms": 0})
    seq = north.post(f"{game}/start")["seq"]
    assert north.get(f"{game}/events", after=seq, wait=30)["events"]
    north.post(f"{game}/pause")
