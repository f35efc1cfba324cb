"""How the log stores a value. Text is kept in every language, so it reads the same after the thing itself is gone."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.conf import settings
from django.db.models import QuerySet
from django.utils import formats, timezone, translation
from django.utils.translation import gettext as _

# Text that is the same in every language, text by language, or {"time": ISO 8601}.
Stored = str | dict[str, str]


def in_every_language(write: Callable[[], object]) -> Stored:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = str(write())
    return texts if len(set(texts.values())) > 1 else texts[settings.LANGUAGE_CODE]


def store(value: object) -> Stored:
    if isinstance(value, datetime):
        return {"time": value.astimezone(timezone.get_fixed_timezone(0)).isoformat()}
    return in_every_language(partial(_in_words, value))


def show(stored: Stored) -> str:
    """In the reader's language and time zone."""
    if isinstance(stored, str):
        return stored
    if "time" in stored:
        return formats.date_format(timezone.localtime(datetime.fromisoformat(stored["time"])), "j E Y, H:i:s e")
    return stored.get(translation.get_language() or "", stored[settings.LANGUAGE_CODE])


def _in_words(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return _("yes") if value else _("no")
        case list() | tuple() | set() | QuerySet():
            return ", ".join(sorted(map(_in_words, value)))
    return str(value)
