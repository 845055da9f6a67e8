"""A user's bot: finding `module:function`, and calling it. All that goes in or out is JSON data."""

import sys
from collections.abc import Callable
from hashlib import sha256
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path
from traceback import format_exception
from typing import Any

import msgspec

Json = dict[str, Any]

NAME_FORM = "module:function, such as my_bot:choose for the function choose in my_bot.py"


class BadFunction(Exception):
    """A function that cannot be loaded. The message says what to change."""


class BadAnswer(Exception):
    """A function raised, or returned no body. The message reads on from the function's name."""


class BotFunction:
    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function
        self._events = _events_parameter(function)
        self.wants_events = self._events is not None

    def ask(self, view: Json, events: list[Json]) -> Json:
        """The body of its move. `events` are those since the last call for this seat and game, and
        count only if it `wants_events`. Raises `BadAnswer`.
        """
        try:
            if self._events is None:
                answer = self._function(view)
            elif self._events.kind is Parameter.POSITIONAL_ONLY:
                answer = self._function(view, events)
            else:
                answer = self._function(view, events=events)
        except (Exception, SystemExit) as error:
            raise BadAnswer(f"raised {error!r}.") from error
        try:
            body = msgspec.json.decode(msgspec.json.encode(answer))
        except (TypeError, ValueError, RecursionError, msgspec.MsgspecError):
            body = None
        if not isinstance(body, dict):
            raise BadAnswer(
                f"returned {answer!r:.200}, and a move is a dict of JSON data, as in legal_moves."
            )
        return body


def is_name(name: str) -> bool:
    module_name, _, function_name = name.partition(":")
    return all(word.isidentifier() for word in (*module_name.split("."), function_name))


def load(name: str) -> BotFunction:
    """Looks in the current folder first. Raises `BadFunction`."""
    if not is_name(name):
        raise BadFunction(f"{name!r} is no bot: give {NAME_FORM}.")
    module_name, _, function_name = name.partition(":")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        absent = error.name if isinstance(error, ModuleNotFoundError) else None
        if f"{module_name}.".startswith(f"{absent}."):
            raise BadFunction(f"{name}: there is no module {module_name} in {here}.") from None
        raise BadFunction(f"{name}: importing {module_name} raised {error!r}.") from error
    function: object = getattr(module, function_name, None)
    if not callable(function):
        source = getattr(module, "__file__", None) or module_name
        raise BadFunction(f"{name}: {source} has no function {function_name}.")
    return BotFunction(function)


def source_digest(name: str) -> str:
    """Of the file of a function that has been loaded. Empty if there is none to read."""
    file = getattr(sys.modules.get(name.partition(":")[0]), "__file__", None)
    try:
        return sha256(Path(file).read_bytes()).hexdigest() if file else ""
    except OSError:
        return ""


def forget(name: str) -> None:
    """The next `load` runs the function's module again."""
    sys.modules.pop(name.partition(":")[0], None)


def traceback_text(failure: Exception) -> str:
    """Where the user's code raised, without our own frame. Empty if it did not raise."""
    error = failure.__cause__
    if error is None or error.__traceback__ is None:
        return ""
    return "".join(format_exception(type(error), error, error.__traceback__.tb_next))


def _events_parameter(function: Callable[..., object]) -> Parameter | None:
    """Whatever can be called with a view alone is called so, because it may mean something else by
    `events`. That includes a decorator's wrapper, which may supply them itself.
    """
    try:
        parameters = list(signature(function, follow_wrapped=False).parameters.values())
    except (TypeError, ValueError):
        return None
    for each in parameters[1:]:
        gathers = each.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        if each.name == "events" and each.default is Parameter.empty and not gathers:
            return each
    return None
