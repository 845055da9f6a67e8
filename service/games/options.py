"""Option definitions: the one source for validation, `GET /v1/rules` and the OpenAPI spec.

Callers give times in seconds. The core and the log hold whole milliseconds, under the same name
with `_ms` for `_seconds`, because a fraction has no single spelling in JSON and the log is hashed.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from msgspec import Struct

from service.games.errors import Invalid

OptionValue = bool | int | float | str | None
Given = Mapping[str, OptionValue]
S = TypeVar("S", bound=Struct)

FEWEST_SECONDS = 0.1
DAY_SECONDS = 86_400


class Option(Struct, frozen=True):
    """One option of a table: enough to build a form field from. `choice_labels` has each of the
    `choices` in a player's words, where they need it, and `null_label` says what null means.
    """

    name: str
    label: str
    type: Literal["integer", "seconds", "boolean", "choice"]
    default: OptionValue
    description: str
    origin: Literal["printed", "house"] = "house"
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[int | str, ...] | None = None
    nullable: bool = False
    choice_labels: tuple[str, ...] | None = None
    null_label: str | None = None

    def allows(self, value: object) -> bool:
        if value is None:
            return self.nullable
        if self.type == "boolean" or isinstance(value, bool):
            return self.type == "boolean" and isinstance(value, bool)
        if self.choices is not None:
            return value in self.choices
        if not isinstance(value, int | float) or self.minimum is None or self.maximum is None:
            return False
        if not self.minimum <= value <= self.maximum:
            return False
        return not 0 < value < FEWEST_SECONDS if self.type == "seconds" else value % 1 == 0

    def expected(self) -> str:
        if self.type == "boolean":
            wanted = "true or false"
        elif self.choices is not None:
            wanted = "one of " + ", ".join(map(str, self.choices))
        elif self.type == "seconds" and self.minimum == 0:
            wanted = f"0, or a number of seconds from {FEWEST_SECONDS:g} to {self.maximum:g}"
        else:
            kind = "a number of seconds" if self.type == "seconds" else "a whole number"
            wanted = f"{kind} from {self.minimum:g} to {self.maximum:g}"
        return f"Must be {wanted}{', or null' if self.nullable else ''}."


def seconds(
    name: str,
    label: str,
    default: float | None,
    description: str,
    *,
    minimum: float = FEWEST_SECONDS,
    maximum: float = DAY_SECONDS,
    null_label: str | None = None,
) -> Option:
    return Option(
        name,
        label,
        "seconds",
        default,
        description,
        minimum=minimum,
        maximum=maximum,
        nullable=null_label is not None,
        null_label=null_label,
    )


def resolve(kind: type[S], definitions: Iterable[Option], given: Given) -> S:
    """Check the given values, and fill in the defaults of the rest."""
    values: dict[str, OptionValue] = {}
    for option in definitions:
        value = given.get(option.name, option.default)
        if not option.allows(value):
            raise Invalid(f"options.{option.name}", option.expected())
        if isinstance(value, int | float) and option.type != "boolean":
            value = round(value * 1000) if option.type == "seconds" else int(value)
        values[_field(option)] = value
    return kind(**values)


def as_given(options: Struct, definitions: Iterable[Option]) -> dict[str, OptionValue]:
    """The options as a caller would write them."""
    values = {}
    for option in definitions:
        value = getattr(options, _field(option))
        if option.type == "seconds" and value is not None:
            value = in_seconds(value)
        values[option.name] = value
    return values


def in_seconds(ms: int) -> float:
    """A whole number where it can be, as a caller would write it."""
    return ms / 1000 if ms % 1000 else ms // 1000


def _field(option: Option) -> str:
    return option.name.replace("_seconds", "_ms")
