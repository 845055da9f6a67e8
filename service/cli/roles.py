"""`cardtable api` and `cardtable worker`: one role each, for several machines."""

import resource
import socket
from typing import Any
from wsgiref.types import WSGIApplication

import click

from service.cli import settings, sign_up
from service.cli.imports import without_gc
from service.cli.lifeline import Supervision
from service.cli.settings import API_FLAGS, COMMON_FLAGS, WORKER_FLAGS, flag

_REDIS_URL = flag(
    "--redis-url", required=True, metavar="URL", help="The Redis that holds the games."
)
_SPARE_FILES = 200


@click.command()
@_REDIS_URL
@API_FLAGS
@COMMON_FLAGS
def api(**given: Any) -> None:
    """Serve the API and the web app. Games also need a worker."""
    supervision = Supervision.inherited()
    from gevent import monkey

    monkey.patch_all()
    with without_gc():
        from service.api.app import create_app
        from service.api.http.server import Server
        from service.app.access.limits import Limits
        from service.app.access.sign_up import SignUpPolicy
        from service.app.wiring import Service
        from service.cli import logs
        from service.cli.listener import listen, url_of
        from service.cli.redis_check import require_redis
        from service.store.database import Database
        from service.store.store import Store
        from workers.coach.advising import advise

    logs.configure(given["log_level"])
    sign_up.check(given)
    if supervision:
        listener, code = socket.socket(fileno=supervision.listener), sign_up.code_of(given)
    else:
        require_redis(given["redis_url"], given["wait_for_replicas"])
        listener, code = listen(given["host"], given["port"]), sign_up.code_of(given)
        url = url_of(listener) + given["root_path"]
        click.echo(f"cardtable api is listening at {url}")
        sign_up.announce(given["sign_up"], code, url)
    policy = SignUpPolicy(given["sign_up"], code) if code else SignUpPolicy(given["sign_up"])
    connections = _allow_connections(given["max_connections"])
    limited = given["rate_limits"] == "on"

    def build() -> tuple[Service, WSGIApplication]:
        proxies = settings.networks(given["trusted_proxies"])
        limits = Limits(enabled=limited, most_streams=connections * 4 // 5)
        database = Database(given["redis_url"], given["wait_for_replicas"])
        service = Service(Store(database), limits, sign_up=policy, adviser=advise)
        return service, create_app(service, proxies, given["root_path"])

    Server(build, listener, given["api_processes"], connections).run()


@click.command()
@_REDIS_URL
@WORKER_FLAGS
@COMMON_FLAGS
def worker(**given: Any) -> None:
    """Play the bots and fire the timeouts."""
    supervision = Supervision.inherited()
    with without_gc():
        from service.app.access.limits import Limits
        from service.app.wiring import Service
        from service.cli import logs
        from service.cli.redis_check import require_queue, require_redis
        from service.store.database import Database
        from service.store.store import Store
        from workers.reviewer import Settings
        from workers.worker import run

    logs.configure(given["log_level"])
    if not supervision:
        require_queue(given)
        require_redis(given["redis_url"], given["wait_for_replicas"])
        click.echo("cardtable worker is running")
    store = Store(Database(given["redis_url"], given["wait_for_replicas"]))
    service = Service(store, Limits(enabled=given["rate_limits"] == "on"), checkpoints=False)
    queue_url = given["queue_url"] or given["redis_url"]
    reviewing = Settings(
        given["redis_url"], given["wait_for_replicas"], queue_url, given["log_level"]
    )
    pack_after_days = settings.days_or_off(given["pack_after_days"])
    run(service, queue_url, given["retention_days"], pack_after_days, reviewing)


def _allow_connections(wanted: int) -> int:
    """Raise the limit on open files, and return how many connections it has room for."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _SPARE_FILES
    if soft != resource.RLIM_INFINITY and soft < needed:
        soft = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return max(soft - _SPARE_FILES, 20)
    return wanted
