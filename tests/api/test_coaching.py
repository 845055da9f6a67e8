"""Reviews and hints through their routes."""

import io
from itertools import count
from types import SimpleNamespace

import pytest

from service.app.access import limits, rates
from service.app.admin.journal import Operator
from service.app.coaching import reviews
from service.app.fairness import export_file
from tests.packing.test_same_answers import pack
from tests.support.client import id_of
from tests.support.inprocess import Node
from tests.support.positions import GOING_OUT
from tests.support.processes import RedisServer, eventually
from workers.coach.reviewing import reviewed

SLOW_WAY_OUT = (
    (0, {"type": "draw", "from": "main"}),
    (0, {"type": "discard", "card": "7C"}),
    (1, {"type": "draw", "from": "discard"}),
    (1, {"type": "discard", "card": "7C"}),
    (0, {"type": "draw", "from": "discard"}),
    (0, {"type": "lay_off", "card": "5C", "meld": 0}),
    (0, {"type": "discard", "card": "7C"}),
)
REMARK = "North discarded 7♣, but could have gone out by laying off 5♣, then discarding 7♣."
OPERATOR = Operator("test")


class Site(Node):
    """With no worker, so that a review waits until a test makes it."""

    def __init__(self, redis):
        redis.client.flushall()
        super().__init__(redis.url, limited=True)
        self.redis = redis.client
        self.north, self.east = self.player("North"), self.player("East")

    def started(self, position=GOING_OUT, *, rival=True, **options):
        body = {"game": "rummy", "options": {"rounds": 1, **options}, "position": position}
        game = "/v1/games/" + self.post(self.north, "/v1/games", body)["id"]
        self.post(*((self.east, f"{game}/seats") if rival else (self.north, f"{game}/bots")))
        self.post(self.north, f"{game}/start")
        return game

    def finished(self):
        return self.play(self.started(), SLOW_WAY_OUT)

    def play(self, game, moves):
        for seat, move in moves:
            self.post((self.north, self.east)[seat], f"{game}/moves", move)
        return game

    def outcome(self, player, method, path):
        answer = self.ask(player, method, path)
        return answer.status_code, answer.json.get("code") or answer.json.get("status")

    def status(self, game):
        return self.outcome(None, "GET", f"{game}/review")[1]

    def texts(self, game):
        assert self.ask(self.north, "POST", f"{game}/review").status_code == 202
        self.make_reviews()
        return [each["text"] for each in self.ask(None, "GET", f"{game}/review").json["remarks"]]


@pytest.fixture(scope="module")
def workerless(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("coaching"), "--appendonly", "no") as redis:
        yield redis


@pytest.fixture
def site(workerless):
    return Site(workerless)


def test_a_worker_reviews_a_game_that_has_ended(north, east):
    game = north.started("rummy", east, options={"rounds": 1}, position=GOING_OUT)
    assert north.post(f"{game}/review", status=409)["code"] == "game_not_ended"
    for seat, move in SLOW_WAY_OUT:
        (north, east)[seat].post(f"{game}/moves", move)
    assert north.get(f"{game}/review", 404)["code"] == "no_such_review"

    assert east.post(f"{game}/review", status=202)["status"] == "pending"
    eventually(lambda: north.get(f"{game}/review")["status"] != "pending")

    review = north.get(f"{game}/review")
    assert review["seats"] == [
        {"seat": 0, "moves": 5, "slips": 0, "blunders": 1},
        {"seat": 1, "moves": 2, "slips": 0, "blunders": 0},
    ]
    [remark] = review["remarks"]
    assert (remark["text"], remark["player"]) == (REMARK, north.id)
    assert north.events(game)[remark["seq"] - 1]["type"] == "discarded"
    assert remark["better"] in north.get(game, at=remark["seq"] - 1)["legal_moves"]
    assert north.post(f"{game}/review", status=202) == review


def test_packed_and_imported_games_are_reviewed_and_a_review_goes_with_its_game(site):
    game, admin = site.finished(), site.service.admin
    pack(site.service.store, id_of(game))
    site.service.reader.forget(id_of(game))
    assert site.texts(game) == [REMARK]

    admin.exports.write(id_of(game), line := io.BytesIO())
    admin.games.delete(id_of(game), OPERATOR)
    assert not site.redis.keys("*review*")
    admin.importer.add(next(export_file.parts(io.BytesIO(line.getvalue()))))
    assert site.status(game) == "no_such_review"
    assert site.texts(game) == [REMARK]


def test_a_fork_is_reviewed_from_its_own_first_move(site):
    game = site.finished()
    at = site.ask(None, "GET", f"{game}/events").json["events"]
    drew = next(event["seq"] for event in at if event["type"] == "drew")
    fork = "/v1/games/" + site.post(site.north, f"{game}/forks", {"at": drew})["id"]
    site.post(
        site.east, f"{fork}/seats", {"invite": site.ask(site.north, "GET", fork).json["invite"]}
    )
    site.post(site.north, f"{fork}/start")
    assert site.texts(site.play(fork, SLOW_WAY_OUT[1:])) == [REMARK]


def test_a_closed_lobby_has_an_empty_review(site):
    game = "/v1/games/" + site.post(site.north, "/v1/games", {"game": "nertz"})["id"]
    site.ask(site.north, "DELETE", game)
    assert (site.texts(game), site.status(game)) == ([], "done")


def test_nothing_is_kept_of_a_game_that_is_deleted_while_its_review_waits(site):
    game = site.finished()
    site.ask(site.north, "POST", f"{game}/review")
    site.service.admin.games.delete(id_of(game), OPERATOR)
    site.make_reviews()
    assert not site.redis.keys("*review*")


def test_a_lost_job_is_taken_again_until_it_has_been_lost_too_often(site):
    game, use_cases = site.finished(), site.service.reviews
    site.ask(site.north, "POST", f"{game}/review")
    for _ in range(reviews.MOST_TRIES):
        assert use_cases.claim() == id_of(game)
        site.now += reviews.LEASE_MS - 1
        use_cases.renew(id_of(game))
        site.now += reviews.LEASE_MS - 1
        assert (use_cases.claim(), site.status(game)) == (None, "pending")
        site.now += 1
    assert (use_cases.claim(), site.status(game)) == (None, "failed")
    assert site.texts(game) == [REMARK]


def test_a_review_that_raises_has_failed_and_a_repeated_job_changes_nothing(site):
    game, use_cases = site.finished(), site.service.reviews
    for reviewer, status in ((lambda *_: 1 / 0, "failed"), (reviewed, "done")):
        site.ask(site.north, "POST", f"{game}/review")
        use_cases.make(id_of(game), reviewer)
        use_cases.make(id_of(game), lambda *_: 1 / 0)
        assert site.status(game) == status


def test_waiting_reviews_are_limited_for_a_player_and_in_all(site, monkeypatch):
    *games, last = (site.finished() for _ in range(reviews.MOST_PENDING_A_PLAYER + 1))
    for game in (*games, games[0]):
        assert site.outcome(site.north, "POST", f"{game}/review") == (202, "pending")
    assert site.outcome(site.north, "POST", f"{last}/review") == (429, "too_many_reviews")
    monkeypatch.setattr(reviews, "MOST_PENDING", len(games))
    assert site.outcome(site.east, "POST", f"{last}/review") == (503, "too_many_reviews")
    site.make_reviews()
    assert site.texts(last) == [REMARK]


def test_players_take_turns_at_having_a_game_reviewed(site):
    games, use_cases, order = [site.finished() for _ in range(3)], site.service.reviews, []
    for game, player in zip(games, (site.north, site.north, site.east), strict=True):
        site.ask(player, "POST", f"{game}/review")
        site.now += 1
    while game_id := use_cases.claim():
        use_cases.make(game_id, reviewed)
        order.append(game_id)
    assert order == [id_of(games[n]) for n in (0, 2, 1)]


@pytest.mark.parametrize(
    ("rival", "options", "allowed"),
    [
        (False, {}, True),
        (True, {}, False),
        (True, {"hints": False}, False),
        (True, {"hints": True}, True),
    ],
)
def test_hints_are_for_a_player_alone_with_bots_or_by_the_option(site, rival, options, allowed):
    game = site.started(rival=rival, **options)
    view, hint = (site.ask(site.north, "GET", path).json for path in (game, f"{game}/hint"))
    assert view["hints_allowed"] is allowed
    if allowed:
        assert (hint["move"], hint["seq"]) in [(move, view["seq"]) for move in view["legal_moves"]]
    else:
        assert (hint["status"], hint["code"]) == (403, "hints_off")
    [opening] = site.redis.xrange(f"cardtable:{{{id_of(game)[0]}}}:log:{id_of(game)}", count=1)
    assert (b"hints" in opening[1][b"e"]) == options.get("hints", False)


def test_a_rival_who_has_left_still_keeps_hints_off(site):
    game = site.started()
    site.ask(site.east, "DELETE", f"{game}/seats/1")
    assert site.outcome(site.north, "GET", f"{game}/hint") == (403, "hints_off")


def test_there_is_no_hint_in_a_lobby_out_of_turn_or_after_the_end(site):
    lobby = "/v1/games/" + site.post(site.east, "/v1/games", {"game": "nertz"})["id"]
    ended = site.play(site.started(hints=True), SLOW_WAY_OUT)
    for game in (lobby, site.started(hints=True), ended):
        assert site.outcome(site.east, "GET", f"{game}/hint") == (409, "nothing_to_decide")


def test_hints_have_a_rate_of_their_own(site, monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(thread_time=lambda: 0))
    game = site.started(hints=True)
    answers = (site.ask(site.north, "GET", f"{game}/hint") for _ in range(2000))
    refused = next(answer for answer in answers if answer.status_code != 200)
    assert (refused.status_code, "many hints for" in refused.json["detail"]) == (429, True)
    assert site.ask(site.north, "GET", game).status_code == 200


@pytest.mark.parametrize(("seconds", "others"), [(0.5, 200), (2, 429)])
def test_slow_hints_are_limited_for_a_player_and_for_the_process(
    site, monkeypatch, seconds, others
):
    """A hint by a huge hand holds up every request of its process."""
    game, clock = site.started(hints=True), SimpleNamespace(monotonic=lambda: 1e9)
    monkeypatch.setattr(limits, "time", SimpleNamespace(thread_time=count(0, seconds).__next__))
    monkeypatch.setattr(rates, "time", clock)
    assert site.ask(site.north, "GET", f"{game}/hint").status_code == 200
    assert site.outcome(site.north, "GET", f"{game}/hint") == (429, "rate_limited")
    site.play(game, SLOW_WAY_OUT[:2])
    assert site.ask(site.east, "GET", f"{game}/hint").status_code == others
    clock.monotonic = lambda: 1e9 + 100
    site.play(game, SLOW_WAY_OUT[2:4])
    assert site.ask(site.north, "GET", f"{game}/hint").status_code == 200
