"""No host takes a bot's seats, requests or quota from the others."""

from types import SimpleNamespace

import pytest

from service.app.access.quota import DAILY_QUOTA
from tests.remote.in_process import invited, running, sits
from tests.support.client import id_of
from tests.support.positions import ACE_AND_OUT, TWO_HANDS
from tests.support.processes import eventually
from workers.remote import runner, shares
from workers.remote.shares import Shares, host_over_share


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(shares, "time", clock)
    return clock


def test_a_lobby_that_never_starts_makes_way(north, account, function, monkeypatch):
    monkeypatch.setattr(runner, "IDLE_LOBBY_SECONDS", 0)
    with running(account, 1) as said:
        lobbies = [invited(north, account, north.make_table("rummy")) for _ in range(2)]
    assert [sits(account, lobby) for lobby in lobbies] == [False, True]
    assert any(line.startswith(f"{id_of(lobbies[0])}: Left") for line in said)


def test_a_host_with_every_seat_gives_up_lobbies_and_then_games(
    north, east, south, account, function
):
    def table(host):
        return invited(host, account, host.make_table("rummy", position=TWO_HANDS))

    with running(account, 3):
        games = [table(north) for _ in range(3)]
        for game in games[:2]:
            north.post(f"{game}/start")
        eventually(lambda: len(function.started) == 2)
        games.append(table(east))
        assert [sits(account, game) for game in games] == [True, True, False, True]
        games += table(east), table(north), table(south)
    assert [sits(account, game) for game in games] == [False, True, False, True, False, False, True]


def test_strangers_leave_a_host_a_quarter_of_the_seats():
    strangers = list(map(str, range(30)))
    assert host_over_share(["north"] * 10 + strangers, "east", 40) is None
    assert host_over_share(["north"] * 11 + strangers[1:], "east", 40) == "north"


def test_a_host_gets_under_half_of_a_days_quota(clock):
    each, commands = Shares(), 0
    while clock.now < 24 * 60 * 60:
        clock.now += each.spend("north", command=True, alone=True)
        commands += 1
    stored = 3 * commands  # A key, and on average fewer than two events.
    assert 0.3 * DAILY_QUOTA < stored < 0.5 * DAILY_QUOTA
    assert each.spend("east", command=True, alone=False) == 0


@pytest.mark.parametrize(("alone", "seconds"), [(True, 0), (False, 10)])
def test_a_host_gets_half_of_the_requests_while_others_play(clock, alone, seconds):
    each = Shares()
    for _ in range(2_000):
        clock.now += each.spend("north", command=False, alone=alone)
    assert clock.now == pytest.approx(seconds)


def test_only_the_tables_of_that_host_slow_down(north, east, account, function, monkeypatch):
    spent = set()

    def spend(_shares, host, *, command, alone):
        spent.add((host, command, alone))
        return 0.001 * (host == north.id)

    monkeypatch.setattr(Shares, "spend", spend)
    games = []
    with running(account, 2) as said:
        for host in north, east:
            games.append(invited(host, account, host.make_table("nertz", position=ACE_AND_OUT)))
            host.post(f"{games[-1]}/start")
            eventually(lambda host=host: (host.id, True, host is north) in spent)
    assert [line.partition(":")[0] for line in said if "Slowing" in line] == [id_of(games[0])]
