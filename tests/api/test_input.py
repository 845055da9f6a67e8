"""Requests as people really send them work, or name the cause."""

import pytest

from service.api.body import MOST_BYTES
from tests.support.positions import ACE_AND_OUT

NAME = '{"name": "Nörth"}'


@pytest.mark.parametrize(
    ("data", "content_type"),
    [
        (NAME.encode(), None),
        (NAME.encode(), "application/x-www-form-urlencoded"),
        (NAME.encode(), "text/plain"),
        (NAME.encode("utf-8-sig"), "application/json"),
        (NAME.encode("utf-16"), "application/json"),
        (f"\r\n {NAME}\r\n".encode(), "application/json; charset=utf-8"),
        ('{"name": " No\u0308rth "}'.encode(), "application/json"),
        ([NAME[:5].encode(), NAME[5:].encode()], "application/json"),
    ],
)
def test_a_body_is_read_however_it_was_saved(nobody, data, content_type):
    data = iter(data) if isinstance(data, list) else data
    answer = nobody.send("POST", "/v1/players", data=data, headers={"Content-Type": content_type})
    assert (answer.status_code, answer.json()["name"]) == (201, "Nörth")


@pytest.mark.parametrize("data", [b"", b"\n", b"{}", b"null", b'{"seat": null}'])
def test_no_body_is_needed_where_nothing_is(north, data):
    assert north.send("POST", f"{north.make_table('nertz')}/bots", data=data).status_code == 200


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"name=North", 400, "not JSON"),
        (b"{'name': 'North'}", 400, "double quotes"),
        (b'{"name": "North"', 400, "line 1 column 17"),
        (NAME.encode("cp1252"), 400, "not UTF-8"),
        (b'{"name": NaN}', 400, "NaN"),
        (b'{"name": ' + b"9" * 5000 + b"}", 400, "not JSON"),
        (b"", 422, "name: Missing"),
        (b'["North"]', 422, "Must be a JSON object"),
        (b'{"nmae": "North"}', 422, "nmae: Unknown field. Did you mean name?"),
        (b'{"name": "a", "name": "b"}', 422, "name: Is given twice"),
        (b'{"\\ud800": 1}', 422, "Unknown field"),
        (b'{"name": ' + b"[" * 20 + b"]" * 20 + b"}", 422, "nested"),
        (b"[" * 50_000, 422, "nested"),
        (b" " * (MOST_BYTES + 1), 413, str(MOST_BYTES)),
        (b" " * 5_000_000, 413, str(MOST_BYTES)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_gets_its_cause(nobody, data, status, cause):
    answer = nobody.send("POST", "/v1/players", data=data)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"type": "jump"}, "type"),
        ({"type": ["play"]}, "type"),
        ({"card": "1H"}, "card"),
        ({"card": 7}, "card"),
        ({"from": "stock"}, "from"),
        ({"to": "work:4"}, "to"),
        ({"to": "work:1\n"}, "to"),
        ({"to": "foundation:-1"}, "to"),
        ({"count": 0}, "count"),
        ({"count": True}, "count"),
        ({"cuont": 1}, "cuont"),
        ({"if_seq": "5"}, "if_seq"),
    ],
)
def test_a_bad_move_names_its_field(north, east, change, field):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    move = {"type": "play", "card": "AS", "from": "nertz", "to": "foundation"} | change
    assert north.post(f"{game}/moves", move, 422)["field"] == field


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", "/v1/nothing", 404, "no_such_route"),
        ("GET", "/v1/games/%7Bx%7D%00", 404, "no_such_game"),
        ("GET", "/v1/games/0123456789abcdefghjkmn/audit", 404, "no_such_game"),
        ("PUT", "/v1/games", 405, "method_not_allowed"),
        ("GET", "/v1/games?limit=many", 422, "invalid_field"),
        ("GET", "/v1/games?cursor=x", 422, "invalid_field"),
        ("GET", "/v1/games/any?wait=nan", 422, "invalid_field"),
    ],
)
def test_a_bad_address_gets_a_problem_document(nobody, method, path, status, code):
    answer = nobody.send(method, path)
    assert (answer.status_code, answer.json()["code"]) == (status, code)


def test_head_gives_the_length_and_no_body(nobody):
    head, got = nobody.send("HEAD", "/v1/rules"), nobody.send("GET", "/v1/rules")
    assert (head.content, int(head.headers["Content-Length"])) == (b"", len(got.content))


def test_a_trailing_slash_and_a_lower_case_scheme_work(north):
    headers = {"Authorization": f"bearer  {north.token}"}
    assert north.send("GET", "/v1/players/me/?_=1", headers=headers).json()["id"] == north.id


@pytest.mark.parametrize("typed", [str.upper, str.capitalize, " {} ".format])
def test_an_invite_code_is_read_in_any_case_and_the_log_stays_sound(north, east, typed):
    game = north.make_table("nertz", {"open": False})
    invite = north.get(game)["invite"]
    assert east.post(f"{game}/seats", {"invite": f"{invite}X"}, 403)["code"] == "invite_needed"
    assert east.post(f"{game}/seats", {"invite": typed(invite)})["you"] == 1
    assert north.get(f"{game}/audit")["ok"]


def with_foundation(suit):
    layouts = [{"nertz": ["2H"]}, {"nertz": ["KD"]}]
    return {"layouts": layouts, "foundations": [{"suit": suit, "owners": [0]}]}


@pytest.mark.parametrize("suit", ["H", "h", "♥"])
def test_a_suit_is_read_as_it_is_in_a_card(north, east, suit):
    game = north.started("nertz", east, position=with_foundation(suit))
    north.move(game, "play", card="2H", from_="nertz", to="foundation:0")
    assert north.get(f"{game}/audit")["ok"]


@pytest.mark.parametrize("suit", ["x", "", "AH", "hh", 1])
def test_what_is_no_suit_names_its_field(north, suit):
    body = {"game": "nertz", "position": with_foundation(suit)}
    assert north.post("/v1/games", body, 422)["field"] == "position.foundations.0.suit"
