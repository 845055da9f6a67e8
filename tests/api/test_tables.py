import pytest

from tests.support.positions import ACE_AND_OUT, GOING_OUT, THREE_HANDS, finish_nertz, go_out


def ids(page):
    return [f"/v1/games/{game['id']}" for game in page["games"]]


def test_the_rules_describe_exactly_the_options_that_a_table_takes(north):
    rules = north.get("/v1/rules")
    for game in rules["games"]:
        options = game["options"] + rules["table_options"]
        defaults = {option["name"]: option["default"] for option in options}
        made = north.post("/v1/games", {"game": game["game"], "options": defaults}, 201)
        assert made["options"] == north.post("/v1/games", {"game": game["game"]}, 201)["options"]
        assert made["options"].keys() - {"preset"} == defaults.keys()
        assert made["max_seats"] == game["default_max_seats"]
        for option in (option for option in options if option["maximum"] is not None):
            body = {"game": game["game"], "options": {option["name"]: option["maximum"]}}
            north.post("/v1/games", body, 201)
            body["options"][option["name"]] += 1
            assert north.post("/v1/games", body, 422)["field"] == f"options.{option['name']}"


def test_a_closed_table_takes_its_invite_code_which_only_members_see(north, east, nobody):
    game = north.make_table("rummy", {"open": False})
    assert "invite" not in east.get(game)
    assert "invite" not in nobody.get(game)
    assert east.post(f"{game}/seats", {"invite": "guess"}, 403)["code"] == "invite_needed"
    seated = east.post(f"{game}/seats", {"invite": north.get(game)["invite"]})
    assert seated["you"] == 1
    assert east.post(f"{game}/seats") == seated


def test_a_latecomer_takes_over_the_seat_that_a_leaver_handed_to_a_bot(north, east, south):
    game = north.started("rummy", east)
    invite = north.get(game)["invite"]
    left = east.delete(f"{game}/seats/1")
    assert (left["you"], left["seats"][1]["players"][0]["bot"]) == (None, True)

    joined = south.post(f"{game}/seats", {"seat": 1, "invite": invite})

    assert len(joined["board"]["hands"][1]["cards"]) == 11
    assert east.get(game)["board"]["hands"][1]["cards"] is None
    deal = next(event for event in south.events(game) if event["type"] == "hands_dealt")
    assert deal["hands"][1]["cards"] is None


def test_the_host_hands_over_and_the_last_human_abandons(north, east):
    game = north.started("rummy", east)
    assert north.delete(f"{game}/seats/0")["host"] == east.id
    assert east.delete(f"{game}/seats/1")["status"] == "abandoned"


def test_a_pause_refuses_moves_and_stops_the_clock(north, east):
    game = north.started("rummy", east, options={"turn_seconds": 600})
    paused = north.post(f"{game}/pause")
    assert (paused["paused"], paused["deadline"], paused["legal_moves"]) == (True, None, [])
    assert north.move(game, "draw", 409, from_="main")["code"] == "paused"
    assert north.delete(f"{game}/pause")["deadline"]["kind"] == "turn"


def test_everyone_who_asks_for_a_rematch_meets_at_one_table(north, east, second_node):
    position = {"layouts": [*ACE_AND_OUT["layouts"], ACE_AND_OUT["layouts"][1]]}
    game = north.started(
        "nertz", east, bots=1, delay_ms=500, position=position, options={"open": False}
    )
    assert east.post(f"{game}/rematch", status=409)["code"] == "game_not_ended"
    old = finish_nertz(north, game)
    proof = north.get(f"{game}/audit")

    first = east.at(second_node.url).post(f"{game}/rematch")
    second = north.post(f"{game}/rematch")

    assert first["id"] == second["id"] == north.get(game)["rematch"]
    assert (second["status"], second["host"], second["prepared"]) == ("lobby", east.id, False)
    assert (first["you"], second["you"]) == (1, 0)
    assert second["seats"][2]["players"][0]["delay_ms"] == 500
    assert second["options"] == old["options"]
    assert second["seed_hash"] != old["seed_hash"]
    assert north.post(f"{game}/rematch") == second
    assert north.get(f"{game}/audit") == proof


def test_a_rematch_that_was_abandoned_gives_way_and_one_that_started_is_closed(north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    finish_nertz(north, game)
    first = east.post(f"{game}/rematch")
    east.delete(f"/v1/games/{first['id']}/seats/1")

    second = north.post(f"{game}/rematch", {"entropy": "salt"})

    assert first["id"] != second["id"] == east.get(game)["rematch"]
    north.post(f"/v1/games/{second['id']}/bots", {"delay_ms": 600_000})
    north.post(f"/v1/games/{second['id']}/invite")
    north.post(f"/v1/games/{second['id']}/start")
    assert east.post(f"{game}/rematch", status=409)["code"] == "already_started"
    assert north.post(f"{game}/rematch")["status"] == "playing"


def test_the_invite_code_of_another_table_is_never_stored(north, east):
    secret = north.get(north.make_table("rummy"))["invite"]
    game = north.make_table("nertz", position=ACE_AND_OUT)
    east.post(f"{game}/seats", {"invite": secret})
    north.post(f"{game}/start")
    finish_nertz(north, game)
    assert secret not in str(north.get(f"{game}/export"))


def test_a_page_or_a_wait_beyond_its_limit_gets_the_limit(north):
    for _ in range(101):
        game = north.make_table("nertz")
    assert len(north.get("/v1/players/me/games", limit=999)["games"]) == 100
    assert north.get(f"{game}/events", wait=999)["events"]


def test_my_games_come_newest_first_in_pages(north, east):
    games = [north.make_table("nertz") for _ in range(7)]
    east.post(f"{games[2]}/seats")
    found, cursor = [], ""
    while cursor is not None:
        page = north.get("/v1/players/me/games", limit=3, cursor=cursor)
        found += page["games"]
        cursor = page["next"]
    assert sorted(ids({"games": found})) == sorted(games)
    assert [g["created_at"] for g in found] == sorted(
        (g["created_at"] for g in found), reverse=True
    )
    assert ids(east.get("/v1/players/me/games")) == [games[2]]
    east.delete(f"{games[2]}/seats/1")
    assert ids(east.get("/v1/players/me/games")) == []


def test_my_waiting_games_are_those_that_cannot_go_on_without_me(north, east, south):
    north.make_table("rummy")
    games = [north.started("rummy", east, south, position=THREE_HANDS) for _ in range(2)]
    first = north.get("/v1/players/me/games", waiting="true", limit=1)
    second = north.get("/v1/players/me/games", waiting="true", limit=1, cursor=first["next"])
    assert (sorted(ids(first) + ids(second)), second["next"]) == (sorted(games), None)
    north.move(games[0], "draw", from_="main")
    assert ids(north.get("/v1/players/me/games", waiting="true")) == [games[1]]
    assert ids(south.get("/v1/players/me/games", waiting="true")) == [games[0]]


def test_the_public_list_has_listed_games_under_their_present_status(north, east, nobody):
    unlisted = north.make_table("rummy")
    game = north.started("rummy", east, position=GOING_OUT, options={"listed": True})
    assert game in ids(nobody.get("/v1/games", status="playing", game="rummy"))
    go_out(north, game)
    assert game in ids(nobody.get("/v1/games", status="break"))
    assert game not in ids(nobody.get("/v1/games", status="playing"))
    assert game not in ids(nobody.get("/v1/games", game="nertz"))
    assert unlisted not in ids(nobody.get("/v1/games"))


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"game": "chess"}, "game"),
        ({"game": "nertz", "options": {"rounds": 3}}, "options.rounds"),
        ({"game": "rummy", "max_seats": 7}, "max_seats"),
        (
            {"game": "nertz", "position": {"layouts": [{"nertz": ["1H"]}, {}]}},
            "position.layouts.0.nertz.0",
        ),
        ({"game": "nertz", "position": {"layouts": [{"stok": []}, {}]}}, "position.layouts.0.stok"),
        ({"game": "rummy", "position": {"hands": [["2S"], []]}}, "position.hands.1"),
        ({"game": "rummy", "position": {"hands": [["2S"] * 3, ["3S"]]}}, "position"),
        (
            {"game": "rummy", "position": {**GOING_OUT, "opening": {"dealer": 0}}},
            "position.opening",
        ),
    ],
)
def test_a_table_that_cannot_be_made_names_the_field(north, body, field):
    assert north.post("/v1/games", body, 422)["field"] == field
    assert north.get("/v1/players/me/games")["games"] == []


@pytest.mark.parametrize("seat", [None, 1])
def test_a_latecomer_among_partners_relieves_a_bot_before_taking_a_free_place(north, east, seat):
    game = north.started("nertz", bots=1, delay_ms=600_000, options={"partners": True})
    view = east.post(f"{game}/seats", {"seat": seat, "invite": north.get(game)["invite"]})
    assert [[p["name"] for p in each["players"]] for each in view["seats"]] == [["North"], ["East"]]
    assert north.events(game)[-2]["name"] == "Bot 1"


def test_a_new_code_works_at_once_on_a_node_that_knew_the_old_one(north, east, second_node):
    game, elsewhere = north.make_table("rummy"), east.at(second_node.url)
    old = elsewhere.post(f"{game}/seats")["invite"]
    new = north.post(f"{game}/invite", {"remove": east.id}, key="once")["invite"]
    assert north.post(f"{game}/invite", {"remove": east.id}, key="once")["invite"] == new != old
    assert elsewhere.post(f"{game}/seats", {"invite": new})["you"] == 1


def test_a_rematch_lets_in_those_who_played_but_not_one_who_was_kept_out(north, east, south):
    position = {"layouts": [*ACE_AND_OUT["layouts"], {"nertz": ["KH"]}]}
    game = north.started("nertz", east, south, position=position)
    finish_nertz(north, game)
    rematch = "/v1/games/" + north.post(f"{game}/rematch")["id"]
    east.post(f"{game}/rematch")
    north.post(f"{rematch}/invite", {"remove": east.id})
    assert east.post(f"{game}/rematch", status=403)["code"] == "invite_needed"
    assert south.post(f"{game}/rematch")["you"] is not None


def test_the_host_closes_a_lobby(north, east):
    game = north.make_table("rummy")
    east.post(f"{game}/seats")
    assert east.delete(game, 403)["code"] == "not_host"
    view, event = north.delete(game), north.events(game)[-1]
    assert (view["status"], view["closed"]) == ("abandoned", True)
    assert (event["reason"], event["closed"]) == ("everyone_left", True)
    assert north.get(f"{game}/audit")["ok"]


def test_games_that_a_player_left_are_listed_when_asked_for(north, east):
    def mine(**params):
        return ["/v1/games/" + g["id"] for g in east.get("/v1/players/me/games", **params)["games"]]

    left, stayed, removed = [
        north.started("rummy", east),
        north.started("rummy", east),
        north.make_table("rummy"),
    ]
    invite = east.get(left)["invite"]
    east.delete(f"{left}/seats/1")
    east.post(f"{removed}/seats")
    north.delete(f"{removed}/seats/1")
    assert (mine(), mine(left=True)) == ([stayed], [removed, stayed, left])
    page = east.get("/v1/players/me/games", left=True, limit=2)
    assert mine(left=True, cursor=page["next"]) == [left]
    east.post(f"{left}/seats", {"invite": invite})
    assert (mine(), mine(left=True)) == ([stayed, left], [removed, stayed, left])


@pytest.mark.parametrize("name", ["\u3164", "\u2800", "\ufe0f"], ids=ascii)
def test_a_name_that_cannot_be_seen_is_refused(nobody, name):
    assert nobody.post("/v1/players", {"name": name}, 422)["field"] == "name"


def test_a_rematchs_seats_wait_for_those_who_played(north, east, south):
    options = {"latecomers": "never"}
    game = north.started("nertz", east, position=ACE_AND_OUT, options=options)
    finish_nertz(north, game)
    lobby = north.post(f"{game}/rematch")
    assert lobby["held_seats"] == [{"seat": 1, "player": east.id, "name": "East"}]
    rematch = f"/v1/games/{lobby['id']}"
    north.post(f"{rematch}/bots", {"seat": 1, "delay_ms": 600_000})
    north.post(f"{rematch}/start")
    assert (
        south.post(f"{rematch}/seats", {"invite": lobby["invite"]}, 409)["code"] == "no_latecomers"
    )
    view = east.post(f"{game}/rematch")
    assert (view["you"], view["held_seats"], view["status"]) == (1, [], "playing")
    east.delete(f"{rematch}/seats/1")
    assert east.post(f"{game}/rematch", status=409)["code"] == "already_started"
    assert north.get(f"{rematch}/audit")["ok"]
