"""Loading with marshmallow, and telling the caller of the first field at fault."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError

from service.app.vocabulary import Invalid

_UNKNOWN = "Unknown field."


class Strict(Schema):
    """A misspelt field is never ignored, and its error suggests the field that was meant."""

    error_messages: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        "unknown": _UNKNOWN,
        "type": "Must be a JSON object.",
    }

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        names = [field.data_key or name for name, field in self.load_fields.items()]
        for name, messages in error.messages_dict.items():
            if messages == [_UNKNOWN]:
                messages[0] += "".join(
                    f" Did you mean {m}?" for m in get_close_matches(name, names, 1)
                )


def load(schema: Schema, data: Mapping[str, Any], path: str = "") -> Any:
    """Raises `Invalid`. `path` is where the data stands in the request."""
    try:
        return schema.load(data)
    except ValidationError as error:
        faults = _faults(error.messages, path)
        # A misspelt field is also a missing one, and the misspelling says more.
        field, detail = min(faults, key=lambda fault: not fault[1].startswith(_UNKNOWN))
        raise Invalid(field or "body", detail) from None


def _faults(messages: Any, path: str) -> list[tuple[str, str]]:
    if not isinstance(messages, dict):
        return [(path, str(messages[0]))]
    return [
        fault
        for key, inner in messages.items()
        for fault in _faults(inner, path if key == "_schema" else f"{path}.{key}".lstrip("."))
    ]
