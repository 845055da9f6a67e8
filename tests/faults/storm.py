"""Games of both kinds under one fault after another, and then the check of the promise.

Run it as `python -m tests.faults.storm --faults 200`.
"""

import random
import re
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import click
from msgspec import json

from service.app.log import chain
from service.app.notices import rules
from service.store import keys
from service.store.database import Database
from service.store.store import Store
from tests.faults.moderator import moderate
from tests.faults.site import Site
from tests.faults.socket_player import SocketPlayer
from tests.support.client import id_of
from tests.support.persistence import Persistent, check_game
from tests.support.processes import eventually
from workers.coach.reviewing import reviewed

FAULTS = (
    Site.kill_api,
    Site.kill_worker_in_a_job,
    Site.kill_redis,
    Site.kill_everything,
    Site.freeze_worker_past_its_lease,
    Site.drop_replies,
    Site.empty_the_queue,
)
TABLES = ("nertz", "rummy", "nertz", "rummy")
PACK_AT_ONCE = ("--pack-after-days", 1e-6)


class Table:
    """Plays game after game: a client on REST, one on a socket, two bots and a stream reader."""

    def __init__(self, urls, kind):
        self.kind = kind
        self.players = [Persistent(urls), SocketPlayer(urls)]
        self.reader = Persistent(urls, self.players[0].token)
        self.played = []
        self.erased = []
        self.club = self.players[0].ask("POST", "/v1/clubs", {"name": "Standings"})["id"]

    def play(self, calm):
        while not calm.is_set():
            self.players[0].open_and_close()
            self.players[0].meet_in_a_club(self.players[1])
            self.erased.append(self.players[0].live_and_leave())
            self.erased.append(self.players[0].invite_a_bot())
            self.players[1].swap_and_go_out()
            game = self.players[0].start(self.kind, self.players[1:], delay_ms=50, club=self.club)
            with ThreadPoolExecutor() as pool:
                reading = pool.submit(self.reader.follow, game)
                list(pool.map(partial(Persistent.play, game=game, pause=0.05), self.players))
            self.players[1].hang_up()
            self.played.append((game, reading.result()))
            self.players[0].ask("POST", f"{game}/review")
            for player in self.players:
                player.read_notices()


def check_notices(site, table):
    """Each player was told all that the stored logs owe them, and nothing else of those games."""
    database, owed = Database(site.redis.url), set()
    ids = {path.rpartition("/")[2] for path, _ in table.played}
    for game in ids:
        links = chain.fold(game, None, list(Store(database).log.whole(game)))
        tasks = rules.owed(None, links)
        kinds = {task.notice for task in tasks}
        assert kinds == {"host_claimed", "game_started", "your_turn", "game_ended"}
        owed |= {(who, task.notice, game, task.seq) for task in tasks for who in task.players}
    database.close()
    told = set()
    for player in table.players:
        player.read_notices()
        invited_to = {each["game"] for each in player.notices if each["type"] == "invited"}
        assert invited_to == player.invited_to
        told |= {(player.id, each["type"], each["game"], each["seq"]) for each in player.notices}
    assert {each for each in told if each[2] in (*ids, None)} == owed
    return len(owed)


def check_erased(site, tables):
    """Only the idempotency keys of an erased account are left, and they expire."""
    redis, erased = site.redis.client, [each for table in tables for each in table.erased]
    kept = [key for key in redis.keys("*") if not re.search(b"claim:|receipt:", key)]
    kept += [each for p in keys.PARTITIONS for each in redis.zrange(keys.chat_authors(p), 0, -1)]
    assert not [each for each in kept if any(player.encode() in each for player in erased)]
    return len(erased)


def check_results(table):
    """Each finished game is once in each record and in the standings, and no prepared one is."""
    rows = table.reader.ask("GET", f"/v1/clubs/{table.club}/standings", game=table.kind)
    standings = {row["player"]: row for row in rows["standings"]}
    views = [table.reader.ask("GET", game) for game, _ in table.played]
    for player in table.players:
        seats = [player.ask("GET", game)["you"] for game, _ in table.played]
        won = sum(seat in view["winners"] for seat, view in zip(seats, views, strict=True))
        record = player.ask("GET", f"/v1/players/{player.id}")["record"]
        assert record[table.kind] == {"played": len(views), "won": won, "left": 0}
        assert record[table.kind].items() <= standings[player.id].items()
        assert sum(player.games_played().values()) == len(views)
    return len(views)


def check_reviews(site, table):
    """Each review that was asked for is made, and is the one that its log gives."""
    with closing(Database(site.redis.url)) as database:
        for game, _ in table.played:
            game_id, read = id_of(game), partial(table.reader.ask, "GET", f"{game}/review")
            links = chain.fold(game_id, None, list(Store(database).log.whole(game_id)))
            eventually(lambda read=read: read()["status"] != "pending")
            assert read() == json.decode(json.encode(reviewed(links[-1].table, links)))
    return len(table.played)


def storm(folder, faults, seed=0):
    """Returns what happened, in figures. Raises if the promise was broken."""
    calm, figures = threading.Event(), Counter()
    site = Site(folder, random.Random(seed), *PACK_AT_ONCE)
    with ThreadPoolExecutor(len(TABLES) + 1) as pool, site:
        tables = [Table(site.urls, kind) for kind in TABLES]
        playing = [pool.submit(table.play, calm) for table in tables]
        playing.append(moderating := pool.submit(moderate, site, calm))
        players = [player for table in tables for player in table.players]

        def moves():
            for each in playing:
                assert not each.done(), each.result()
            return sum(len(player.acknowledged) for player in players)

        try:
            for fault in faults:
                # Every fault meets games that are in motion again.
                wanted = moves() + 5
                eventually(lambda wanted=wanted: moves() >= wanted)
                fault(site)
                figures[fault.__name__] += 1
        finally:
            calm.set()
        for each in playing:
            each.result()
        figures["games closed, deleted and imported"] = moderating.result()
        # Once more, so that the checks read what is on disk, through empty caches.
        site.kill_everything()
        logs = [keys.log(path.rpartition("/")[2]) for each in tables for path, _ in each.played]
        eventually(lambda: {site.redis.client.type(log) for log in logs} == {b"string"})
        for table in tables:
            for game, seen in table.played:
                figures["events"] += check_game(game, table.players, seen)
                figures["games"] += 1
        assert not site.redis.client.keys("cardtable:*:due"), "a game is left unfinished"
        eventually(lambda: not site.redis.client.keys("cardtable:*:outbox"))
        figures["erased accounts"] = check_erased(site, tables)
        figures["notices"] = sum(check_notices(site, table) for table in tables)
        figures["results"] = sum(map(check_results, tables))
        figures["reviews"] = sum(check_reviews(site, table) for table in tables)
        failures = [line for line in site.output if '"status": 500' in line or "backs off" in line]
        assert not failures, failures
        figures["acknowledged moves"] = sum(len(player.acknowledged) for player in players)
        figures["retries"] = sum(c.retries for c in players + [table.reader for table in tables])
        figures["replies lost"] = site.relay.dropped
    return figures


def shuffled(count, seed):
    """Every kind of fault about equally often."""
    faults = [FAULTS[number % len(FAULTS)] for number in range(count)]
    random.Random(seed).shuffle(faults)
    return faults


@click.command()
@click.option("--faults", default=200, type=click.IntRange(1, 10_000))
@click.option("--seed", default=0, help="For the order of the faults.")
def main(faults, seed):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        figures = storm(Path(folder), shuffled(faults, seed), seed)
    for name, figure in sorted(figures.items()):
        click.echo(f"{figure:8} {name.replace('_', ' ')}")
    click.echo(f"Nothing was lost, doubled or left unfinished in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
