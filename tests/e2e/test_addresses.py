"""Where the server listens, and under which path."""

import socket

import click
import pytest
import yaml

from service.api import root_path
from service.cli import listener
from service.cli.main import main
from tests.support import processes
from tests.support.client import Client
from tests.support.inprocess import Node


def settings_of(command, monkeypatch, *flags, **variables):
    """Reads the settings, and runs nothing."""
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return main.commands[command].make_context(command, ["--redis-url", "unused", *flags]).params


def service_links(service, host, port, protocol="tcp"):
    """All that Kubernetes puts in a pod's environment for one service."""
    name, url = service.upper().replace("-", "_"), f"{protocol}://{listener.authority(host, port)}"
    link = f"{name}_PORT_{port}_{protocol.upper()}"
    return {
        f"{name}_SERVICE_HOST": host,
        f"{name}_SERVICE_PORT": str(port),
        f"{name}_SERVICE_PORT_HTTP": str(port),
        f"{name}_PORT": url,
        link: url,
        f"{link}_PROTO": protocol,
        f"{link}_PORT": str(port),
        f"{link}_ADDR": host,
    }


@pytest.mark.parametrize("command", ["serve", "api", "worker"])
@pytest.mark.parametrize("link", [("10.0.0.7", 80), ("fd00::7", 8000), ("10.0.0.7", 53, "udp")])
def test_no_variable_that_kubernetes_sets_changes_a_setting(monkeypatch, command, link):
    plain = settings_of(command, monkeypatch)
    # A service may be named after any setting, or any start of one.
    words = [option.name.split("_") for option in main.commands[command].params]
    names = {"-".join(["cardtable", *w[:n]]) for w in words for n in range(len(w) + 1)}
    assert {"cardtable", "cardtable-redis"} <= names
    links = {k: v for name in names for k, v in service_links(name, *link).items()}

    assert settings_of(command, monkeypatch, **links) == plain


def test_a_port_is_still_read_from_its_variable_and_its_flag(monkeypatch):
    assert settings_of("api", monkeypatch, CARDTABLE_PORT="81")["port"] == 81
    linked = settings_of("api", monkeypatch, "--port", "82", CARDTABLE_PORT="tcp://10.0.0.7:80")
    assert linked["port"] == 82


@pytest.mark.parametrize("port", ["80OO", "70000", ":8000", "localhost:8000", "http://host:8000"])
def test_a_mistyped_port_gets_its_error(monkeypatch, port):
    with pytest.raises(click.BadParameter, match=port):
        settings_of("api", monkeypatch, CARDTABLE_PORT=port)


def test_only_the_variable_may_hold_a_services_address(monkeypatch):
    with pytest.raises(click.BadParameter, match="not a valid integer"):
        settings_of("api", monkeypatch, "--port", "tcp://10.0.0.7:8000")


def _has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize("client", ["127.0.0.1", "[::1]"])
def test_the_ipv6_wildcard_serves_both_families(redis_server, client):
    if client == "[::1]" and not _has_ipv6_loopback():
        pytest.skip("This machine has no ::1.")
    with processes.api(redis_server.url, "--host", "::") as node:
        assert Client(node.url.replace("127.0.0.1", client)).get("/healthz") == {"status": "ok"}


@pytest.mark.parametrize("host", ["::", "[::]", "::0", "0:0:0:0:0:0:0:0"])
@pytest.mark.parametrize("ipv6", [True, False])
def test_the_wildcard_takes_ipv4_in_any_spelling_and_without_ipv6(monkeypatch, host, ipv6):
    if not ipv6:
        monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    with listener.listen(host, 0) as listening:
        port = listening.getsockname()[1]
        socket.create_connection(("127.0.0.1", port)).close()
        assert listener.url_of(listening) == f"http://127.0.0.1:{port}"


@pytest.mark.parametrize(
    ("given", "read"),
    [("/", ""), ("cards", "/cards"), ("/cards/", "/cards"), ("/~a/b.c", "/~a/b.c")],
)
def test_a_root_path_is_read_with_or_without_its_slashes(monkeypatch, given, read):
    assert settings_of("api", monkeypatch, "--root-path", given)["root_path"] == read


@pytest.mark.parametrize(
    "given", ["https://host/cards", "/a b", '/"', "/a//b", "/a/..", "/é", "/a\n", "/v1", "a" * 200]
)
def test_a_root_path_that_could_not_work_is_refused(monkeypatch, given):
    with pytest.raises(click.BadParameter):
        settings_of("api", monkeypatch, "--root-path", given)


def test_every_route_starts_with_a_segment_that_root_paths_allow_for(redis_server):
    rules = Node(redis_server.url)._http.application.url_map.iter_rules()
    allowed = {"", *root_path.PAGES, *root_path.RESERVED}
    assert {rule.rule.split("/")[1] for rule in rules} == allowed


@pytest.mark.parametrize("root", ["/cards", "/games", "/v"])
def test_under_a_root_path_a_request_is_answered_with_or_without_the_prefix(redis_server, root):
    flags = ("--redis-url", redis_server.url, "--root-path", root, "--lan", "--host", "localhost")
    with processes.serve(*flags) as server:
        assert server.url.endswith(root)
        assert server.expect(r"open (\S+) or scan")[1].endswith(root)
        whole = Client(server.url).player()
        made = []
        for client in (whole, whole.at(server.url.removesuffix(root))):
            key = {"Idempotency-Key": "one"}
            answer = client.send("POST", "/v1/games", {"game": "nertz"}, headers=key)
            made.append(game := answer.json()["id"])
            assert answer.headers["Location"] == f"{root}/v1/games/{game}"
            assert "private" in client.send("GET", f"/v1/games/{game}").headers["Cache-Control"]
            for page in ("", "/", f"/games/{game}", f"/games/{game}/replay", "/clubs/c", "/docs"):
                assert f'href="{root}/static/icon.svg"' in client.send("GET", page).text
            assert client.get("/nowhere/at/all/", 404)["code"] == "no_such_route"
        assert made[0] == made[1]
        spec = yaml.load(whole.send("GET", "/openapi.yaml").text, yaml.CSafeLoader)
        assert [each["url"] for each in spec["servers"]] == [root]
