"""Standings for any range of dates, as JSON and CSV."""

import csv
import io
import random
from datetime import UTC, datetime

import pytest

from service.app.results import totals
from service.store.standings import Series
from service.table.times import DAY
from tests.support.results import result


def day_of(at):
    return datetime.fromtimestamp(at / 1000, UTC).date().isoformat()


def test_any_range_is_right_and_short_to_read_in_whatever_order_results_come(club):
    chance, players = random.Random(1), [club.player(f"Seat {n}")["id"] for n in range(5)]
    times = [club.now - chance.randrange(3000) * DAY // 2 for _ in range(100)] * 2
    results = [
        result(
            club.id,
            at,
            *(
                (player, chance.choice(("won", "lost", "left")), chance.randrange(-50, 500))
                for player in chance.sample(players, 3)
            ),
        )
        for at in times
    ]
    for start in range(0, len(results), 7):
        assert not club.service.results.count(results[start : start + 9])

    for _ in range(25):
        first, last = sorted(map(day_of, chance.sample(times, 2)))
        finishes = [
            f for each in results if first <= day_of(each.at) <= last for f in each.finishes
        ]
        found = club.standings(**{"from": first, "to": last})
        assert {row["player"] for row in found} == {each.player for each in finishes}
        for row in found:
            own = [each for each in finishes if each.player == row["player"]]
            outcomes = [each.outcome for each in own]
            assert (row["played"], row["won"]) == (len(own), outcomes.count("won"))
            assert row["left"] == outcomes.count("left")
            assert row["mean_score"] == round(sum(each.score for each in own) / len(own), 2)
    prefixes = club.service.store.club_results.before(
        Series(club.id, "rummy"), *times, club.now + 1
    )
    assert max(len(each.results) for each in prefixes) < totals.CHECKPOINT_EVERY


def test_a_checkpoint_that_a_late_result_has_overtaken_is_not_stored(club, monkeypatch):
    stored, win = club.service.store.club_results, (club.north["id"], "won", 0)
    extend = stored.extend

    def overtaken(series, *args):
        monkeypatch.undo()
        stored.add_each([(series, "late", 5, b'[["%b","left",0]]' % win[0].encode())])
        extend(series, *args)

    monkeypatch.setattr(stored, "extend", overtaken)
    club.service.results.count([result(club.id, at, win) for at in range(totals.CHECKPOINT_EVERY)])
    [row] = club.standings()
    assert (row["won"], row["left"]) == (totals.CHECKPOINT_EVERY, 1)


@pytest.mark.parametrize(("game", "order"), [("rummy", "ABCDE"), ("nertz", "ABCED")])
def test_best_is_by_wins_then_their_share_then_the_score_that_the_game_likes(club, game, order):
    outcomes = {"A": "won won lost", "B": "won", "C": "won left", "D": "lost", "E": "lost lost"}
    for score, (name, each) in enumerate(outcomes.items()):
        player = club.player(name)["id"]
        club.service.results.count(
            [result(club.id, 0, (player, how, score), game=game) for how in each.split()]
        )
    assert "".join(row["name"] for row in club.standings(game)) == order


@pytest.mark.parametrize(
    ("zone", "day", "inside", "outside"),
    [
        ("", "2026-03-05", "2026-03-05T23:59:59.999Z", "2026-03-06T00:00Z"),
        ("", "2026-03-05", "2026-03-05T00:00Z", "2026-03-04T23:59:59.999Z"),
        ("America/Chicago", "2026-03-05", "2026-03-06T05:59Z", "2026-03-05T05:59Z"),
        ("America/Chicago", "2026-11-01", "2026-11-02T05:59Z", "2026-11-02T06:00Z"),
        ("Asia/Kathmandu", "2026-03-05", "2026-03-04T18:15Z", "2026-03-05T18:15Z"),
        ("America/Santiago", "2024-04-06", "2024-04-07T03:59Z", "2024-04-07T04:00Z"),
    ],
)
def test_a_day_is_whole_in_its_time_zone(club, zone, day, inside, outside):
    north = club.north["id"]
    club.service.results.count(
        [result(club.id, inside, (north, "won", 0)), result(club.id, outside, (north, "lost", 0))]
    )
    [row] = club.standings(**{"from": day, "to": day, "tz": zone})
    assert (row["played"], row["won"]) == (1, 1)
    [row] = club.standings(**{"from": "0001-01-01", "to": "9999-12-31", "tz": zone})
    assert row["played"] == 2
    assert club.standings(**{"from": "", "to": "", "tz": zone}) == [row]


def test_a_bad_query_names_its_field_and_the_cause(club):
    for params, field, cause in [
        ({"from": "2026-02-30"}, "from", "no such day"),
        ({"to": "5/3/2026"}, "to", "YYYY-MM-DD"),
        ({"to": "2026-03-05T10:00:00Z"}, "to", "YYYY-MM-DD"),
        ({"from": "2026-03-05", "to": "2026-03-04"}, "to", "before the first day"),
        ({"tz": "America"}, "tz", "time zone"),
        ({"game": ""}, "game", "nertz or rummy"),
        ({"format": "xlsx"}, "format", "csv"),
    ]:
        answer = club.ask_standings(**params)
        assert (answer.status_code, answer.json["field"]) == (422, field)
        assert cause in answer.json["detail"]


def test_only_a_members_full_token_reads_them(club):
    scoped = club.post(club.east, "/v1/players/me/tokens", {"scope": "play"})
    for caller, code in ((scoped, "scope_too_narrow"), (club.player("West"), None)):
        answer = club.ask(caller, "GET", f"{club.path}/standings", game="rummy")
        assert answer.json["code"] == (code or club.ask(caller, "GET", club.path).json["code"])


def test_csv_has_present_names_and_keeps_them_text(club):
    cells = {"=1+1": "'=1+1", "@A1": "'@A1", "a;-1": "a;'-1", "007": "'007", "1/2": "'1/2"}
    cells |= {name: name for name in ('Zoë, "Z"', "2Pac", "North-East")}
    players = [club.player(name)["id"] for name in cells]
    finishes = [(each, "lost", n - 1) for n, each in enumerate([club.east["id"], *players])]
    club.service.results.count([result(club.id, club.now, *finishes)])
    club.ask(club.east, "PATCH", "/v1/players/me", {"name": "Øst"})

    answer = club.ask_standings(format="csv", **{"from": "2026-01-01"})

    assert answer.content_type == "text/csv; charset=utf-8"
    assert 'filename="standings-rummy-from-2026-01-01.csv"' in answer.headers["Content-Disposition"]
    heading, first, *rows = csv.reader(io.StringIO(answer.text))
    assert heading == ["\ufeffplayer", "name", "played", "won", "left", "mean_score"]
    assert first == [club.east["id"], "Øst", "1", "0", "0", "-1.0"]
    assert [row[1] for row in rows] == list(cells.values())


def test_standings_take_in_only_so_many_players(club, monkeypatch):
    monkeypatch.setattr(totals, "MOST_PLAYERS", 10)
    guests = [club.player(f"Guest {n}")["id"] for n in range(12)]
    for at, player in enumerate([*guests, *guests]):
        club.service.results.count([result(club.id, at, (player, "won", 0))])
    assert {row["player"]: row["played"] for row in club.standings()} == dict.fromkeys(
        guests[:10], 2
    )
