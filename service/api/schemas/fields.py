"""Fields that read what people type, and are strict about JSON's types."""

import unicodedata
from typing import Any

from marshmallow import ValidationError, fields, validate

from service.app.vocabulary import Card, is_visible, read_card

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class CardField(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Card:
        card = read_card(value) if isinstance(value, str) else None
        if card is None:
            raise ValidationError("Not a card. Write rank then suit, as in TH or 10h, or JK.")
        return card


class SuitField(fields.String):
    """As in a card: in either letter case, or as its sign."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, attr, data, **kwargs)
        ace = read_card(f"A{text}")
        return ace[1] if ace else text


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Whole(fields.Integer):
    """JSON has one kind of number, so 2.0 is whole too."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if type(value) is not int and not (type(value) is float and value.is_integer()):
            raise ValidationError("Must be a whole number.")
        return int(value)


class Text(fields.String):
    """One line in any script, trimmed and in composed form."""

    def __init__(self, longest: int, *, shortest: int = 0, **kwargs: Any) -> None:
        error = "Must have {min} to {max} characters."
        super().__init__(validate=validate.Length(shortest, longest, error=error), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, attr, data, **kwargs)
        text = unicodedata.normalize("NFC", text).strip()
        kinds = {unicodedata.category(character) for character in text}
        if kinds & {"Cc", "Cs", "Zl", "Zp"} or not _DIRECTION_OVERRIDES.isdisjoint(text):
            raise ValidationError("Must be one line of text, with no control characters.")
        return text if kinds - {"Cf", "Zs"} else ""


class Name(Text):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        name = super()._deserialize(value, attr, data, **kwargs)
        if name and not is_visible(name):
            raise ValidationError("Must have a character that can be seen.")
        return name


class InviteCode(Text):
    """Codes are made in lower case, and a phone's keyboard starts with a capital."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        return super()._deserialize(value, attr, data, **kwargs).lower()


def between(lowest: float | None, highest: float | None) -> validate.Range:
    return validate.Range(lowest, highest, error="Must be from {min} to {max}.")
