import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from ipaddress import ip_network
from urllib.parse import urlsplit

import pytest

from service.api.addresses import client_address
from service.app.access.limits import MOST_LIVE_TABLES, STREAMS_A_PLAYER, Limits
from service.app.access.players import MOST_TOKENS
from service.app.errors import OverLimit
from tests.support import processes
from tests.support.client import Client
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import eventually
from tests.support.sockets import Socket


@pytest.fixture(scope="module")
def guarded(redis_server):
    flags = ("--max-connections", 100, "--trusted-proxies", "127.0.0.0/8")
    with processes.api(redis_server.url, *flags, limits="on") as node:
        yield Client(node.url)


def until_refused(send, most):
    for _ in range(most):
        if (answer := send()).status_code == 429:
            assert int(answer.headers["Retry-After"]) >= 1
            return answer.json()["code"]
    return None


def test_twelve_fast_players_behind_one_address_meet_no_limit(guarded):
    players = [guarded.player(f"Seat {n}") for n in range(12)]
    game = players[0].started("nertz", *players[1:])

    def play(player):
        with player.at(player.base).stream(f"{game}/stream", views="true"):
            return [player.move(game, "flip") for _ in range(50)]

    with ThreadPoolExecutor(12) as pool:
        assert sum(map(len, pool.map(play, players))) == 600


def test_a_player_who_floods_is_limited_and_others_are_not(guarded):
    flooder, other = guarded.player(), guarded.player()
    game = flooder.make_table("nertz")
    assert until_refused(lambda: flooder.send("GET", f"{game}/audit"), 5000) == "rate_limited"
    assert other.get(f"{game}/audit")["ok"]


def test_sign_ups_are_limited_by_the_address_that_a_trusted_proxy_reports(guarded):
    def sign_up(address):
        headers = {"X-Forwarded-For": f"198.51.100.9, {address}"}
        return guarded.send("POST", "/v1/players", {"name": "North"}, headers=headers)

    assert until_refused(lambda: sign_up("203.0.113.1"), 1000) == "rate_limited"
    assert sign_up("203.0.113.2").status_code == 201


def test_forwarded_addresses_count_only_from_trusted_proxies():
    address = partial(client_address, proxies=(ip_network("192.0.2.0/24"),))
    assert address("198.51.100.1", "203.0.113.1") == "198.51.100.1"
    assert address("192.0.2.1", "forged, 203.0.113.1, 192.0.2.2") == "203.0.113.1"
    assert address("2001:db8::1", "") == address("2001:db8::2", "")


def test_wrong_tokens_count_against_their_address():
    limits = Limits(enabled=True, most_streams=1)
    with pytest.raises(OverLimit):
        for _ in range(1000):
            limits.admit(None, "203.0.113.1", cost=20)
    limits.admit("a player", "203.0.113.1", cost=20)


def test_a_socket_counts_as_a_stream_and_its_requests_as_requests(guarded):
    north = guarded.player()
    games = [north.make_table("nertz") for _ in range(STREAMS_A_PLAYER)]
    with Socket(north) as busy, Socket(north), Socket(north, hello=False) as third:
        for game in games[1:]:
            busy.ask("follow", game)
        assert busy.ask("follow", games[0], 429)["code"] == "too_many_streams"
        assert third.ask("hello", status=429, token=north.token)["code"] == "too_many_streams"
        assert north.get(f"{games[0]}/stream", 429)["code"] == "too_many_streams"
        busy.ask("unfollow", games[1])
        third.ask("hello", token=north.token)

        pings = ([third.send("ping") for _ in range(100)] for _ in range(500))
        answers = (third.answer(each) for sent in pings for each in sent)
        answer = next(answer for answer in answers if not answer["ok"])
        assert (answer["problem"]["code"], answer["retry_after"]) == ("rate_limited", 1)


def test_streams_are_capped_below_the_connections_so_that_moves_get_through(guarded):
    north, east = guarded.player(), guarded.player()
    game = north.started("nertz", east, position=ACE_AND_OUT)
    with ExitStack() as streams:
        for _ in range(STREAMS_A_PLAYER):
            streams.enter_context(north.at(north.base).stream(f"{game}/stream"))
        assert north.get(f"{game}/stream", 429)["code"] == "too_many_streams"
        assert north.get(game, 429, wait=1)["code"] == "too_many_streams"
        assert eventually(
            lambda: (
                streams.enter_context(
                    east.at(east.base).send("GET", f"{game}/stream", stream=True)
                ).status_code
                == 503
            )
        )
        north.move(game, "flip")
    assert eventually(
        lambda: north.move(game, "flip") and north.send("GET", f"{game}?wait=0.01").ok
    )


@pytest.mark.parametrize(
    "opening",
    [
        b"",
        b"GET /healthz HT",
        b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
    ],
    ids=["idle", "slow headers", "slow body"],
)
def test_slow_and_idle_connections_cannot_starve_moves(guarded, opening):
    north, east = guarded.player(), guarded.player()
    game = north.started("nertz", east, position=ACE_AND_OUT)
    address = urlsplit(guarded.base)
    with ExitStack() as held:
        for _ in range(300):
            held.enter_context(socket.create_connection((address.hostname, address.port))).sendall(
                opening
            )
        # Less time than the server takes to drop any of them for being slow.
        assert north.at(north.base).send("POST", f"{game}/moves", {"type": "flip"}, timeout=8).ok


def test_a_host_has_a_cap_on_live_tables(guarded):
    north = guarded.player()
    games = [north.make_table("nertz") for _ in range(MOST_LIVE_TABLES)]
    assert north.post("/v1/games", {"game": "nertz"}, 429)["code"] == "too_many_tables"
    north.delete(f"{games[0]}/seats/0")
    assert north.make_table("nertz")


def test_a_player_has_a_cap_on_tokens(north):
    for _ in range(MOST_TOKENS - 1):
        north.post("/v1/players/me/tokens", status=201)
    assert north.post("/v1/players/me/tokens", status=409)["code"] == "too_many_tokens"


def test_an_ipv4_peer_of_a_socket_for_both_families_is_its_ipv4_address():
    address = partial(client_address, proxies=(ip_network("192.0.2.0/24"),))
    assert address("::ffff:198.51.100.1", "") == "198.51.100.1"
    assert address("::ffff:192.0.2.1", "::ffff:203.0.113.1") == "203.0.113.1"
