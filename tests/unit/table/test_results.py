"""Which games count, for whom and how."""

from service.app.results.result import owed
from service.table.commands import Join, Leave
from tests.support.driver import HOST, INVITE, Driver
from tests.support.positions import ACE_AND_OUT
from tests.support.results import QUICK_NERTZ


def nertz(**options):
    return Driver("nertz", QUICK_NERTZ | options)


def finished(table):
    """The one result that the whole log owes, by player."""
    [result] = owed(None, table.play().steps)
    assert (result.at, result.game_name) == (table.table.at, table.game.name)
    return {each.player: (each.outcome, each.score) for each in result.finishes}


def as_it_ended(table, seat):
    return "won" if seat in table.table.winners else "lost", table.table.totals[seat]


def test_it_counts_for_people_who_sat_at_the_start_and_for_no_bot_or_latecomer():
    table = nertz().join("early")
    table.join(HOST, "p1").do("early", Leave(0))
    table.start(bots=2).join("early", invite=INVITE)
    assert finished(table) == {HOST: as_it_ended(table, 1), "p1": as_it_ended(table, 2)}


def test_partners_share_their_seats_result():
    table = nertz(partners=True).join(HOST, "p1", seat=0).join("p2", seat=1).start()
    found = finished(table)
    assert found[HOST] == found["p1"] == as_it_ended(table, 0)
    assert found["p2"] == as_it_ended(table, 1)


def test_whoever_left_has_not_won_though_their_seat_did():
    table = nertz(partners=True).join(HOST, "a", seat=0).join("p1", "b", seat=1).start()
    table.do("a", Leave(0))
    table.do("b", Leave(1))
    found = finished(table)
    assert (found["a"], found["b"]) == (("left", found[HOST][1]), ("left", found["p1"][1]))
    assert "won" in (found[HOST][0], found["p1"][0])


def test_coming_back_to_ones_own_seat_undoes_leaving_and_taking_another_does_not():
    table = nertz().start(humans=3, bots=1)
    for player, first, then in (("p1", 1, 1), ("p2", 2, 3)):
        table.do(player, Leave(first))
        table.do(player, Join(player, then, INVITE))
    found = finished(table)
    assert (found["p1"], found["p2"]) == (as_it_ended(table, 1), ("left", table.table.totals[2]))


def test_all_who_share_the_best_total_have_won():
    table = nertz().start(2)
    while not table.table.ended:
        table.run_due()
    assert [outcome for outcome, _ in finished(table).values()] == ["won", "won"]


def test_a_player_with_a_stand_in_still_sits_and_one_who_was_removed_has_left():
    table = Driver("rummy", {"rounds": 1, "turn_seconds": 10}).start(3)
    while not all(seat.stand_in for seat in table.table.seats[1:]):
        if moves := table.legal(0):
            table.do(0, moves[0])
        else:
            table.run_due()
    table.do(HOST, Leave(2))
    table.amend(events_a_game=table.table.seq + 1)
    found = finished(table)
    assert table.table.seats[1].stand_in
    assert (found["p1"], found["p2"][0]) == (as_it_ended(table, 1), "left")


def test_a_game_that_was_abandoned_prepared_all_bots_or_with_hints_gives_no_result():
    abandoned = nertz().start(humans=1, bots=1)
    abandoned.do(HOST, Leave(0))
    prepared = Driver("nertz", {"target_score": None, "countdown_seconds": 0}, ACE_AND_OUT).start(2)
    prepared.move(0, "play AS nertz foundation", "call_nertz")
    bots = nertz().start(bots=2).play()
    tables = (abandoned, prepared, bots, nertz(hints=True).start(2).play())
    assert [each.table.status for each in tables] == ["abandoned", *["finished"] * 3]
    assert [owed(None, each.steps) for each in tables] == [[]] * 4
