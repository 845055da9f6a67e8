"""Replay, undo and forks, through the API."""

import pytest

from tests.support.positions import GOING_OUT, THREE_HANDS, TWO_HANDS, go_out


def test_every_moment_is_replayed_as_it_was_seen_live(north):
    game = north.make_table("rummy", {"rounds": 2, "break_seconds": 0})
    for _ in range(2):
        north.post(f"{game}/bots", {"delay_ms": 0})
    live = []
    with north.at(north.base).stream(f"{game}/stream", after=0, views="true") as stream:
        north.post(f"{game}/start")
        while (view := north.get(game, wait=30))["status"] != "finished":
            north.send("POST", f"{game}/moves", view["legal_moves"][0])
        live = [message["data"] for message in stream]

    assert [frame["seq"] for frame in live] == list(range(1, view["seq"] + 1))
    assert [north.get(game, at=frame["seq"]) for frame in live] == [f["view"] for f in live]
    from_seat = north.replay(game, seat=0)
    assert [frame["event"] for frame in from_seat] == [frame["event"] for frame in live]
    assert [f["view"]["board"] for f in from_seat] == [f["view"]["board"] for f in live]
    assert north.get(game, 404, at=view["seq"] + 1)["code"] == "no_such_seq"


def test_a_finished_round_shows_every_card_and_the_running_one_does_not(north, east, nobody):
    game = north.started("rummy", east, position=GOING_OUT)
    dealt = north.get(game)["seq"]
    go_out(north, game)
    north.move(game, "ready")
    east.move(game, "ready")

    frames = nobody.replay(game)

    finished, running = frames[dealt - 1]["view"]["board"], frames[-1]["view"]["board"]
    assert finished["main"] == GOING_OUT["main"]
    assert [hand["cards"] for hand in finished["hands"]] == GOING_OUT["hands"]
    assert frames[-1]["view"] == nobody.get(game)
    assert "main" not in running
    as_east = nobody.replay(game, seat=1)
    assert [hand["cards"] for hand in as_east[dealt - 1]["view"]["board"]["hands"]] == [
        None,
        ["KD", "QD"],
    ]
    assert as_east[-1] == frames[-1]
    assert nobody.get(f"{game}/replay", 404, seat=5)["code"] == "no_such_seat"
    assert north.post(f"{game}/forks", {"at": frames[-1]["seq"]}, 409)["code"] == "round_not_over"


def test_an_undo_in_the_middle_of_a_buy_is_streamed_audited_and_marked(north, east, south, nobody):
    game = north.started("rummy", east, south, position=THREE_HANDS, options={"rounds": 1})
    before = south.move(game, "buy", card="5H")
    north.move(game, "draw", from_="main")
    bought = east.move(game, "allow", card="5H")

    with nobody.stream(f"{game}/spectate", after=bought["seq"]) as stream:
        undo = north.post(f"{game}/undos", {"reason": "<i>Oops</i>"}, 201)
        assert north.get(game)["undo"] == undo
        assert north.move(game, "discard", 409, card="9S")["code"] == "undo_open"
        votes = f"{game}/undos/{undo['id']}/votes"
        assert east.post(votes, {"approve": True})["status"] == "open"
        applied = south.post(votes, {"approve": True})
        streamed = [next(stream)["data"]["event"]["type"] for _ in range(4)]

    assert streamed == ["undo_requested", "undo_voted", "undo_voted", "undo_applied"]
    assert south.get(game)["board"] == before["board"]
    assert nobody.get(f"{game}/undos") == {"undos": [applied]}
    assert (applied["seat"], applied["reason"], applied["to_seq"]) == (
        0,
        "<i>Oops</i>",
        before["seq"],
    )
    assert [(vote["seat"], vote["approve"]) for vote in applied["votes"]] == [(1, True), (2, True)]
    assert applied["reverted"] == list(range(before["seq"] + 1, bought["seq"] + 1))
    assert applied["exposed"] == [{"seat": 0, "count": 1}, {"seat": 2, "count": 2}]
    marked = [frame["seq"] for frame in nobody.replay(game) if frame["reverted_by"] == undo["id"]]
    assert marked == applied["reverted"]

    for seat, player in enumerate((north, east, south)):
        player.delete(f"{game}/seats/{seat}")
    exposed = nobody.get(f"{game}/undos")["undos"][0]["exposed"]
    assert exposed[1] == {"seat": 2, "count": 2, "cards": ["7C", "6C"]}
    assert nobody.get(f"{game}/audit")["ok"]


def test_a_worker_lapses_an_undo_that_nobody_decides(north, east):
    game = north.started("rummy", east, position=TWO_HANDS, options={"undo_seconds": 0.1})
    north.move(game, "draw", from_="main")
    undo = north.post(f"{game}/undos", status=201)
    (lapsed,) = north.get(f"{game}/events", after=undo["id"], wait=30)["events"]
    assert (lapsed["type"], lapsed["by"]["kind"]) == ("undo_lapsed", "clock")
    assert (
        east.post(f"{game}/undos/{undo['id']}/votes", {"approve": True}, 409)["code"]
        == "undo_closed"
    )


def test_bots_approve_an_undo_and_play_on_from_there(north):
    game = north.started("rummy", bots=2)
    before = north.move(game, "draw", from_="discard")
    north.post(f"{game}/moves", before["legal_moves"][-1])
    north.get(game, wait=30)
    undo = north.post(f"{game}/undos", status=201)
    assert (undo["status"], [vote["bot"] for vote in undo["votes"]]) == ("applied", [True, True])
    assert north.get(game)["board"] == before["board"]
    north.post(f"{game}/moves", before["legal_moves"][-2])
    assert north.get(game, wait=30)["waiting_for"]


@pytest.mark.parametrize("game_name", ["nertz", "rummy"])
def test_any_moment_of_a_finished_round_can_be_played_again(north, south, game_name):
    options = {"rounds": 1} if game_name == "rummy" else {"nertz_size": 3}
    game = north.started(game_name, bots=3, sit=False, options=options)
    last = north.until_ended(game)
    frames = north.replay(game, seat=1)
    playable = [f for f in frames if f["view"]["waiting_for"]]

    for frame in playable[:: len(playable) // 12 + 1]:
        made = south.post(f"{game}/forks", {"at": frame["seq"], "seat": 1}, 201)
        fork = f"/v1/games/{made['id']}"
        assert (made["prepared"], made["host"], made["you"]) == (True, south.id, 1)
        assert made["seed_hash"] != last["seed_hash"]
        for _ in range(2):
            south.post(f"{fork}/bots", {"delay_ms": 600_000})
        board = south.post(f"{fork}/start")["board"]
        assert _cards(board) == _cards(frame["view"]["board"])
        assert south.get(f"{fork}/audit")["ok"]
    assert south.post(f"{game}/forks", {"at": last["seq"]}, 201)["you"] == 0
    assert south.post(f"{game}/forks", {"at": 1}, 409)["code"] == "round_not_over"


def _cards(board):
    """The board without the answers and votes that a fork lets its players give afresh."""
    if "layouts" in board:
        return [layout | {"stuck": None} for layout in board["layouts"]], board["foundations"]
    return board | {
        "offer": board["offer"] and board["offer"]["card"],
        "phase": board["phase"] == "play",
    }
