import pytest

from workers.remote import duties, runner, seat


@pytest.fixture
def account(nobody):
    return nobody.player("Counter", plays=["nertz", "rummy"])


@pytest.fixture
def function(monkeypatch):
    """Stands in for each game's process, and shortens the pauses around it."""

    class Function:
        wants_events = alive = True
        started = []  # noqa: RUF012 (a class for each test)

        def __init__(self, _name):
            self.events = []
            self.started.append(self)

        def ask(self, view, events):
            self.events += events
            return Function.choose(view)

        @staticmethod
        def choose(view):
            return view["legal_moves"][0]

        def close(self):
            pass

    monkeypatch.setattr(seat, "FunctionProcess", Function)
    monkeypatch.setattr(duties, "pace_seconds", lambda _view: 0.001)
    monkeypatch.setattr(runner, "_WAIT_SECONDS", 0.1)
    return Function
