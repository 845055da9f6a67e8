from prometheus_client.parser import text_string_to_metric_families

from service.store import keys
from tests.support import processes
from tests.support.client import Client
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import RedisServer, eventually
from tests.support.relay import Relay
from workers.worker import QUEUE

MOVES = "/v1/games/{id}/moves"


def total(text, name, **labels):
    return sum(
        sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == f"cardtable_{name}" and labels.items() <= sample.labels.items()
    )


def test_any_node_shows_the_metrics_of_all_processes(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        processes.api(redis.url, "--api-processes", 2) as first,
        processes.api(redis.url) as second,
    ):
        north = Client(first.url).player()

        def shows(name, value, **labels):
            for node in (first, second):
                ask = Client(node.url).send
                eventually(lambda a=ask: total(a("GET", "/metrics").text, name, **labels) == value)
            return True

        game = north.started("nertz", north.player("East"), position=ACE_AND_OUT)
        with north.stream(f"{game}/stream"), Client(second.url).stream(f"{game}/spectate"):
            for node in (first, second) * 3:
                north.at(node.url).move(game, "flip")
            north.move(game, "call_nertz", status=409)
            north.get(f"/no/such/{game}", 404)
            assert shows("open_streams", 2)
        assert shows("moves_total", 6, game="nertz", by="player")
        assert shows("requests_total", 1, route=MOVES, status="409")
        assert shows("requests_total", 1, route="other")
        assert shows("request_seconds_bucket", 7, route=MOVES, le="+Inf")
        assert shows("processes", 3, role="api")

        bots = north.started("nertz", bots=2, sit=False, options={"nertz_size": 1})
        assert shows("overdue_games", 1)
        with processes.worker(redis.url):
            north.until_ended(bots)
        moves = [e for e in north.events(bots) if e["by"]["kind"] == "bot" and not e["more"]]
        assert shows("moves_total", len(moves), by="bot")
        response = north.send("GET", "/metrics")
        assert response.headers["Content-Type"].startswith("text/plain; version=0.0.4")
        assert total(response.text, "timer_lateness_seconds_count", by="bot") >= 1
        assert total(response.text, "timer_lateness_seconds_sum") > 0


def test_queue_depth_is_that_of_the_queues_own_redis(tmp_path_factory):
    folder = tmp_path_factory.mktemp
    with RedisServer(folder("games")) as games, RedisServer(folder("queue")) as queue:
        node = Node(games.url)
        node.now = 0
        # RQ's own switch: the worker takes no job, and its clock goes on.
        queue.client.set("rq:suspended", 1)
        queue.client.rpush(f"rq:queue:{QUEUE}", "a", "b", "c")
        with processes.worker(games.url, "--queue-url", queue.url):
            eventually(lambda: total(node.ask(None, "GET", "/metrics").text, "queue_depth") == 3)
        assert not games.client.keys("rq:*")


def test_counts_cost_a_move_no_command_and_survive_lost_replies(tmp_path):
    with RedisServer(tmp_path) as redis, Relay(redis.port) as relay:
        node, rival = Node(relay.url), Node(redis.url)
        node.service.players.subscribed(True)
        north, east = node.player("North"), node.player("East")
        body = {"game": "nertz", "position": ACE_AND_OUT, "options": {"countdown_seconds": 0}}
        game = "/v1/games/" + node.post(north, "/v1/games", body)["id"]
        node.post(east, f"{game}/seats")
        node.post(north, f"{game}/start")

        reads = redis.client.info()["total_reads_processed"]
        node.post(north, f"{game}/moves", {"type": "flip"})
        assert redis.client.info()["total_reads_processed"] - reads == 2  # The move, and INFO.

        for each in (rival, node):
            each.post(north, f"{game}/moves", {"type": "flip"})
        relay.drop_replies(keys.METRICS.encode(), 2)
        assert node.ask(None, "GET", "/metrics").status_code == 503
        text = node.ask(None, "GET", "/metrics").text
        assert (total(text, "moves_total"), total(text, "conflicts_total")) == (2, 1)
