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

# "name" and "lore" do not say which language they are in; the reader decides from their cells.
_COLUMN_SYNONYMS = {
    "name": "name, card, название, имя, карта, наименование",
    "name_ru": "name russian, название ru, название рус, русское название, русское имя, имя ru",
    "name_en": "name english, название en, название англ, английское название, английское имя, имя en",
    "race": "faction, фракция",
    "tier": "type, rarity, тип, вид, редкость, уровень, ранг, колода, набор, класс, группа, тир",
    "top": "up, верх, вверх, вверху, верхнее, верхняя",
    "right": "право, вправо, правое, правая",
    "bottom": "down, низ, вниз, внизу, нижнее, нижняя",
    "left": "лево, влево, левое, левая",
    "lore": "lore, description, описание, легенда, лор",
    "lore_ru": "описание ru, описание рус",
    "lore_en": "описание en, описание англ",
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
# Filler words to ignore, as in “Top value (1–9)”, «Раса карты» and «Стартовая колода».
_PADDING = re.compile(r"\b(cards?|deck|side|value|карт[аы]?|колода|набор|значение|сила|сторона)\b|\(\D*1\D+(9|10)\)")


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
        "column": _vocabulary(("name", "lore"), str, _COLUMN_SYNONYMS)
        | _vocabulary(COLUMNS, label_of, _COLUMN_SYNONYMS),
        "race": _vocabulary(Race.values, lambda race: Race(race).label, _CHOICE_SYNONYMS),
        "tier": _vocabulary(Tier.values, lambda tier: Tier(tier).label, _CHOICE_SYNONYMS),
    }


def meaning(kind: str, word: str) -> str | None:
    """The column, race or tier that a word stands for."""
    words = _vocabularies()[kind]
    if kind == "column" and word.strip() in _ARROWS:
        return _ARROWS[word.strip()]
    return words.get(_key(word)) or words.get(_bare_key(word))


def is_vague(heading: str) -> bool:
    """Whether the heading could just as well belong to an unrelated column that the author added."""
    column = meaning("column", heading)
    return column in ("name", "lore") or (column == "tier" and _bare_key(heading) not in ("tier", "категория"))


def header_score(cells: list[str]) -> int:
    """How many columns a row names; 0 if it could not be a header."""
    named = {meaning("column", cell) for cell in cells[:1000] if cell} - {None}
    return len(named) if len(named) > 1 and named & {"code", "name", "name_ru", "name_en"} else 0
