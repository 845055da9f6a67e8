"""Watch a game in a terminal, with no account: python spectator.py http://127.0.0.1:8000 GAME_ID"""

import json
import sys
import time
from collections.abc import Iterator
from typing import Any

import requests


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


server, game_id = sys.argv[1:]
sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # Some consoles have no ♠.
for each in frames(f"{server}/v1/games/{game_id}/spectate?text=true"):
    text = each["event"]["text"] if "event" in each else "The server lost the latest events."
    print(f"{each['seq']:>5} {text}", flush=True)
