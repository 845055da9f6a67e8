"""An operator who runs a command again whenever it fails, as docs/admin.md says."""

import io
from contextlib import closing, suppress

from service.app.access.limits import Limits
from service.app.admin.journal import Operator
from service.app.fairness import export_file
from service.app.wiring import Service
from service.games.errors import Missing
from service.store.database import Database, Unavailable
from service.store.store import Store
from tests.support.client import id_of
from tests.support.persistence import Persistent
from tests.support.processes import PATIENCE, eventually

_BY = Operator("storm")


def moderate(site, calm):
    """Closes, exports, deletes and imports one game after another. Returns how many."""
    host, count = Persistent(site.urls), 0
    with closing(Database(site.relay.url)) as database:
        service = Service(Store(database), Limits(enabled=False))
        while not count or not calm.wait(1):
            _one_game(service.admin, host)
            count += 1
        acts = _insist(lambda: service.admin.journal.latest(10_000))
    assert len({act.subject for act in acts if act.action == "delete"}) == count
    return count


def _one_game(admin, host):
    game = host.start("rummy", delay_ms=50)
    game_id = id_of(game)

    def export():
        admin.exports.write(game_id, line := io.BytesIO())
        return line.getvalue()

    def delete():
        with suppress(Missing):
            admin.games.delete(game_id, _BY)

    _insist(lambda: admin.games.close(game_id, _BY))
    assert [event.get("by_operator") for event in host.events(game)].count(True) == 1
    final_hash, line = host.ask("GET", f"{game}/audit")["final_hash"], _insist(export)
    _insist(delete)
    assert host.send("GET", game).status_code == 404
    _insist(lambda: admin.importer.add(next(export_file.parts(io.BytesIO(line)))))
    audit = host.ask("GET", f"{game}/audit")
    assert (audit["final_hash"], "imported_at" in audit) == (final_hash, True)


def _insist(act):
    def once():
        with suppress(Unavailable):
            return [act()]

    return eventually(once, 2 * PATIENCE)[0]
