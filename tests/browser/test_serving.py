"""How the app reaches a browser. These need none."""

import io

import pytest
import segno

from service.cli import lan
from tests.support import processes


@pytest.mark.parametrize("path", ["/", "/games/any", "/games/any/replay", "/docs"])
def test_a_page_allows_nothing_inline_and_nothing_from_outside(nobody, path):
    response = nobody.send("GET", path)

    assert response.headers["Content-Type"].startswith("text/html")
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_a_module_is_revalidated_and_not_sent_twice(nobody):
    first = nobody.send("GET", "/static/main.js")
    again = nobody.send("GET", "/static/main.js", headers={"If-None-Match": first.headers["ETag"]})

    assert first.headers["Content-Type"].startswith("text/javascript")
    assert first.headers["Cache-Control"] == "no-cache"
    assert again.status_code == 304


@pytest.mark.parametrize("path", ["/static/..%2Fapi%2Fpages.py", "/static/ui", "/docs/index.html"])
def test_only_the_apps_own_files_are_served(nobody, path):
    assert nobody.send("GET", path).status_code == 404


BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"


@pytest.mark.parametrize("path", ["/nope", "/games", "/games/any/else", "/static/no.js", "/v1x"])
def test_a_browser_gets_a_page_for_an_unknown_address(nobody, path):
    response = nobody.send("GET", path, headers={"Accept": BROWSER})

    assert response.status_code == 404
    assert "<h1>No such page</h1>" in response.text
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "Accept" in response.headers["Vary"].split(", ")


@pytest.mark.parametrize(
    ("method", "path", "accept"),
    [
        ("GET", "/nope", None),
        ("GET", "/nope", "*/*"),
        ("GET", "/nope", "application/json, text/html"),
        ("GET", "/nope", "text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2"),
        ("POST", "/nope", BROWSER),
        ("GET", "/v1", BROWSER),
        ("GET", "/v1/nope", BROWSER),
    ],
)
def test_a_program_and_all_of_the_api_keep_the_problem_document(nobody, method, path, accept):
    response = nobody.send(method, path, headers={"Accept": accept})

    assert response.headers["Content-Type"] == "application/problem+json"
    assert (response.status_code, response.json()["code"]) == (404, "no_such_route")


def test_serve_with_lan_prints_the_address_that_it_listens_on(redis_server):
    with processes.serve("--lan", "--host", "localhost", "--redis-url", redis_server.url) as server:
        printed = server.expect(r"open (\S+) or scan this")[1]
        server.expect("not encrypted")

    assert printed == server.url.replace("127.0.0.1", "localhost")


def test_the_qr_code_holds_this_machines_address_on_the_network(monkeypatch, capsys):
    monkeypatch.setattr(lan, "_own_address", lambda: "192.0.2.7")
    code = io.StringIO()
    segno.make("http://192.0.2.7:8000", micro=False).terminal(code, compact=True, border=2)

    lan.announce("0.0.0.0", 8000)

    assert f"open http://192.0.2.7:8000 or scan this:\n{code.getvalue()}" in capsys.readouterr().out


def test_with_no_network_lan_says_so_and_prints_no_code(monkeypatch, capsys):
    monkeypatch.setattr(lan, "_own_address", lambda: None)

    lan.announce("0.0.0.0", 8000)

    printed = capsys.readouterr()
    assert printed.out == ""
    assert "no network" in printed.err
