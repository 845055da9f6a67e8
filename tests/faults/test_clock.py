"""The wall clock steps back."""

from benchmarks.servers import stepping_back
from service.app.runtime.clock import SteadyClock
from tests.support import processes
from tests.support.client import Client
from tests.support.processes import RedisServer, eventually


def test_the_steady_clock_follows_the_wall_forward_and_never_back():
    wall = [5_000_000]
    clock = SteadyClock(lambda: wall[0])
    wall[0] = 9_000_000
    assert clock() == 9_000_000
    wall[0] = 1_000_000
    assert 9_000_000 <= clock() < 9_060_000
    eventually(lambda: clock() > 9_000_010)
    clock.advance_to(2_000_000)
    assert clock.lead_ms > 8_000_000
    clock.advance_to(20_000_000)
    assert 20_000_000 <= clock() < 20_060_000
    wall[0] = 30_000_000
    assert clock() == 30_000_000


def test_bots_play_on_after_a_step_back_and_after_a_restart_behind_the_time(tmp_path):
    stepped = tmp_path / "stepped"
    env = processes.environment(**stepping_back(stepped))

    def plays_on(client):
        seq = client.get(game)["seq"]
        return eventually(lambda: client.get(game)["seq"] > seq + 20)

    with RedisServer(tmp_path) as redis:
        with processes.serve("--redis-url", redis.url, env=env) as server:
            host = Client(server.url).player()
            options = {"target_score": 10_000, "break_seconds": 0}
            game = host.started("nertz", bots=4, delay_ms=50, sit=False, options=options)
            stepped.touch()
            assert plays_on(host)
            server.expect(r"clock is 3[56]\d\d s behind")
        with processes.serve("--redis-url", redis.url, env=env) as server:
            host = host.at(server.url)
            assert plays_on(host)
            assert host.get(f"{game}/audit")["ok"]
