"""One suite for the store, on a single Redis, on Sentinel after a failover, and on a Cluster."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from service.app.results import counting, totals
from service.store import keys
from service.store.accounts import Account
from service.store.chat import Deleted, Said
from service.store.database import Database, Unavailable
from service.store.due import Claimed
from service.store.entries import GENESIS, chained
from service.store.followers import Followers
from service.store.log import Append, Conflict, Entry, IndexChanges, Repeat, Stored
from service.store.outbox import Owed
from service.store.standings import Series
from service.store.store import Store
from service.store.subscriptions import LOG, announcement
from tests.support.commands import Operator
from tests.support.deployments import Cluster, Sentinel, Single
from tests.support.processes import PATIENCE, eventually
from tests.support.results import result

FIRST, SECOND = Entry(1, b"h1", b"\xff[]\r\n"), Entry(2, b"h2", b"9007199254740993")


def opening(game, **details):
    return Append(game, 0, b"", [FIRST], details.pop("due_at", None), **details)


def an_id(partition):
    return partition + keys.random_text(21)


@pytest.fixture(scope="module", params=[Single, Sentinel, Cluster])
def deployment(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("store")) as running:
        yield running


@pytest.fixture(scope="module")
def store(deployment):
    """On Sentinel it has written before the failover, and finds the new primary by itself."""
    if not isinstance(deployment, Sentinel):
        return Store(Database(deployment.url))
    store, game = Store(Database(deployment.url, replicas=1)), keys.new_game_id()
    store.log.append(opening(game))
    deployment.fail_over()

    def found_again():
        with suppress(Unavailable):
            return store.log.read(game, 1)

    assert eventually(found_again) == [FIRST]
    return store


def test_bytes_come_back_as_they_went_in_every_partition(store):
    for game in map(an_id, keys.PARTITIONS):
        assert store.log.append(Append(game, 0, b"", [FIRST, SECOND], None)) == Stored()
        assert list(store.log.whole(game, page=1)) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("seq", "hash_", "shown"), [(0, b"", [FIRST]), (1, b"other", [FIRST]), (2, b"h2", [])]
)
def test_append_off_the_head_changes_nothing(store, seq, hash_, shown):
    game = keys.new_game_id()
    store.log.append(opening(game))
    changes = IndexChanges([(game, "member")], summary=b"late")
    late = Append(
        game, seq, hash_, [Entry(seq + 1, b"x", b"x")], 5, receipts={"r": 2}, changes=changes
    )
    assert store.log.append(late) == Conflict(shown)
    assert store.log.read(game, 1) == [FIRST]
    assert store.log.receipt(game, "r") is None
    assert (store.catalog.size(game), store.catalog.summaries([game])) == (0, [None])


def test_a_log_is_packed_unpacked_and_deleted_in_every_partition(store):
    data, games, log = b'[1,"id",[]]', list(map(an_id, keys.PARTITIONS)), store.log
    entries = [Entry(1, chained(GENESIS, data), data)]
    for game in games:
        log.append(Append(game, 0, GENESIS, entries, None))
        assert log.packs.pack(game, entries)
        assert list(log.whole(game)) == entries
    assert log.packs.unpack(games[0])
    log.delete(games[1], [])
    assert log.packs.are_packed(games) == [False, None] + [True] * 14
    assert log.last_hashes(games) == [entries[0].hash, None] + [entries[0].hash] * 14


def test_one_of_many_racing_writers_wins(store):
    game = keys.new_game_id()
    batches = [Append(game, 0, b"", [Entry(1, b"%d" % n, b"x")], None) for n in range(12)]
    with ThreadPoolExecutor(12) as pool:
        outcomes = list(pool.map(store.log.append, batches))
    assert outcomes.count(Stored()) == 1
    assert store.log.read(game, 1) == batches[outcomes.index(Stored())].entries


def test_receipt_comes_before_the_head(store):
    game = keys.new_game_id()
    store.log.append(opening(game, receipts={"r": 1}))
    store.log.append(Append(game, 1, b"h1", [SECOND], None))
    again = Append(game, 0, b"", [Entry(1, b"x", b"x")], None, receipts={"new": 1, "r": 1})
    assert store.log.append(again) == Repeat("r", 1)
    assert (store.log.receipt(game, "r"), store.log.receipt(game, "new")) == (1, None)


def test_batch_that_is_sent_again_finds_its_own_entries_and_not_a_receipt(store):
    game = keys.new_game_id()
    batch = Append(game, 0, b"", [FIRST, SECOND], None, receipts={"r": 1})
    assert store.log.append(batch) == Stored()
    assert store.log.append(batch) == Conflict([FIRST, SECOND])


def test_lists_merge_the_partitions(store):
    index, games = keys.random_text(8), [an_id(p) for p in keys.PARTITIONS]
    for number, game in enumerate(games):
        changes = IndexChanges([(index, f"{number:02}")], summary=game.encode())
        store.log.append(opening(game, changes=changes))
    assert store.catalog.size(index) == 16
    assert store.catalog.last(index, None, 3) == ["15", "14", "13"]
    assert store.catalog.last(index, "02", 3) == ["01", "00"]
    assert store.catalog.summaries(games) == [game.encode() for game in games]


def test_due_game_is_leased_once_and_is_due_again_after_the_lease(store):
    game = an_id("7")
    store.log.append(opening(game, due_at=100))
    assert store.due.earliest() == {"7": 100}
    assert (store.due.overdue(99), store.due.overdue(100)) == (0, 1)
    assert store.due.claim("7", 99, 200, 5, 5) == Claimed([], [], {"7": 100})
    assert store.due.claim("7", 100, 200, 5, 5) == Claimed([game], [], {"7": 200})
    assert store.due.claim("7", 150, 300, 5, 5) == Claimed([], [], {"7": 200})
    assert store.due.claim("7", 200, 300, 5, 5) == Claimed([game], [], {"7": 300})
    store.log.append(Append(game, 1, b"h1", [], None))
    store.due.postpone(game, 400)
    assert store.due.earliest() == {}


def test_games_that_yield_keep_their_times_and_take_no_place_from_the_others(store):
    first, second, later, prompt = games = [an_id("9") for _ in range(4)]
    for game, at in [(first, 10), (second, 20), (later, 500)]:
        store.log.append(opening(game, due_at=at, yields=True))
    store.log.append(opening(prompt, due_at=90))
    assert (store.due.earliest(), store.due.overdue(100)) == ({"9": 10}, 3)
    assert store.due.claim("9", 100, 900, 1, 1) == Claimed([prompt], [first], {"9": 20})
    assert store.due.claim("9", 100, 900, 5, 5) == Claimed([], [second], {"9": 500})
    for game in games:
        store.due.forget(game)


def test_appends_to_many_games_each_get_their_own_outcome(store):
    games = [an_id(partition) for partition in keys.PARTITIONS]
    store.log.append(opening(games[3]))
    outcomes = store.log.append_each([opening(game) for game in games])
    assert outcomes == [Conflict([FIRST]) if game == games[3] else Stored() for game in games]
    assert store.log.last_hashes([*games, an_id("0")]) == [b"h1"] * 16 + [None]


def test_usage_adds_up_by_player_and_day(store):
    counts = {an_id(partition): n for n, partition in enumerate(keys.PARTITIONS * 2, 1)}
    assert store.usage.add(1, counts) == counts
    player = next(iter(counts))
    assert store.usage.add(1, {player: 5}) == {player: 6}
    assert (store.usage.of(1, player), store.usage.of(2, player)) == (6, 0)


def test_latest_time_only_grows(store):
    assert [store.due.latest_time(now) for now in (7, 5, 9)] == [7, 7, 9]


def test_deleted_game_leaves_nothing_and_takes_no_append(store):
    game = keys.new_game_id()
    store.log.append(opening(game, due_at=1, changes=IndexChanges([(game, "m")], summary=b"s")))
    store.log.delete(game, [(game, "m")])
    assert store.log.append(Append(game, 1, b"h1", [SECOND], 1)) == Conflict([])
    assert (store.catalog.size(game), store.catalog.summaries([game])) == (0, [None])
    assert (store.log.read(game, 1), store.due.earliest()) == ([], {})


def test_first_rematch_stands_and_counts_once_it_exists(store):
    game, first = an_id("1"), an_id("2")
    assert store.catalog.name_rematch(game, first) == first
    assert store.catalog.name_rematch(game, an_id("3")) == first
    assert store.catalog.rematch(game) is None
    store.log.append(opening(first))
    assert store.catalog.rematch(game) == first


def test_first_claim_stands_until_it_is_released(store):
    player = keys.new_player_id()
    assert [store.claims.claim(player, "k", each, "body", each) for each in "ab"] == ["a", "a"]
    store.claims.release(player, "k", "a")
    assert store.claims.claim(player, "k", "c", "other", "c") is None
    store.claims.release(player, "k", "b")
    assert store.claims.claim(player, "k", "c", "other", "c") == "c"


def test_an_account_changes_in_one_step_and_only_as_it_was_read(store):
    accounts, player = store.accounts, keys.new_player_id()
    accounts.create(player, Account("North", {"a": b"1"}), 600_000)
    assert accounts.add_token(player, "b", b"2", label="Wall", scoped=True, by="a")
    assert not accounts.rename(player, "East", by="b")
    assert accounts.set_recovery(player, b"", b"code", by="a")
    assert not accounts.set_recovery(player, b"", b"other", by="a")
    assert accounts.suspend(player, 5)
    assert not accounts.recover(player, b"code", "c", b"3", "")
    assert accounts.read(player) == Account(
        "North", {"a": b"1", "b": b"2"}, {"b": "Wall"}, b"code", 5
    )
    assert accounts.unsuspend(player)
    assert accounts.recover(player, b"code", "c", b"3", "")
    assert not accounts.add_token(player, "d", b"4", by="a")
    assert accounts.read(player) == Account("North", {"c": b"3"}, recovery=b"code")
    assert not accounts.erase(player, b"")
    assert accounts.erase(player, b"code", by="c")
    accounts.drop_indexes([f"player:{player}", f"left:{player}"])
    assert (accounts.read(player), accounts.names([player])) == (None, {})
    assert accounts.sign_up_code("first") == accounts.sign_up_code("second")


def test_account_keeps_its_tokens_and_no_token_makes_an_account(store):
    player, expired = keys.new_player_id(), keys.new_player_id()
    store.accounts.create(player, Account("北", {"a": b"1"}), 600_000)
    for each in (player, expired):
        store.accounts.add_token(each, "b", b"2")
    store.accounts.remove_token(player, "a")
    account = store.accounts.read(player)
    assert (account.name, account.tokens) == ("北", {"b": b"2"})
    assert store.accounts.read(expired) is None
    assert store.database.call(player, "PTTL", keys.player(player)) > 0
    store.accounts.keep(player)
    assert store.database.call(player, "PTTL", keys.player(player)) == -1


def test_batch_of_metrics_that_is_sent_twice_counts_once(store):
    for batch in (1, 1, 2):
        store.metrics.add(batch, {"moves": 1.5}, b"report")
    assert store.metrics.totals() == {"moves": 3}
    assert list(store.metrics.reports().values()) == [b"report"]


def node(deployment):
    """Another process's store, and a queue of all that it hears of the subjects it listens to."""
    other, heard = Store(Database(deployment.url)), queue.Queue()
    threading.Thread(target=other.subscriptions.keep_for_ever, daemon=True).start()

    def listen(subject):
        stop = other.subscriptions.listen(subject, lambda topic: heard.put((subject, topic)))
        assert heard.get(timeout=PATIENCE) == (subject, None)
        return stop

    return other, listen, heard


def test_each_node_hears_of_what_it_serves_and_of_nothing_else(store, deployment):
    def subscribers(subject):
        return store.database.call(subject, "PUBSUB", "SHARDNUMSUB", keys.channel(subject))[1]

    nodes = [node(deployment), node(deployment)]
    for partition in keys.PARTITIONS:
        games = [an_id(partition), an_id(partition)]
        stops = [listen(game) for (_, listen, _), game in zip(nodes, games, strict=True)]
        unserved = an_id(partition)
        assert [subscribers(game) for game in (*games, unserved)] == [1, 1, 0]
        for game in (unserved, *games):
            store.log.append(opening(game))
        for (own, _, heard), game in zip(nodes, games, strict=True):
            own.log.append(Append(game, 1, b"h1", [SECOND], None))
            store.database.call(game, *announcement(game, "chat"))
            assert [heard.get(timeout=PATIENCE) for _ in "ab"] == [(game, LOG), (game, "chat")]
        for stop in stops:
            stop()
        eventually(lambda games=games: not any(map(subscribers, games)))
    for other, _, heard in nodes:
        assert heard.empty()
        other.subscriptions.close()


def test_durable_settings_are_recognised(store):
    assert store.database.weaknesses() == []
    assert not any(map(store.database.nearly_full, keys.PARTITIONS))


def test_chat_is_kept_once_found_by_its_author_and_never_outlives_its_log(store):
    author, games = keys.new_player_id(), [an_id("0"), an_id("f")]
    for game in games:
        store.log.append(opening(game))
        assert [store.chat.post(game, 50, author, b"a b", "key") for _ in range(2)] == [50, 50]
        assert store.chat.post(game, 40, author, b"c", None) == 51
        store.chat.delete(game, 60, author, 51)
    lines = [Said(50, author, b"a b"), Deleted(60, 51)]
    assert store.chat.after({games[0]: 0, games[1]: 50}) == {games[0]: lines, games[1]: lines[1:]}
    assert store.chat.said_by(author, 10) == [(game, 50) for game in games]

    store.log.delete(games[0], ())
    store.chat.purge(games[0])
    assert store.chat.post(games[0], 70, author, b"late", None) is None
    assert store.chat.last_number(games[0]) == 0
    assert store.chat.said_by(author, 10) == [(games[1], 50)]


def test_a_process_learns_when_redis_has_lost_what_it_said_of_its_followers(store):
    other = Followers(store.database, keys.random_text(8))
    for partition in "0f":
        first, second = an_id(partition), an_id(partition)
        version = other.tell(partition, 0, {first: b"1", second: b"2"})
        assert other.tell(partition, version + 1, {first: b"3"}) == 0
        assert other.tell(partition, version, {second: b""}) == version + 1
        assert store.followers.elsewhere([first, second]) == [[b"1"], []]
        assert other.elsewhere([first]) == [[]]


def test_a_task_is_stored_only_with_its_append_and_reaches_a_player_in_another_slot(store):
    game, player = an_id("1"), an_id("e")
    store.accounts.create(player, Account("North", {}), 60_000)
    assert store.log.append(opening(game, owed=[Owed(100, "first")])) == Stored()
    assert store.log.append(opening(game, owed=[Owed(100, "second")])) == Conflict([FIRST])
    assert (store.outboxes.earliest(), store.outboxes.size()) == ({"1": 100}, 1)
    assert store.outboxes.claim("1", 100, 200, 5) == ([("1", "first")], {"1": 200})
    assert store.outboxes.claim("1", 199, 300, 5) == ([], {"1": 200})
    assert store.inboxes.add_each([(player, b"notice")]) == [True]
    store.outboxes.settle({("1", "first"): None})
    assert store.outboxes.size() == 0
    assert [kept.data for kept in store.inboxes.read(player, None, 5)] == [b"notice"]


def test_a_club_changes_only_from_what_was_read_and_a_player_has_so_many(store):
    club, other, player = an_id("1"), an_id("2"), an_id("e")
    assert store.clubs.note(player, club, "a") == "gone"
    store.accounts.create(player, Account("North", {}), 60_000)
    assert [store.clubs.note(player, each, "a", most=1) for each in (club, other)] == [
        "noted",
        "full",
    ]
    store.clubs.drop_notes(player, {club: "older"})
    assert store.clubs.notes(player) == {club: "a"}

    swaps = [(None, b"1", "r"), (None, b"1"), (None, b"2", "late"), (b"2", None)]
    assert [store.clubs.swap(club, *each) for each in swaps] == [True, True, False, False]
    assert store.clubs.read_each([club, other]) == [b"1", None]
    assert [store.clubs.has_receipt(club, each) for each in ("r", "late")] == [True, False]
    assert store.clubs.swap(club, b"1", None)
    assert store.clubs.read(club) is None


def test_the_operators_commands_reach_every_server(deployment, store):
    operator = Operator("--redis-url", deployment.url)
    files = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*/nertz.export.json"))
    ids = {path.split("/")[2] for path in operator.run("import", *files).stdout.split()}
    assert {game["id"] for game in operator.ask("games", "--imported")["games"]} == ids
    spread = [an_id(partition) for partition in keys.PARTITIONS]
    store.log.append_each([opening(game) for game in spread])
    assert set(store.inventory.game_ids()) >= {*ids, *spread}
    for measured in (True, False):
        sizes = {each.owner: each.size for each in store.inventory.holdings(measured=measured)}
        assert all(sizes[game] > 0 for game in spread)
    for game in ids:
        operator.run("admin", "delete", game, "--yes")
        assert not store.inventory.has_keys(game)
        assert store.inventory.index_entries(game) == set()
    assert {act["subject"] for act in operator.ask("log")["log"]} == ids


def test_results_count_once_for_players_and_a_club_in_any_partition(store):
    players, series = [an_id(p) for p in "05af"], Series(keys.new_game_id(), "rummy")
    store.clubs.swap(series.club, None, b"club")
    for player in players:
        store.database.write(player, "HSET", keys.player(player), "name", "North")
    results = [result(series.club, -at % 20, *((p, "won", 3) for p in players)) for at in range(20)]
    assert [len(counting.count(store, results).added) for _ in range(2)] == [20, 0]
    assert set(players) <= set(store.inventory.players_with_results())
    assert series.club in store.inventory.clubs_with_results()
    store.records.recount(players[0])
    assert [store.records.counts(player) for player in players] == [{"rummy won": 20}] * 4
    assert totals.between(store.club_results, series, 2, 19) == dict.fromkeys(
        players, (17, 17, 0, 51)
    )
    store.club_results.delete(series.club, ["nertz", "rummy"])
    assert totals.between(store.club_results, series, 0, 20) == {}
