"""asyncapi.yaml is current, and names all that really goes over a socket, and nothing more."""

from pathlib import Path

import yaml
from jsonschema import Draft7Validator
from referencing import Registry
from referencing.jsonschema import DRAFT7

from service.api.openapi.asyncapi import as_yaml
from service.api.openapi.naming import pascal_case
from tests.support.positions import GOING_OUT
from tests.support.sockets import Socket

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "asyncapi.yaml").read_text()
MESSAGES = yaml.load(TEXT, yaml.CSafeLoader)["channels"]["socket"]["messages"]


def test_the_file_is_not_stale(nobody):
    assert as_yaml() == TEXT == nobody.send("GET", "/asyncapi.yaml").text, "run `make openapi`"


def traffic(north, east, nobody):
    game = north.started("rummy", east, position=GOING_OUT, options={"rounds": 1})
    with Socket(north) as player, Socket(nobody) as spectator:
        player.ask("notices")
        player.ask("follow", game, views=True, text=True, with_=["chat", "presence", "rematch"])
        spectator.ask("follow", game, after=0, with_=["presence"])
        spectator.pushed("presence")
        spectator.ask("follow", game, after=0)
        said = east.post(f"{game}/chat", {"text": "Good luck"}, 201)
        assert player.pushed("chat")["message"] == said
        east.delete(f"{game}/chat/{said['id']}", 204)
        assert player.pushed("chat_deleted")["message"] == said["id"]
        player.ask("move", game, 409, move={"type": "discard", "card": "5C"})
        for move in (
            {"type": "draw", "from": "main"},
            {"type": "lay_off", "card": "5C", "meld": 0},
            {"type": "discard", "card": "7C"},
        ):
            player.ask("move", game, move=move, key=move["type"])
        spectator.pushed("end")
        again = east.post(f"{game}/rematch")["id"]
        assert player.pushed("rematch")["rematch"] == again
        while player.pushed("notice")["notice"]["type"] != "rematch":
            pass
        player.ask("unfollow", game)
        player.ask("ping")
    return player.traffic, spectator.traffic


def named(messages):
    ops = {message["id"]: pascal_case(message["op"]) for message in messages if "op" in message}
    for message in messages:
        if "kind" in message:
            yield f"{pascal_case(message['kind'])}Push", message
        elif "op" in message:
            yield ops[message["id"]], message
        else:
            yield f"{ops[message['id']]}Answer" if message["ok"] else "Refused", message


def test_real_traffic_has_every_message_and_fits_its_schema(north, east, nobody):
    rest = DRAFT7.create_resource(yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader))
    registry, seen = (
        Registry().with_resources([("openapi.yaml", rest), ("./openapi.yaml", rest)]),
        set(),
    )
    for messages in traffic(north, east, nobody):
        for name, message in named(messages):
            schema = MESSAGES[name]["payload"]["schema"]
            Draft7Validator(schema, registry=registry).validate(message)
            assert message.keys() <= schema["properties"].keys()
            seen.add(name)
    assert seen == MESSAGES.keys()
