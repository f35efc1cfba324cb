"""Finds words in a name, however they are disguised: in any case or script, with digits, dots or doubled letters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from collection.accounts.lookalikes import skeleton
from collection.accounts.names import tidy_name

# What people type for a letter, beyond Unicode's look-alikes.
_STAND_INS = {"0": "oо", "1": "il", "3": "eеэз", "4": "aач", "5": "s", "6": "б", "7": "tт", "u": "и", "n": "п"}


class Span(NamedTuple):
    start: int
    end: int


@lru_cache(maxsize=16)
def split_words(text: str) -> tuple[str, ...]:
    """Staff may part words with lines, spaces, commas or semicolons."""
    return tuple(word for word in re.split(r"[\s,;]+", tidy_name(text).lower()) if word)


def find_listed_word(name: str, anywhere: str, whole: str, innocent: str) -> str | None:
    """The first listed word that the name has outside an innocent one."""
    spelling = Spelling(name)
    excused = [span for word in split_words(innocent) for span in spelling.find(word)]
    for words, whole_only in ((anywhere, False), (whole, True)):
        for word in split_words(words):
            for start, end in spelling.find(word, whole_only=whole_only):
                if not any(span.start <= start and end <= span.end for span in excused):
                    return word
    return None


class Spelling:
    """A name's letters and digits, what each can be read as, and where its words begin and end."""

    def __init__(self, name: str) -> None:
        self.letters: list[str] = []
        self.separators: set[int] = set()  # each is the position of the letter that follows
        for character in _without_accents(name):
            if character.isalnum():
                self.letters.append(character)
            else:
                self.separators.add(len(self.letters))
        self.breaks = {0, len(self.letters), *self.separators, *filter(self._begins_word, range(1, len(self.letters)))}
        scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in self.letters if letter.isalpha()}
        self.readings = [_readings(letter, mixed_scripts=len(scripts) > 1) for letter in self.letters]
        self.all_readings = frozenset().union(*self.readings, "m")

    def _begins_word(self, at: int) -> bool:
        before, letter, after = self.letters[at - 1], self.letters[at], "".join(self.letters[at + 1 : at + 2])
        return before.isdigit() != letter.isdigit() or (letter.isupper() and (before.islower() or after.islower()))

    def find(self, word: str, *, whole_only: bool = False) -> Iterator[Span]:
        wanted = _shapes_of_word(word)
        if not wanted or any(shapes.isdisjoint(self.all_readings) for shapes in wanted):
            return
        for start, readings in enumerate(self.readings):
            if wanted[0].isdisjoint(readings) and "m" not in wanted[0]:
                continue
            for end in self._ends(wanted, start):
                # A word may be spelled out with dots, but it must not arise by chance where two others meet.
                must_be_whole = whole_only or any(start < at < end for at in self.separators)
                is_number = "".join(self.letters[start:end]).isdigit() and not word.isdigit()
                if not is_number and (not must_be_whole or {start, end} <= self.breaks):
                    yield Span(start, end)

    def _ends(self, wanted: tuple[frozenset[str], ...], start: int) -> set[int]:
        reached = {start}
        for shapes in wanted:
            reached = {end for at in reached for end in self._ends_of_letter(shapes, at)}
            if not reached:
                break
        return reached

    def _ends_of_letter(self, shapes: frozenset[str], at: int) -> Iterator[int]:
        if "m" in shapes and self.letters[at : at + 2] == ["r", "n"]:
            yield at + 2
        if at < len(self.letters) and not shapes.isdisjoint(self.readings[at]):
            yield at + 1
            repeated = self.letters[at].lower()
            while (at := at + 1) < len(self.letters) and self.letters[at].lower() == repeated:
                yield at + 1

    def is_made_of(self, words: Iterable[str]) -> bool:
        """Whether it has some of these words, and no other letter."""
        covered = {at for word in words for span in self.find(word) for at in range(*span)}
        return bool(covered) and all(at in covered or letter.isdigit() for at, letter in enumerate(self.letters))


def _without_accents(text: str) -> str:
    """Й stays, since Russians do not read it as и."""
    letters = (c if c in "йЙ" else unicodedata.normalize("NFD", c) for c in tidy_name(text))
    return "".join(c for c in "".join(letters) if not unicodedata.combining(c))


def _shapes(*characters: str) -> frozenset[str]:
    return frozenset(_without_accents(skeleton(character)).lower() for character in characters)


def _readings(letter: str, *, mixed_scripts: bool) -> frozenset[str]:
    """Small н does not look like h, so it is read so only where Latin letters around it suggest that."""
    cases = [letter, letter.lower(), letter.upper()] if mixed_scripts else [letter, letter.lower()]
    return _shapes(*cases) | {letter.lower(), *_STAND_INS.get(letter, "")}


@lru_cache(maxsize=20_000)
def _shapes_of_word(word: str) -> tuple[frozenset[str], ...]:
    return tuple(_shapes_of_letter(letter) for letter in _without_accents(word) if letter.isalnum())


@lru_cache(maxsize=1000)
def _shapes_of_letter(letter: str) -> frozenset[str]:
    return _shapes(letter, letter.upper()) | {letter}
