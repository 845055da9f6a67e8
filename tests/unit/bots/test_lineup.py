"""The bots that a worker keeps between jobs."""

from service.table import schedule
from service.table.commands import Join, Leave
from tests.support.driver import INVITE, Driver
from workers import lineup
from workers.bots.bot import SeatedBot


def test_a_stand_in_sees_the_seat_that_it_plays_and_not_one_that_its_player_had(monkeypatch):
    seats_seen = []

    class Spy(SeatedBot):
        def move(self, table):
            seats_seen.append((self._seat, schedule.next_bot(table).seat))
            return super().move(table)

    monkeypatch.setattr(lineup, "SeatedBot", Spy)
    table, bots = Driver("rummy", {"turn_seconds": 10, "buys": 0}).start(2, 1), lineup.Lineup()

    def until_a_stand_in_moves(seat):
        while True:
            table.now = max(table.now, schedule.due(table.table))
            if moves := table.legal("p0"):
                table.do("p0", moves[-1])
            elif steps := bots.play(table.table, table.now):
                table.steps += steps
                if (steps[0].record.by.kind, steps[0].record.by.seat) == ("stand_in", seat):
                    return
            else:
                table.wait(0)

    until_a_stand_in_moves(1)
    table.do("p1", Leave(1))
    table.do("p1", Join("Back", 2, INVITE))
    until_a_stand_in_moves(2)
    assert all(made_for == playing for made_for, playing in seats_seen)
