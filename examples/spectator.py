"""Watch a game in a terminal, with no account: python spectator.py http://127.0.0.1:8000 GAME_ID"""

import json
import sys
import time
from collections.abc import Iterator
from typing import Any

import requests

ENVELOPE = ("seq", "at", "type", "command", "by", "more", "seat")


def frames(url: str) -> Iterator[Any]:
    """Every frame once, across dropped connections. The server says 204 after the last."""
    last = "0"
    while True:
        try:
            with requests.get(
                url, headers={"Last-Event-ID": last}, stream=True, timeout=30
            ) as stream:
                if stream.status_code == 204:
                    return
                if 400 <= stream.status_code < 429:
                    sys.exit(stream.json()["detail"])
                for line in stream.iter_lines(chunk_size=None):
                    if line.startswith(b"data: "):
                        frame = json.loads(line[6:])
                        last = str(frame["seq"])
                        yield frame
        except requests.RequestException as error:
            print(f"Reconnecting: {error}", file=sys.stderr)
        time.sleep(1)


def name_of(seat: Any) -> str:
    return " & ".join(player["name"] for player in seat["players"])


def line_for(frame: Any) -> str:
    event, seats = frame.get("event", {"type": "reset"}), frame["view"]["seats"]
    if event["type"] in ("round_ended", "game_finished"):
        details = ", ".join(f"{name_of(seat)} {seat['total']}" for seat in seats)
    else:
        plain = {k: v for k, v in event.items() if k not in ENVELOPE and v is not None}
        details = " ".join(f"{k}={v}" for k, v in plain.items() if len(str(v)) < 30)
    who = next((name_of(seat) for seat in seats if seat["seat"] == event.get("seat")), "")
    return f"{frame['seq']:>5} {who:<14} {event['type'].replace('_', ' '):<16} {details}"


server, game_id = sys.argv[1:]
for each in frames(f"{server}/v1/games/{game_id}/spectate?views=true"):
    print(line_for(each), flush=True)
