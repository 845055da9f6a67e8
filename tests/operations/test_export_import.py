"""Games leave one server as JSON lines, and come to another for replay alone."""

import gzip
import json
from pathlib import Path
from unittest.mock import patch

import pytest

from service.app.admin.exports import Exports
from service.app.catalog.packing import Packing
from service.app.catalog.retention import Retention
from service.store import imports, keys
from service.store.database import Database, Unavailable
from service.table.times import DAY
from tests.support import processes
from tests.support.commands import Operator
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*/*.export.json"))
FIRST_DAY = 1_600_000_000_000
"""2020-09-13, at 12:26 UTC."""


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    with processes.RedisServer(tmp_path_factory.mktemp("files"), "--appendfsync", "no") as running:
        yield running


@pytest.fixture
def node(own_redis):
    own_redis.client.flushall()
    node = Node(own_redis.url)
    node.now = FIRST_DAY
    return node


@pytest.fixture
def operator(own_redis):
    return Operator("--redis-url", own_redis.url)


def finished(node, player, **options):
    body = {"game": "nertz", "options": {"target_score": 1, "countdown_seconds": 0} | options}
    game = "/v1/games/" + node.post(player, "/v1/games", body | {"position": ACE_AND_OUT})["id"]
    node.post(player, f"{game}/bots")
    node.post(player, f"{game}/start")
    ace = {"type": "play", "card": "AS", "from": "nertz", "to": "foundation"}
    node.post(player, f"{game}/moves", ace)
    view = node.post(player, f"{game}/moves", {"type": "call_nertz"})
    assert view["status"] == "finished"
    return view["id"]


@pytest.fixture
def three(node):
    """The ids of games that ended on three days in a row."""
    player, ids = node.player("Zoë"), []
    for _ in range(3):
        ids.append(finished(node, player))
        node.now += DAY
    node.post(player, "/v1/games", {"game": "nertz"})
    return ids


def exported(operator, *flags):
    return [json.loads(line)["id"] for line in operator.run("export", *flags).stdout.splitlines()]


def test_each_line_is_the_apis_export_also_of_a_packed_game(node, operator, three, tmp_path):
    service = node.service
    assert Packing(service.store, service.clock, service.meter, 1).pack(three[0])
    file = tmp_path / "games.jsonl.gz"
    assert "Exported 3 games" in operator.run("export", file).stderr
    lines = gzip.decompress(file.read_bytes()).splitlines()
    assert list(map(json.loads, lines)) == [
        node.ask(None, "GET", f"/v1/games/{game_id}/export").json for game_id in three
    ]
    assert "3 of 3 games are sound" in Operator().run("verify", file).stdout


def test_games_are_chosen_by_date_name_or_id(operator, three):
    assert exported(operator, "--from", "2020-09-14") == three[1:]
    assert exported(operator, "--to", "2020-09-14", "--game", "Nertz") == three[:2]
    assert exported(operator, "--from", "2020-09-14T13:00+02:00", "--to", "2020-09-14") == [
        three[1]
    ]
    assert exported(operator, "--game", three[2], "--game", three[0]) == three[::2]
    assert exported(operator, "--game", "rummy", "--game", three[1]) == [three[1]]
    assert "2026-03-31" in operator.run("export", "--to", "01/02/2020", status=2).stderr
    assert "nertz, rummy" in operator.run("export", "--game", "poker", status=2).stderr
    assert "No game" in operator.run("export", "--club", keys.new_game_id(), status=1).stderr


def test_an_export_that_fails_leaves_the_earlier_file(operator, three, tmp_path):
    file = tmp_path / "games.jsonl"
    file.write_text("Notes")
    assert "--force" in operator.run("export", file, status=1).stderr
    operator.run("export", file, "--force")
    whole = file.read_bytes()
    with patch.object(Exports, "write", side_effect=[1, Unavailable("gone")]):
        operator.run("export", file, status=1)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], whole)


def test_a_damaged_game_is_named_and_left_out(operator, three, own_redis):
    own_redis.client.xdel(keys.log(three[1]), "2-0")
    done = operator.run("export", status=1)
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == three[::2]
    assert f"Game {three[1]} is left out" in done.stderr


def test_stored_exports_of_every_format_come_back_the_same(node, operator):
    assert "Imported: 4." in operator.run("import", *FIXTURES).stderr
    for file in FIXTURES:
        given = json.loads(file.read_bytes())
        game, service = f"/v1/games/{given['id']}", node.service
        assert node.ask(None, "GET", f"{game}/export").json == given
        assert Packing(service.store, service.clock, service.meter, 1).pack(given["id"])
        assert node.ask(None, "GET", f"{game}/export").json == given
        assert node.ask(None, "GET", game).json["imported"]


@pytest.mark.parametrize(
    "save",
    [
        lambda lines: "\r\n\r\n".join(lines).encode("utf-16"),
        lambda lines: b"".join(f"{line}\n".encode("utf-8-sig") for line in lines),
        lambda lines: "\n".join(json.dumps(json.loads(each), indent=2) for each in lines).encode(),
        lambda lines: "\n".join(each.replace('{"seq"', '\n{"seq"') for each in lines).encode(),
        lambda lines: "\n".join(json.dumps(json.loads(e), sort_keys=True) for e in lines).encode(),
    ],
    ids=["windows", "joined", "pretty", "as the api", "sorted"],
)
def test_a_file_of_games_is_read_however_it_was_saved(operator, three, own_redis, save):
    content = save(operator.run("export").stdout.splitlines())
    own_redis.client.flushall()
    done = operator.run("import", "-", piped=content)
    assert done.stdout.split() == [f"/games/{game_id}/replay" for game_id in three]


def test_bad_lines_are_named_and_the_rest_is_imported(operator, three, own_redis):
    first, second, third = operator.run("export").stdout.splitlines()
    cut = second[: second.index('{"seq":3')]
    forged = second.replace("Zo\\u00eb", "Eve")
    content = "\n".join([cut, first, "nonsense", "{}", "", forged, second[:200], third]).encode()
    own_redis.client.flushall()
    for done in (
        operator.run("import", "-", piped=content, status=1),
        Operator().run("verify", "-", piped=content, status=1),
    ):
        errors = [line for line in done.stderr.splitlines() if line.startswith("Error")]
        causes = {1: "cut off", 3: "not JSON", 4: "not a cardtable", 6: "seq 2", 7: "cut off"}
        for error, (line, cause) in zip(errors, causes.items(), strict=True):
            assert f"line {line}" in error
            assert cause in error
    assert exported(operator) == three[::2]
    assert exported(operator, "--to", "2020-09-13") == three[:1]


def test_an_import_never_replaces_a_stored_id(node, operator, own_redis):
    player = node.player("North")
    game_id = finished(node, player)
    line = operator.run("export").stdout
    assert "Stored already: 1." in operator.run("import", "-", piped=line).stderr
    assert not node.service.imports.is_imported(game_id)
    own_redis.client.xdel(keys.log(game_id), f"{len(json.loads(line)['entries'])}-0")
    before = own_redis.client.xrange(keys.log(game_id))
    assert "never replaced" in operator.run("import", "-", piped=line, status=1).stderr
    mark = imports.Mark(1, 1)
    entries = list(node.service.store.log.whole(game_id))[:1]
    assert not node.service.store.imports.add(game_id, entries, mark, b"", ("ended", "x"))
    assert own_redis.client.xrange(keys.log(game_id)) == before


def test_an_import_that_is_cut_short_shows_nothing_and_can_be_repeated(node, operator, own_redis):
    run = Database.run

    def all_but_the_last(database, script, *args, **options):
        if script is imports._PUBLISH:
            raise Unavailable("gone")
        return run(database, script, *args, **options)

    with patch.object(Database, "run", all_but_the_last):
        operator.run("import", FIXTURES[0], status=1)
    assert [own_redis.client.ttl(key) > 0 for key in own_redis.client.scan_iter()] == [True]
    assert "Imported: 1." in operator.run("import", FIXTURES[0]).stderr


def test_an_import_gives_those_it_names_nothing_and_is_kept_from_its_day(node, operator, own_redis):
    player = node.player("North")
    game_id = finished(node, player, broadcast_seconds=60)
    game, line = f"/v1/games/{game_id}", operator.run("export").stdout
    node.carry_out_what_is_owed()
    operator.run("admin", "delete", game_id, "--yes")
    before = set(own_redis.client.keys())
    operator.run("import", "-", piped=line)
    added = {keys.parts(key.decode())[0] for key in set(own_redis.client.keys()) - before}
    assert added == {"log", "imported", "summary", "index"}

    for params in ({}, {"at": 3}):
        view = node.ask(player, "GET", game, **params).json
        assert (view["imported"], view["you"], "invite" in view) == (True, None, False)
    for params in ({}, {"after": 0, "views": "true"}):
        streamed = node.streamed(player, f"{game}/stream", b'"view"', **params)
        assert (b'"imported":true' in streamed, b'"invite"' in streamed) == (True, False)
    frames = node.ask(player, "GET", f"{game}/replay").json["frames"]
    assert {frame["view"]["imported"] for frame in frames} == {True}
    assert "online" not in node.ask(player, "GET", f"{game}/presence").json
    assert "imported_at" in node.ask(None, "GET", f"{game}/audit").json
    assert node.ask(None, "GET", f"{game}/replay").json["frames"]
    for method, path, body in [
        ("POST", "chat", {"text": "Hello"}),
        ("GET", "chat", None),
        ("POST", "rematch", None),
        ("POST", "seats", None),
        ("POST", "tickets", {"broadcast": True}),
    ]:
        assert node.ask(player, method, f"{game}/{path}", body).status_code in (403, 409), path
    for path in ("/v1/games", "/v1/players/me/games"):
        assert node.ask(player, "GET", path).json["games"] == []

    service = node.service
    retention = Retention(service.store, service.reader, service.clock, 30)
    node.now = service.store.imports.imported_at(game_id) + 29 * DAY
    assert retention.expired(5) == []
    node.now += 2 * DAY
    retention.delete(*retention.expired(5))
    assert (
        not {keys.parts(key.decode())[0] for key in set(own_redis.client.keys()) - before} & added
    )
