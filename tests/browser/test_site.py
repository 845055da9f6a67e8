"""What surrounds the app, at the top of a host and under a root path."""

import json
import struct
from urllib.parse import urljoin

import pytest
import yaml
from playwright.sync_api import expect

from tests.support import processes
from tests.support.client import Client, id_of
from tests.support.clubs import join
from tests.support.positions import GOING_OUT, go_out


@pytest.fixture(scope="module", params=["", "/cards"])
def base(request, redis_server, server):
    if not request.param:
        yield server.url
        return
    with processes.api(redis_server.url, "--root-path", request.param) as node:
        yield node.url


def size_of(page, url):
    answer = page.request.get(url)
    assert answer.headers["content-type"] == "image/png"
    return "{}x{}".format(*struct.unpack(">II", answer.body()[16:24]))


def test_an_unknown_address_leads_home_to_an_app_that_can_be_installed(visit, base):
    page = visit(f"{base}/nope", base=base, phone=True)
    expect(page.get_by_role("heading")).to_have_text("No such page")
    page.get_by_role("link", name="All games").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("cardtable")

    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == f"{base}/"
    icons = json.loads(found["data"])["icons"]
    assert {(icon.get("purpose", "any"), icon["sizes"]) for icon in icons} == {
        (purpose, size) for purpose in ("any", "maskable") for size in ("192x192", "512x512")
    }
    for icon in icons:
        assert size_of(page, urljoin(found["url"], icon["src"])) == icon["sizes"]
    apple = page.locator("link[rel=apple-touch-icon]").evaluate("link => link.href")
    assert apple.startswith(f"{base}/static/")
    assert size_of(page, apple) == "180x180"


def test_every_example_in_the_docs_works_in_the_order_shown(visit, nobody, east):
    """The reader pastes the token and ids from earlier answers, and changes nothing else."""
    spec = yaml.load(nobody.send("GET", "/openapi.yaml").content, yaml.CSafeLoader)
    operations = {
        operation["operationId"]: (method, path, operation)
        for path, methods in spec["paths"].items()
        for method, operation in methods.items()
    }
    blocks = visit("/docs").locator(".opblock")
    expect(blocks).to_have_count(len(operations))
    shown = blocks.evaluate_all("blocks => blocks.map(block => block.id.split('-').at(-1))")
    assert sorted(shown) == sorted(operations)
    reader, ids, recovery, coached = nobody, {}, {}, {}

    for name in shown:
        method, path, operation = operations[name]
        source = {"revokeToken": "createToken", "getPlayer": "getMe", "closeGame": "rematch"}.get(
            name, "createGame"
        )
        values = {each["name"]: each.get("example") for each in operation.get("parameters", ())}
        values["id"] = ids.get("createClub" if path.startswith("/v1/clubs") else source)
        values["message"] = ids.get("postChat")
        values["player"] = east.id
        required = [each for each in operation.get("parameters", ()) if each.get("required")]
        query = {
            each["name"]: each["schema"]["example"] for each in required if each["in"] == "query"
        }
        values |= coached.get(name, {})
        if name == "voteOnUndo":
            values |= undo_asked_by(east, reader)
        body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        if name == "recoverPlayer":
            body = {"example": body["example"] | recovery}
        if name == "eraseMe":
            reader = nobody.player()
        if name == "invitePlayer":
            join(reader, f"/v1/clubs/{ids['createClub']}", east)
            ids["createGame"] = values["id"] = id_of(reader.make_table("rummy"))
            body = {"example": {"player": east.id}}

        answer = reader.send(
            method,
            path.format(**values),
            body.get("example"),
            params=query,
            stream=name == "streamNotices",
        )

        assert answer.ok, f"{name}: {answer.text}"
        answer.close()
        if answer.headers.get("Content-Type") == "application/json":
            ids[name] = answer.json().get("id")
        if name == "createRecoveryCode":
            recovery = answer.json()
        if name == "createPlayer":
            reader = Client(nobody.base, answer.json()["token"])
            coached = games_to_coach(reader, east)


def games_to_coach(reader, other):
    ended = reader.started("rummy", other, options={"rounds": 1}, position=GOING_OUT)
    reviewed = {"id": go_out(reader, ended)["id"]}
    live = {"id": id_of(reader.started("rummy", other, options={"hints": True}))}
    return {"requestReview": reviewed, "getReview": reviewed, "getHint": live}


def undo_asked_by(other, reader):
    game = other.started("rummy", reader, options={"undo_seconds": 600})
    other.move(game, "draw", from_="discard")
    undo = other.post(f"{game}/undos", {}, status=201)
    return {"id": game.rpartition("/")[2], "undo": undo["id"]}
