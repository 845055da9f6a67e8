"""Option definitions: the one source for validation, `GET /v1/rules` and the OpenAPI spec.

Callers give times in seconds. The core and the log hold whole milliseconds, under the same name
with `_ms` for `_seconds`, because a fraction has no single spelling in JSON and the log is hashed.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar

from msgspec import Struct, json, structs

from service.games.errors import Invalid

OptionValue = bool | int | float | str | None
Setting = OptionValue | list[dict[str, Any]] | dict[str, int]
"""The value of an option of either kind."""
Given = Mapping[str, Setting]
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

    def schema(self) -> dict[str, Any]:
        """The values that it allows, as JSON Schema."""
        if self.choices:
            return {"enum": list(self.choices)}
        kind = "number" if self.type == "seconds" else self.type
        bounds = {} if kind == "boolean" else {"minimum": self.minimum, "maximum": self.maximum}
        return {"type": [kind, "null"] if self.nullable else kind, **bounds}


class Preset(Struct, frozen=True):
    """A named set of rules. `options` has those that it gives another default."""

    name: str
    label: str
    summary: str
    options: Given


class StructuredOption(Struct, frozen=True):
    """An option that is no single form field. `schema` is the JSON Schema of its values. Only the
    option `preset` has `presets`. Send no default that you do not mean: it overrides a preset.
    """

    name: str
    label: str
    description: str
    default: Setting
    schema: dict[str, Any]
    presets: tuple[Preset, ...] = ()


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


def checked(option: Option, value: object, field: str) -> Any:
    """The value as the core holds it. Raises `Invalid`."""
    if not option.allows(value):
        raise Invalid(field, option.expected())
    if isinstance(value, int | float) and option.type != "boolean":
        return round(value * 1000) if option.type == "seconds" else int(value)
    return value


def resolve(kind: type[S], definitions: Iterable[Option], given: Given) -> S:
    """Check the given values, and fill in the defaults of the rest."""
    return kind(
        **{
            _field(each): checked(each, given.get(each.name, each.default), f"options.{each.name}")
            for each in definitions
        }
    )


def storable(options: S) -> S:
    """msgspec leaves a default out only if it is the very object, and a caller's text never is."""
    defaults = {each.name: each.default for each in structs.fields(options)}
    same = {name: each for name, each in defaults.items() if getattr(options, name) == each}
    return structs.replace(options, **same)


def as_given(
    options: Struct, definitions: Iterable[Option | StructuredOption]
) -> dict[str, Setting]:
    """The options as a caller would write them. A structured one that is None is left out."""
    values: dict[str, Setting] = {}
    for option in definitions:
        if isinstance(option, StructuredOption):
            if (value := getattr(options, option.name)) is not None:
                values[option.name] = json.decode(json.encode(value))
            continue
        value = getattr(options, _field(option))
        timed = option.type == "seconds" and value is not None
        values[option.name] = in_seconds(value) if timed else value
    return values


def single_values(given: Given) -> dict[str, OptionValue]:
    return {name: value for name, value in given.items() if not isinstance(value, list | dict)}


def in_seconds(ms: int) -> float:
    """A whole number where it can be, as a caller would write it."""
    return ms / 1000 if ms % 1000 else ms // 1000


def _field(option: Option) -> str:
    return option.name.replace("_seconds", "_ms")
