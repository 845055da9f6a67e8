"""The real application on a real Redis, in the test's own process, with a clock that tests set."""

from service.api.app import create_app
from service.app.access.limits import Limits
from service.app.wiring import Service
from service.store.database import Database
from service.store.keys import PARTITIONS
from service.store.store import Store
from workers.coach.advising import advise
from workers.coach.reviewing import reviewed


class Node:
    def __init__(self, redis_url, *, limited=False, **settings):
        self.now = 1_800_000_000_000
        limits = Limits(enabled=limited, most_streams=100)
        self.service = Service(
            Store(Database(redis_url)), limits, clock=lambda: self.now, adviser=advise, **settings
        )
        self._http = create_app(self.service).test_client()

    def player(self, name, **body):
        return self.ask(None, "POST", "/v1/players", {"name": name, **body}).json

    def ask(self, player, method, path, body=None, key=None, **params):
        headers = {"Authorization": f"Bearer {player['token']}"} if player else {}
        headers |= {"Idempotency-Key": key} if key else {}
        return self._http.open(path, method=method, json=body, query_string=params, headers=headers)

    def post(self, player, path, body=None):
        response = self.ask(player, "POST", path, body)
        assert response.status_code in (200, 201), response.text
        return response.json

    def carry_out_what_is_owed(self):
        """As a worker would."""
        outboxes = self.service.store.outboxes
        while leases := outboxes.claim(PARTITIONS, self.now, self.now + 2000, 100)[0]:
            self.service.outbox.carry_out(leases)

    def make_reviews(self):
        """As a worker would."""
        while game_id := self.service.reviews.claim():
            self.service.reviews.make(game_id, reviewed)

    def streamed(self, player, path, until, **params):
        """The bytes of a stream, up to the message whose id is `until`, or that has those bytes."""
        mark = until if isinstance(until, bytes) else b"id: %d\n" % until
        response, data = self.ask(player, "GET", path, **params), b""
        assert response.status_code == 200, response.text
        with response:
            for chunk in response.response:
                data += chunk
                if mark in data:
                    return data
        raise AssertionError(f"the stream ended before {until}")
