"""deploy/Caddyfile in a real Caddy, with curl as the HTTP/2 client."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urljoin, urlsplit

import pytest

from tests.deploy.programs import ROOT, edited, program
from tests.remote import running
from tests.support import processes
from tests.support.client import Client
from tests.support.positions import ACE_AND_OUT, finish_nertz
from tests.support.processes import PATIENCE, eventually, free_port

# Caddy stays on loopback, signs its own certificate, and leaves the machine's trust store alone.
LOCAL = """
{
	admin off
	default_bind 127.0.0.1
	local_certs
	skip_install_trust
	auto_https disable_redirects
"""


class Site:
    def __init__(self, url, authority, log):
        self.url, self.authority, self.log = url, authority, log
        self.curl = [program("curl"), "-sN", "--noproxy", "*", "--cacert", authority]
        self.curl += ["--max-time", str(PATIENCE)]

    def fetch(self, path, *flags):
        """The HTTP version, the status and the body."""
        command = [*self.curl, *flags, "-w", "\n%{http_version} %{http_code}", self.url + path]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        body, _, last = output.rpartition("\n")
        return last.split()[0], int(last.split()[1]), body


@contextmanager
def caddy(folder, upstream, changes=None):
    address = f"localhost:{free_port()}"
    local = {"\n{\n": LOCAL, "cards.example.com {": f"{address} {{", "127.0.0.1:8000": upstream}
    file = folder / "Caddyfile"
    file.write_text(edited((ROOT / "deploy/Caddyfile").read_text(), local | (changes or {})))
    env = {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    with processes.Process(command=[program("caddy"), "run", "--config", file], env=env) as proxy:
        proxy.expect("certificate obtained successfully")
        authority = folder / "caddy/pki/authorities/local/root.crt"
        site = Site(f"https://{address}", authority, proxy.output)
        eventually(lambda: site.fetch("/metrics")[1])
        yield site


def follow_a_game(site, north, root=""):
    """Each move waits for the frame before it, so a proxy that held one back would stall this."""
    game = north.started("nertz", north.player("East"), position=ACE_AND_OUT)
    ticket = north.post(f"{game}/tickets", status=201)["ticket"]
    url = f"{site.url}{root}{game}/stream?ticket={ticket}"
    with subprocess.Popen(
        [*site.curl, "-i", "--compressed", url], stdout=subprocess.PIPE, text=True
    ) as curl:
        assert curl.stdout.readline().split() == ["HTTP/2", "200"]
        frames = (json.loads(line[6:]) for line in curl.stdout if line.startswith("data: "))
        assert next(frames)["view"]["you"] == 0
        flip = ("-H", f"Authorization: Bearer {north.token}", "-d", '{"type": "flip"}')
        assert site.fetch(f"{root}{game}/moves", *flip)[:2] == ("2", 200)
        assert next(frames)["event"]["type"] == "flipped"
        finish_nertz(north, game)
        assert list(frames)[-1]["event"]["type"] == "game_finished"


def test_it_serves_https_with_http2_and_unbuffered_streams(tmp_path, north):
    with caddy(tmp_path, urlsplit(north.base).netloc) as site:
        follow_a_game(site, north)
        assert site.fetch("/")[:2] == ("2", 200)
        assert site.fetch("/metrics") == ("2", 404, "")


def test_a_bot_account_plays_over_https_only_with_a_certificate_that_it_trusts(
    tmp_path, north, monkeypatch
):
    with caddy(tmp_path, urlsplit(north.base).netloc) as site:
        command = ("bot", running.FUNCTION, "--url", site.url)
        with processes.Process(*command, env=running.environment(tmp_path)) as wary:
            wary.expect("Cannot reach .* certificate verify failed")
        monkeypatch.setenv("SSL_CERT_FILE", str(site.authority))
        with running.Bot(site.url, tmp_path) as bot:
            game = bot.start(north, "nertz")
            eventually(lambda: "flipped" in str(north.get(f"{game}/events")))


@pytest.mark.parametrize("directive", ["handle", "handle_path"])
def test_it_serves_under_a_root_path_whether_or_not_that_is_stripped(
    tmp_path, redis_server, directive
):
    block = f"redir /cards /cards/\n{directive} /cards/* {{\nimport cardtable\n}}"
    with (
        processes.api(redis_server.url, "--root-path", "/cards") as api,
        caddy(tmp_path, urlsplit(api.url).netloc, {"import cardtable": block}) as site,
    ):
        follow_a_game(site, Client(api.url.rstrip("/")).player(), "/cards")
        for page in ("/cards/", "/cards/docs/"):
            _, status, html = site.fetch(page, "-L")
            base = re.search(r'<base href="([^"]+)"', html)
            links = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)([^"]+)"', html)
            assert status == 200
            assert links
            for link in links:
                path = urljoin(base[1] if base else page, link)
                assert path.startswith("/cards/")
                assert site.fetch(path, "-I")[1] == 200
        for path in ("/cards/metrics", "/cards/cards/metrics"):
            assert site.fetch(path) == ("2", 404, "")


def test_a_read_and_a_keyed_move_wait_for_a_restart(tmp_path, redis_server, north, east):
    game, port = north.started("nertz", east), free_port()
    headers = ("-H", f"Authorization: Bearer {north.token}", "-H", "Idempotency-Key: one")
    patient = {"lb_try_duration 15s": f"lb_try_duration {PATIENCE}s"}
    with caddy(tmp_path, f"127.0.0.1:{port}", patient) as site, ThreadPoolExecutor() as pool:
        eventually(lambda: "".join(site.log).count("HTTP request failed") > 1)
        read = pool.submit(site.fetch, game)
        move = pool.submit(site.fetch, f"{game}/moves", *headers, "-d", '{"type": "flip"}')
        with processes.api(redis_server.url, "--port", port):
            assert (read.result()[1], move.result()[1]) == (200, 200)
    assert [event["type"] for event in north.events(game)].count("flipped") == 1


def test_a_failed_stream_leaves_no_ticket_in_the_log(tmp_path):
    with caddy(tmp_path, f"127.0.0.1:{free_port()}", {"lb_try_duration 15s": ""}) as site:
        assert site.fetch("/v1/games/g/stream?views=true&ticket=hush")[1] in (502, 503)
        eventually(lambda: "/v1/games/g/stream?views=true" in "".join(site.log))
        assert "hush" not in "".join(site.log)
