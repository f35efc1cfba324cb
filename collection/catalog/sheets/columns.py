"""The words for columns, races and tiers: codes, what the admin shows in either language, and plain synonyms."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from django.conf import settings
from django.utils import translation

from ..card import SIDES, Race, Tier
from ..models import label_of
from ..text import fold

COLUMNS = ("code", "name_ru", "name_en", "race", "tier", *SIDES, "lore_ru", "lore_en")

_COLUMN_SYNONYMS = {
    "name_ru": "name russian, название ru, название рус, русское название, русское имя, имя ru",
    "name_en": "name english, название en, название англ, английское название, английское имя, имя en",
    "race": "faction, фракция",
    "top": "up, верх, вверх, вверху, верхнее, верхняя",
    "right": "право, вправо, правое, правая",
    "bottom": "down, низ, вниз, внизу, нижнее, нижняя",
    "left": "лево, влево, левое, левая",
    "lore_ru": "description ru, описание ru, описание рус",
    "lore_en": "description en, описание en, описание англ",
}
# Headings that could stand for several fields, or for a column of the author's own. Their cells decide.
VAGUE_HEADINGS = {
    "id": "key, slug, идентификатор",
    "name": "card, название, имя, карта, наименование",
    "lore": "description, описание, легенда, лор",
    "element": "tribe, clan, стихия, элемент, племя, клан, народ",
    "rarity": "type, kind, category, class, level, lvl, rank, stars, "
    "тип, вид, редкость, уровень, ранг, колода, набор, класс, группа, тир",
    "values": "stats, ranks, sides, numbers, значения, характеристики, стороны, числа",
}
_CHOICE_SYNONYMS = {
    "humans": "human, человек",
    "elves": "elf, эльф",
    "mechanics": "mechanic, механик",
    "starter": "start, starters, стартовый, стартовые, старт, начальная",
    "booster": "boosters, бустер, бустеры, бустерный, бустерные, из бустера, из бустеров",
    "divine": "божественный, божественные, божество",
}
_ARROWS = dict(zip("↑→↓←", SIDES, strict=True))
_COMPASS = dict(zip(["north", "east", "south", "west", "север", "восток", "юг", "запад"], 2 * SIDES, strict=True))
# Clockwise from the top. A letter counts only beside the other three: «В» may be «верх» or «восток».
_INITIALS = [dict(zip(letters, SIDES, strict=True)) for letters in ("trbl", "urdl", "nesw", "впнл", "свюз")]
# Filler words to ignore, as in “Top value (1–9)”, «Раса карты» and «Стартовая колода».
_PADDING = re.compile(r"\b(cards?|deck|side|value|карт[аы]?|колода|набор|значение|сила|сторона)\b|\(\D*1\D+(9|10)\)")
# What other games call a value, as in “TopPower” and “rank_north”.
_VALUE = re.compile(r"\b(rank|power|attack|strength|stat|атака)\b")


def _key(word: str) -> str:
    return re.sub(r"[\W_]+", "", fold(word[:100]))


def _bare_key(word: str) -> str:
    return _key(_PADDING.sub("", fold(word[:100])))


def _vocabulary(codes: Iterable[str], label: Callable[[str], object], synonyms: Mapping[str, str]) -> dict[str, str]:
    words: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for code in codes:
                spellings = [code, str(label(code)), *synonyms.get(code, code).split(",")]
                words |= dict.fromkeys(map(_key, spellings), code)
    return words


@cache
def _vocabularies() -> dict[str, dict[str, str]]:
    return {
        "column": _vocabulary(VAGUE_HEADINGS, str, VAGUE_HEADINGS) | _vocabulary(COLUMNS, label_of, _COLUMN_SYNONYMS),
        "race": _vocabulary(Race.values, lambda race: Race(race).label, _CHOICE_SYNONYMS),
        "tier": _vocabulary(Tier.values, lambda tier: Tier(tier).label, _CHOICE_SYNONYMS),
    }


def meaning(kind: str, word: str) -> str | None:
    """The column, race or tier that a word stands for."""
    words = _vocabularies()[kind]
    if kind == "column" and word.strip() in _ARROWS:
        return _ARROWS[word.strip()]
    return words.get(_key(word)) or words.get(_bare_key(word))


def columns_of(headings: list[str]) -> list[str | None]:
    """What each heading of a row stands for: a column, a key of `VAGUE_HEADINGS`, or nothing."""
    keys = [heading and _key(heading) for heading in headings]
    initials = next((letters for letters in _INITIALS if letters.keys() <= set(keys)), {})
    return [(initials.get(key) or _column(text)) if text else None for text, key in zip(headings, keys, strict=True)]


def _column(heading: str) -> str | None:
    return meaning("column", heading) or _as_in_other_games(heading) or ("values" if sides_in(heading) else None)


def _as_in_other_games(heading: str) -> str | None:
    """The column that a heading such as “North”, “TopPower” or “card_name” stands for."""
    spaced = re.sub("_|(?<=[a-z])(?=[A-Z])", " ", heading[:100])
    bare = _bare_key(_VALUE.sub("", fold(spaced)))
    return _COMPASS.get(bare) or _vocabularies()["column"].get(bare)


def sides_in(heading: str) -> tuple[str, ...]:
    """The order of the sides, where one heading gives all four: “Values (top, left, right, bottom)” or “NESW”."""
    words = [word for word in re.findall(r"[^\W_]+|[↑→↓←]", fold(heading[:100])) if meaning("column", word) != "values"]
    words = list(words[0]) if len(words) == 1 else words
    if len(words) != len(SIDES):
        return ()
    initials = next((letters for letters in _INITIALS if letters.keys() == set(words)), {})
    sides = tuple(initials.get(word) or _COMPASS.get(word) or meaning("column", word) or "" for word in words)
    return sides if set(sides) == set(SIDES) else ()


def header_score(cells: list[str]) -> int:
    """How many columns a row names; 0 if it could not be a header."""
    named = set(columns_of(cells[:1000])) - {None}
    return len(named) if len(named) > 1 and named & {"code", "id", "name", "name_ru", "name_en"} else 0


def is_vague(header: list[str]) -> bool:
    """Whether it could as well head a table of anything else."""
    return not set(columns_of(header)) & set(COLUMNS)
