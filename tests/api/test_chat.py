"""Chat, and what else a stream has beside the log."""

from itertools import islice

import pytest

from service.store import keys
from service.store.chat import MOST_LINES
from tests.support.inprocess import Node
from tests.support.positions import GOING_OUT, go_out

CHAT = {"with": "chat"}


def say(player, game, text, status=201, key=None):
    return player.post(f"{game}/chat", {"text": text}, status, key)


def texts(player, game):
    return [message["text"] for message in player.get(f"{game}/chat")["messages"]]


def until_frame(messages, kind):
    """The named messages that come before an event of this type."""
    named = []
    for message in messages:
        if message["id"] is None:
            named.append(message)
        elif message["data"].get("event", {}).get("type") == kind:
            return named
    raise AssertionError("the stream ended")


def test_messages_and_deletions_reach_another_node_and_change_no_seq(north, east, second_node):
    game = north.started("rummy", east)
    before, earlier = north.get(game), say(north, game, "Before")
    with east.at(second_node.url).stream(f"{game}/stream", after=before["seq"], **CHAT) as heard:
        said = say(north, game, "  <b>Cafe\u0301</b> 👍 ")
        assert next(heard) == {"event": "chat", "id": None, "data": said}
        assert east.get(f"{game}/chat") == {"messages": [earlier, said]}
        north.delete(f"{game}/chat/{earlier['id']}", 204)
        gone = {"message": earlier["id"]}
        assert next(heard) == {"event": "chat_deleted", "id": None, "data": gone}
    assert said.keys() == {"id", "at", "player", "name", "text"}
    assert (said["player"], said["name"], said["text"]) == (north.id, "North", "<b>Café</b> 👍")
    assert texts(east, game) == [said["text"]]
    assert north.get(game) == before
    for unknown in (earlier["id"], "x", "9" * 30):
        assert north.delete(f"{game}/chat/{unknown}", 404)["code"] == "no_such_message"


def test_only_those_at_the_table_who_ask_are_sent_the_chat(north, east, south, second_node):
    game = north.make_table("nertz")
    east.post(f"{game}/seats")
    with (
        north.stream(f"{game}/stream", **CHAT) as host,
        north.stream(f"{game}/stream") as unasked,
        north.stream(f"{game}/spectate", **CHAT) as public,
        east.at(second_node.url).stream(f"{game}/stream", **CHAT) as removed,
        south.stream(f"{game}/stream", **CHAT) as stranger,
    ):
        own = say(east, game, "Mine")
        assert next(each for each in removed if each["event"] == "chat")["data"] == own
        north.delete(f"{game}/seats/1")
        secret = say(north, game, "East has gone")
        assert any(message["data"] == secret for message in host)
        north.post(f"{game}/bots")
        for stream in (unasked, public, removed, stranger):
            assert until_frame(stream, "bot_seated") == []

        south.post(f"{game}/seats")
        welcome = say(north, game, "Welcome")
        assert next(each for each in stranger if each["event"] == "chat")["data"] == welcome
    east.get(f"{game}/chat", 403)
    say(east, game, "Let me in", 403)
    east.delete(f"{game}/chat/{secret['id']}", 403)
    east.delete(f"{game}/chat/{own['id']}", 204)


def test_a_repeat_gets_the_first_answer_whatever_has_happened_since(north, east, second_node):
    game = north.make_table("nertz")
    east.post(f"{game}/seats")
    first = say(east, game, "Once", key="k")
    assert say(east.at(second_node.url), game, "Once", key="k") == first
    assert texts(north, game) == ["Once"]
    say(east, game, "Other", 422, key="k")
    north.delete(f"{game}/chat/{first['id']}", 204)
    north.delete(f"{game}/seats/1")
    assert say(east, game, "Once", key="k") == first
    assert texts(north, game) == []


def test_text_is_one_visible_line_and_a_table_may_have_no_chat(north):
    game = north.make_table("nertz")
    for text in ("", " ", "\u200b", "\u3164", "a\nb", "a\x1b", "\u202eab", "\ud800", "a" * 501, 7):
        assert say(north, game, text, 422)["field"] == "text"
    say(north, game, "😀" * 500)
    assert north.get(f"{game}/stream", 422, **{"with": "chat,gossip"})["field"] == "with"

    quiet = north.make_table("nertz", {"chat": False})
    assert say(north, quiet, "Hello", 409)["code"] == "chat_off"
    assert texts(north, quiet) == []


def test_a_stream_that_asks_outlasts_the_game_and_brings_its_rematch(north, east, second_node):
    game = north.started("rummy", east, position=GOING_OUT, options={"rounds": 1})
    far, asked = east.at(second_node.url), {"with": "chat,rematch"}
    with far.stream(f"{game}/stream", **asked) as heard:
        next(heard)
        go_out(north, game)
        assert until_frame(heard, "game_finished") == []
        assert say(north, game, "Again?") == next(heard)["data"]
        news = {"rematch": north.post(f"{game}/rematch")["id"]}
        assert next(heard) == {"event": "rematch", "id": None, "data": news}
    with far.stream(f"{game}/spectate", after=north.get(game)["seq"], **asked) as heard:
        assert next(heard)["data"] == news


class Talkers:
    """On a node that hears no wake-ups."""

    def __init__(self, redis, **options):
        self.node = Node(redis.url, **options)
        self.north, self.east = self.node.player("North"), self.node.player("East")

    def table(self):
        game = self.node.post(self.north, "/v1/games", {"game": "nertz"})["id"]
        self.node.post(self.east, f"/v1/games/{game}/seats")
        return game

    def say(self, player, game, text):
        return self.node.ask(player, "POST", f"/v1/games/{game}/chat", {"text": text})

    def texts(self, game):
        found = self.node.ask(self.north, "GET", f"/v1/games/{game}/chat").json["messages"]
        return [message["text"] for message in found]


@pytest.fixture
def talkers(redis_server):
    return Talkers(redis_server)


def test_only_the_latest_messages_are_kept(talkers):
    game = talkers.table()
    for number in range(MOST_LINES + 2):
        talkers.say(talkers.east, game, str(number))
    assert talkers.texts(game) == [str(number) for number in range(2, MOST_LINES + 2)]
    assert len(talkers.node.service.store.chat.said_by(talkers.east["id"], 999)) == MOST_LINES


def test_a_flood_is_refused_and_silences_nobody_else(redis_server):
    talkers = Talkers(redis_server, limited=True)
    game = talkers.table()
    answers = (talkers.say(talkers.east, game, "Hi") for _ in range(MOST_LINES))
    refusal = next(answer for answer in answers if answer.status_code != 201)
    assert (refusal.json["code"], refusal.headers["Retry-After"]) == ("rate_limited", "1")
    assert len(talkers.texts(game)) >= 20
    assert talkers.say(talkers.north, game, "Hush").status_code == 201


def test_all_that_a_player_said_can_be_erased_at_tables_that_they_left_too(talkers):
    games = [talkers.table(), talkers.table()]
    for game in games:
        talkers.say(talkers.east, game, "Mine")
        talkers.say(talkers.north, game, "Kept")
    talkers.node.ask(talkers.east, "DELETE", f"/v1/games/{games[0]}/seats/1")
    talkers.node.service.chat.erase(talkers.east["id"])
    assert [talkers.texts(game) for game in games] == [["Kept"], ["Kept"]]


def test_a_lost_wake_up_only_delays_and_the_default_is_not_stored(talkers, redis_server):
    game = talkers.table()
    path = f"/v1/games/{game}/stream"
    with talkers.node.ask(talkers.east, "GET", path, **{"with": "chat,presence"}) as stream:
        assert any(b"event: presence" in chunk for chunk in stream.response)
        talkers.say(talkers.north, game, "Late")
        assert any(b'"Late"' in chunk for chunk in islice(stream.response, 2))
    assert b"chat" not in redis_server.client.xrange(keys.log(game))[0][1][b"e"]
