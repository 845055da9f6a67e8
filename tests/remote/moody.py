"""A bot that writes down each call, and misbehaves as the name of the player at seat 0 says."""

import json
import os
import time
from pathlib import Path

from examples import arena_bot


def choose(view, events):
    print("thinking")
    call = {"pid": os.getpid(), "seq": view["seq"], "events": [each["seq"] for each in events]}
    with Path(f"{view['id']}.calls").open("a") as calls:
        calls.write(json.dumps(call | {"at": time.monotonic()}) + "\n")
    match view["seats"][0]["players"][0]["name"]:
        case "Raise":
            raise LookupError("no \x1b[2J idea")
        case "Refuse":
            return {"type": "discard", "card": "AS"}
        case "Die":
            os._exit(7)
        case "Hang":
            time.sleep(120)
    return getattr(arena_bot, view["game"])(view)
