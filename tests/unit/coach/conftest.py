from types import SimpleNamespace

import pytest

from workers.bots.registry import BOTS


@pytest.fixture(autouse=True)
def expert_plays(monkeypatch):
    """A test must give the expert's move if it is asked for, so that none depends on weights."""
    moves = []

    def choose(*_):
        assert moves, "The expert was asked for its move, and this test gives none."
        return moves[-1]

    expert = SimpleNamespace(observe=lambda _: None, choose=choose)
    for levels in BOTS.values():
        monkeypatch.setitem(levels, "expert", lambda *_: expert)

    def given(table, move):
        moves.append(table.parse(move))
        return table

    return given
