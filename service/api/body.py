"""Reading a request's body as JSON, whatever its content type says."""

import json
from typing import Any, NoReturn

from service.api.problems import Malformed, TooLarge
from service.app.errors import ErrorCode
from service.app.vocabulary import Invalid

MOST_BYTES = 64 * 1024
MOST_DEPTH = 12


def parse(data: bytes) -> dict[str, Any]:
    """An empty body is an empty object. A byte-order mark and UTF-16 are read as Windows means."""
    if len(data) > MOST_BYTES:
        raise TooLarge(ErrorCode.BODY_TOO_LARGE, f"A body may have {MOST_BYTES} bytes at most.")
    try:
        text = data.decode(json.detect_encoding(data)).strip()
        body = _decoder.decode(text) if text else None
    except UnicodeError:
        raise Malformed(ErrorCode.NOT_JSON, "The body is not JSON: it is not UTF-8 text.") from None
    except ValueError as error:
        raise Malformed(ErrorCode.NOT_JSON, f"The body is not JSON: {error}.") from None
    except RecursionError:
        raise _too_deep() from None
    if body is None:
        return {}
    if not isinstance(body, dict):
        raise Invalid("body", "Must be a JSON object.")
    if text.count("{") + text.count("[") > MOST_DEPTH and _deeper_than(MOST_DEPTH, body):
        raise _too_deep()
    return body


def canonical(value: object) -> bytes:
    """One spelling for all the ways in which a client might write a value."""
    return json.dumps(value, sort_keys=True).encode()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Invalid(name, "Is given twice.")
        fields[name] = value
    return fields


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is no JSON value")


def _deeper_than(levels: int, value: Any) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(levels - 1, item) for item in inner)


def _too_deep() -> Invalid:
    return Invalid("body", f"Is nested more than {MOST_DEPTH} deep.")


_decoder = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_no_constant)
