"""Plays all of an account's games from its notices: python all_games.py URL TOKEN"""

import random
import sys
import time
import uuid
from typing import Any

import requests

BEST_FIRST = ["call_nertz", "go_down", "lay_off", "ready", "draw", "pass", "discard"]
server, token = sys.argv[1:]
http = requests.Session()
http.headers["Authorization"] = f"Bearer {token}"


def call(method: str, path: str, body: Any = None) -> Any:
    """Every try has the same key. A refusal gives {}: the game has moved on, or is gone."""
    key = {"Idempotency-Key": str(uuid.uuid4())}
    while True:
        try:
            answer = http.request(method, f"{server}/v1{path}", json=body, headers=key, timeout=40)
        except requests.RequestException:
            time.sleep(1)
            continue
        if answer.status_code == 401:
            sys.exit(answer.json()["detail"])
        if answer.status_code not in (429, 502, 503, 504):
            return answer.json() if answer.ok else {}
        time.sleep(int(answer.headers.get("Retry-After", 1)))


def play(game: str) -> bool:
    """One move. Returns whether to look again: a notice comes only when a wait begins."""
    view = call("GET", f"/games/{game}")
    if not view or view["status"] in ("finished", "abandoned"):
        return False
    if view["undo"] and view["you"] in view["waiting_for"]:
        call("POST", f"/games/{game}/undos/{view['undo']['id']}/votes", {"approve": True})
    elif moves := view["legal_moves"]:
        best = [move for kind in BEST_FIRST for move in moves if move["type"] == kind]
        useful = [m for m in moves if m.get("from") == "nertz" or "foundation" in m.get("to", "")]
        best = [move for move in best if move["type"] == best[0]["type"]]
        call("POST", f"/games/{game}/moves", random.choice(best or useful or moves))
    elif view["game"] == "nertz" and view["status"] == "playing":
        time.sleep(0.1)  # A race sends no notice after a pause or a vote.
    else:
        return False
    return True


def waiting() -> set[str]:
    return {game["id"] for game in call("GET", "/players/me/games?waiting=true&limit=100")["games"]}


# The cursor comes first, so that nothing falls between it and the list.
cursor, games = call("GET", "/players/me/notices?after=now")["next"], waiting()
print("following", flush=True)
while True:
    games = {game for game in games if play(game)}
    page = call("GET", f"/players/me/notices?after={cursor}&wait={0 if games else 30}")
    cursor = page["next"]
    for notice in page["notices"]:
        if notice["type"] == "your_turn":
            games.add(notice["game"])
        elif notice["type"] in ("invited", "rematch"):
            call("POST", f"/games/{notice['game']}/seats", {})
        elif notice["type"] == "game_ended":
            print("ended", notice["game"], flush=True)
        elif notice["type"] == "reset":
            games |= waiting()
