"""Telling players apart whose names look alike. No rule reads this, so it may improve."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from confusable_homoglyphs.confusables import is_confusable

from service.table.state import Member

_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\ufffc\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
"""Characters that draw nothing, though Unicode classes them as neither space nor format."""
_LIKE_A_BOT = re.compile("bot[i2-9][io2-9]*")
"""In outline, where 1 is an i and 0 an o."""


def is_visible(text: str) -> bool:
    """Marks alone do not count, since they have nothing to stand on."""
    return any(not unicodedata.category(each).startswith("M") for each in _drawn(text))


def resembles(name: str, sought: str) -> bool:
    """Whether a name holds a text or its look-alike, whatever the case and accents."""
    whole, part = (_outline(_unaccented(each)) for each in (name, sought))
    return sought.casefold() in name.casefold() or bool(part and part in whole)


def labels(members: Iterable[Member]) -> dict[str, str]:
    """By id. People whose names look alike are numbered in the order in which they sat down."""
    ordered = sorted(members, key=lambda member: member.since)
    alike = Counter(_outline(member.name) for member in ordered)
    taken, found = set(alike), {}
    for member in ordered:
        label, outline = member.name, _outline(member.name)
        if not member.bot and (alike[outline] > 1 or _LIKE_A_BOT.fullmatch(outline)):
            numbered = (f"{member.name} ({number})" for number in count(1))
            label = next(each for each in numbered if _outline(each) not in taken)
            taken.add(_outline(label))
        found[member.id] = label
    return found


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _drawn(text: str) -> str:
    kept = (each for each in text if unicodedata.category(each) not in ("Cf", "Zs"))
    return _BLANK.sub("", "".join(kept))


@lru_cache(maxsize=4096)
def _outline(name: str) -> str:
    """The same for names that look alike, after Unicode's skeleton of a string (UTS #39)."""
    text = unicodedata.normalize("NFKD", _drawn(name))
    # A capital and its small letter have different look-alikes, so both are looked up.
    for _ in range(2):
        text = "".join(map(_representative, text)).casefold()
    return _drawn(text)


@lru_cache(maxsize=4096)
def _representative(character: str) -> str:
    """The data links each character to a prototype, so two steps find all that look like it."""
    near = _homoglyphs(character)
    group = {character, *near, *(far for one in near if len(one) == 1 for far in _homoglyphs(one))}
    return min(group, key=lambda each: (not each.isascii(), not each.isalpha(), -len(each), each))


def _homoglyphs(character: str) -> list[str]:
    return [each["c"] for found in is_confusable(character) or () for each in found["homoglyphs"]]
