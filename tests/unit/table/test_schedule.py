"""When clocks run out and when bots move."""

from collections import Counter

from service.table import schedule
from service.table.commands import CLOCK, AddBot, Leave, Pause, Tick, Unpause
from service.table.times import timestamp
from tests.support.driver import EPOCH, HOST, Driver, names, rummy

OPEN_PLAY = {"countdown_seconds": 0, "stuck_seconds": None}


def test_times_are_written_in_utc_with_milliseconds():
    assert timestamp(1_769_887_800_250) == "2026-01-31T19:30:00.250Z"
    assert timestamp(0) == "1970-01-01T00:00:00.000Z"


def test_view_shows_the_next_clock():
    deadline = rummy("9S", "KD", turn_seconds=1.5).view().deadline
    assert (deadline.kind, deadline.at) == ("turn", timestamp(EPOCH + 1500))


def test_tick_before_the_deadline_does_nothing():
    table = rummy("9S", "KD", turn_seconds=10)
    table.now += 9999
    assert table.command(CLOCK, Tick()) == []


def test_after_an_outage_one_turn_is_lost_and_new_deadlines_count_from_now():
    table = rummy("9S", "KD", main="2C 3C", turn_seconds=10)
    table.now += 3_600_000
    assert names(table.command(CLOCK, Tick())).count("turn_timed_out") == 1
    assert schedule.due(table.table) == table.now + 10_000


def test_time_never_runs_backwards():
    table = rummy("9S", "KD", main="2C")
    table.now -= 5000
    table.move(0, "draw main")
    assert table.records[-1].at == EPOCH


def test_bots_pause_varies_around_its_mean():
    table = Driver("nertz", OPEN_PLAY).start(1, bots=1, delay_ms=1000)
    pauses = []
    for _ in range(100):
        bot = schedule.next_bot(table.table)
        pauses.append(bot.at - table.now)
        table.now = bot.at
        table.command(bot.by, table.parse("flip"))
    assert 500 <= min(pauses) < 700
    assert 1300 < max(pauses) <= 1500
    assert 900 < sum(pauses) / 100 < 1100


def test_busy_table_cannot_starve_a_bot():
    layouts = [{"nertz": ["3S", "2S", "AS"]}, {"stock": ["2C"]}]
    table = Driver("nertz", OPEN_PLAY, {"layouts": layouts}).start(1, bots=1, delay_ms=1000)
    due = schedule.due(table.table)
    for card in ("AS", "2S", "3S"):
        table.wait(0.1)
        table.move(0, f"play {card} nertz foundation")
    assert schedule.due(table.table) == due


def test_bots_with_no_pause_take_turns():
    table = Driver("nertz", OPEN_PLAY).start(bots=4, delay_ms=0)
    for _ in range(12):
        table.command(schedule.next_bot(table.table).by, table.parse("flip"))
    assert Counter(record.by.seat for record in table.records[-12:]) == dict.fromkeys(range(4), 3)


def test_bot_starts_its_pause_when_the_countdown_ends():
    table = Driver("nertz").start(1, bots=1, delay_ms=100)
    assert schedule.next_bot(table.table) is None
    table.wait(3)
    assert table.now + 50 <= schedule.due(table.table) <= table.now + 150


def test_bot_rests_in_a_pause_and_starts_afresh_after_it():
    table = Driver("nertz", OPEN_PLAY).start(1, bots=1, delay_ms=1000)
    pause = schedule.due(table.table) - table.now
    table.wait(0.4)
    table.do(HOST, Pause())
    assert schedule.next_bot(table.table) is None
    table.wait(60)
    table.do(HOST, Unpause())
    assert schedule.due(table.table) == table.now + pause


def test_bot_answers_an_offer_out_of_turn_and_then_has_nothing_due():
    table = rummy("9S", "KD", main="2C", discards="5H")
    table.do(1, Leave(1))
    assert names(table.run_due()) == ["offer_answered"]
    assert schedule.next_bot(table.table) is None


def test_bots_with_no_pause_leave_a_human_the_whole_time_to_buy():
    table = Driver("rummy", {}, {"hands": [["9S"], ["KD"]], "main": ["2C"], "discards": ["5H"]})
    table.do(HOST, AddBot("easy", 0))
    table.start(1)
    table.command(schedule.next_bot(table.table).by, table.parse("draw main"))
    assert (table.view().waiting_for, schedule.due(table.table)) == ((1,), EPOCH + 5000)


def test_bot_answers_an_offer_within_its_pause():
    position = {"hands": [["9S"], ["KD"]], "main": ["2C"], "discards": ["5H"]}
    table = Driver("rummy", {}, position).start(1, bots=1, delay_ms=100)
    assert EPOCH + 50 <= schedule.due(table.table) <= EPOCH + 150
