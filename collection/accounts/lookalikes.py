"""When two names look the same, by Unicode's table of confusable characters (UTS #39)."""

import unicodedata
from collections import defaultdict
from functools import cache, lru_cache

from collection.core.spelling import fold_yo

from .names import tidy_name

MAX_KEY_LENGTH = 80


def skeleton(text: str) -> str:
    """The text with each character replaced by the one that stands for all that look like it. Case matters."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


def casings(name: str) -> set[str]:
    name = tidy_name(name)
    return {name, name.lower(), name.upper(), name.title(), fold_yo(name.lower())}


def look_alike(one: str, other: str) -> bool:
    """Case does not tell names apart, so `МАРС` in Cyrillic looks like `mapc`. But `Elia` does not look like `Ella`."""
    return not set(map(skeleton, casings(one))).isdisjoint(map(skeleton, casings(other)))


def lookalike_key(name: str) -> str:
    """Equal for names that look alike, and for a few that do not: an index finds these, and `look_alike` decides.

    It is stored, so a change to it or to the table needs a migration.
    """
    # Twice, because Cyrillic м leads to M, and only that leads through m to rn.
    once = "".join(map(_reduce, unicodedata.normalize("NFD", tidy_name(name))))
    return "".join(map(_reduce, once))[:MAX_KEY_LENGTH]


@cache
def _prototypes() -> dict[int, str]:
    # Imported here because it reads a megabyte, which most processes never need.
    from confusable_homoglyphs.confusables import confusables_data  # noqa: PLC0415

    # The library lists each pair in both directions. A prototype is the side that is longer, or has more partners.
    table = {}
    for listed, partners in confusables_data.items():
        if len(partners) == 1:
            # It wraps right-to-left text in direction marks.
            source, target = listed.strip("\u200e"), partners[0]["c"].strip("\u200e")
            is_prototype = len(confusables_data[partners[0]["c"]]) > 1 or len(target) > 1 or target < source
            if len(source) == 1 and is_prototype:
                table[ord(source)] = unicodedata.normalize("NFD", target)
    # Of a lone pair the lower one was chosen, so the other may still be a part of some longer prototype.
    return {source: target.translate(table) for source, target in table.items()}


def _shapes(character: str) -> list[str]:
    """The letters and digits that a character looks like, in each of its cases."""
    cases = (each for each in (character, character.lower(), character.upper()) if len(each) == 1)
    return ["".join(filter(str.isalnum, skeleton(each))) for each in cases]


@lru_cache(maxsize=4096)
def _reduce(character: str) -> str:
    return max(_shapes(character), key=len).translate(_families())


@cache
def _families() -> dict[int, str]:
    """Joins the characters that a chain of look-alikes and changes of case leads between, such as i, I, l and L."""
    links = defaultdict(set)
    for character in map(chr, range(0x1F000)):  # no later character has a case
        if character.lower() != character.upper():
            first, *others = [shape for shape in _shapes(character) if len(shape) == 1] or [character]
            for other in others:
                links[first].add(other)
                links[other].add(first)
    table: dict[int, str] = {}
    for head in sorted(links):
        unvisited = [head]
        while unvisited:
            if ord(member := unvisited.pop()) not in table:
                table[ord(member)] = head
                unvisited += links[member]
    return table
