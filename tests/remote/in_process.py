"""The runner on threads of the test's own process, with a function that starts no other."""

import threading
from contextlib import contextmanager, suppress

from tests.support.processes import eventually
from workers.remote.client import Client, LockedOut
from workers.remote.runner import Runner


def client_of(bot):
    client = Client(bot.base, print)
    client.token = bot.token
    return client


@contextmanager
def running(bot, tables):
    """Yields what it says. Its token is revoked at the end, which stops it."""
    said, client = [], client_of(bot)
    token = bot.post("/v1/players/me/tokens", status=201)
    client.token = token["token"]

    def run():
        with suppress(LockedOut):
            Runner(client, "mine:choose", bot.id, tables, said.append).run()
        client.close()

    (thread := threading.Thread(target=run, daemon=True)).start()
    try:
        yield said
    finally:
        bot.delete(f"/v1/players/me/tokens/{token['id']}", 204)
        thread.join()


def invited(host, bot, game):
    """Returns once the bot has answered."""
    host.post(f"{game}/invitations", {"player": bot.id})
    eventually(lambda: not host.get(game)["invitations"])
    return game


def sits(bot, game):
    return bot.get(game)["you"] is not None
