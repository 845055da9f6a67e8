"""`?text=true` adds a sentence to each event, on every route that gives events."""

from tests.support.positions import GOING_OUT, go_out


def sentences(events, plain):
    said = [event.pop("text") for event in events]
    assert events == plain
    return said


def streamed(client, path, **params):
    with client.at(client.base).stream(path, after=0, **params) as stream:
        return [message["data"]["event"] for message in stream]


def test_each_reader_is_told_what_their_events_show_and_nothing_else_changes(north, east, nobody):
    game = north.started("rummy", east, position=GOING_OUT, options={"rounds": 1})
    drawn = north.get(game)["seq"]
    go_out(north, game)

    def listed(client, **params):
        return client.get(f"{game}/events", **params)["events"]

    def replayed(**params):
        return [frame["event"] for frame in nobody.replay(game, **params)]

    own = sentences(listed(north, text="true"), listed(north))
    public = sentences(listed(east, text="true", wait=1), listed(east))
    assert (own[drawn], public[drawn]) == ("North draws 7♣.", "North draws a card.")
    for route, expected in (("stream", own), ("spectate", public)):
        path = f"{game}/{route}"
        assert sentences(streamed(north, path, text="true"), streamed(north, path)) == expected
    assert sentences(replayed(text="true"), replayed()) == own
    assert sentences(replayed(text="true", seat=1), replayed(seat=1)) == public
