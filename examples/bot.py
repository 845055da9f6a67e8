"""A complete bot for either game: python bot.py http://127.0.0.1:8000 GAME_ID [INVITE]"""

import random
import sys
import time
import uuid
from typing import Any

import requests

BEST_FIRST = ["call_nertz", "go_down", "lay_off", "ready", "draw", "pass", "discard"]
LOST = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)
server, game_id, *invite = sys.argv[1:]
http, game = requests.Session(), f"/v1/games/{game_id}"


def call(method: str, path: str, body: Any = None) -> Any:
    """Every try has the same key, so a move whose answer was lost is not made twice."""
    key = {"Idempotency-Key": str(uuid.uuid4())}
    while True:
        try:
            answer = http.request(method, server + path, json=body, headers=key, timeout=40)
        except LOST:
            time.sleep(1)
            continue
        if answer.status_code in (429, 502, 503, 504):
            time.sleep(int(answer.headers.get("Retry-After", 1)))
        elif answer.ok or (answer.status_code == 409 and not path.endswith("/seats")):
            return answer.json()  # A refusal means that another seat came first: look again.
        else:
            sys.exit(answer.json()["detail"])


def choose(moves: list[Any]) -> Any:
    for kind in BEST_FIRST:
        if found := [move for move in moves if move["type"] == kind]:
            return random.choice(found)
    useful = [m for m in moves if m.get("from") == "nertz" or "foundation" in m.get("to", "")]
    return random.choice(useful or moves)


http.headers["Authorization"] = (
    "Bearer " + call("POST", "/v1/players", {"name": "Example"})["token"]
)
call("POST", f"{game}/seats", {"invite": invite[0]} if invite else {})
while (view := call("GET", f"{game}?wait=30"))["status"] not in ("finished", "abandoned"):
    if view["undo"] and view["you"] in view["waiting_for"]:
        call("POST", f"{game}/undos/{view['undo']['id']}/votes", {"approve": True})
    elif view["legal_moves"]:
        call("POST", f"{game}/moves", choose(view["legal_moves"]))
print(view["status"], [seat["total"] for seat in view["seats"]])
