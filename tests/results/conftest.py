"""A node with no worker beside it, so that a task waits until a test carries it out."""

import pytest

from tests.fixtures.scenes import Stage
from tests.support.processes import RedisServer
from tests.support.results import QUICK_NERTZ


class Club(Stage):
    """North owns it, and East is a member."""

    def __init__(self, redis):
        super().__init__(redis.url)
        self.redis = redis

    def begin_anew(self):
        self.redis.client.flushall()
        self.north, self.east = self.player("North"), self.player("East")
        club = self.post(self.north, "/v1/clubs", {"name": "Thursdays"})
        self.id, self.path = club["id"], f"/v1/clubs/{club['id']}"
        self.post(self.east, f"{self.path}/members", {"invite": club["invite"]})

    def finish_a_game(self):
        """Nobody moves, so both share the win. Returns the last view."""
        game = self.lobby(self.north, "nertz", QUICK_NERTZ, club=self.id)
        self.post(self.east, f"{game}/seats")
        self.post(self.north, f"{game}/start")
        while not self.table(game).ended:
            self.wait(game)
        return self.get(self.north, game)

    def ask_standings(self, game="rummy", **params):
        return self.ask(self.north, "GET", f"{self.path}/standings", game=game, **params)

    def standings(self, game="rummy", **params):
        return self.ask_standings(game, **params).json["standings"]

    def record(self, player, game="nertz"):
        return self.get(None, f"/v1/players/{player['id']}")["record"][game]

    def keys_naming(self, subject):
        return self.redis.client.keys(f"*{subject}*")


@pytest.fixture(scope="session")
def workerless(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("results"), "--appendonly", "no") as redis:
        yield Club(redis)


@pytest.fixture
def club(workerless):
    workerless.begin_anew()
    return workerless
