from collections.abc import Mapping
from functools import partial
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.contenttypes.models import ContentType
from django.db.models import Choices, Model
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from .models import StaffAction, Topic
from .values import Stored, in_every_language, store

ADDED = pgettext_lazy("log", "Added")
CHANGED = pgettext_lazy("log", "Changed")
DELETED = pgettext_lazy("log", "Deleted")

# The old and the new value, by the name of a field or by a lazy label.
Changes = Mapping[Any, tuple[object, object]]


def record_change(
    staff: Any,
    topic: Topic,
    obj: Model | None,
    changes: Changes | None = None,
    *,
    action: StrOrPromise | None = None,
    player: Any = None,
    personal: Changes | None = None,
) -> None:
    """Write to the staff's log, in the transaction that makes the change. `staff` is None on the command line.

    Values that stayed the same are left out, and so is an entry with no change and no `action`. What is `personal`
    goes when `player` is erased. If `obj` is an account, that is the player.
    """
    lines, personal_lines = (_lines(obj, each or {}, bool(action)) for each in (changes, personal))
    if not (lines or personal_lines or action):
        return
    entry = StaffAction(staff=staff, topic=topic, action=store(action or CHANGED), player=player)
    entry.changes, entry.personal = lines, personal_lines
    if obj is not None:
        entry.content_type, entry.object_id = ContentType.objects.get_for_model(obj), str(obj.pk)
        if isinstance(obj, get_user_model()):
            entry.player = obj
        else:
            entry.name_en, entry.name_ru = _name(obj, "en"), _name(obj, "ru")
    if personal_lines and entry.player is None:
        raise ValueError("Personal values need a player, or nothing would ever erase them.")
    entry.save()


def _name(obj: Model, language: str) -> str:
    with translation.override(language):
        return str(obj)


def _lines(obj: Model | None, changes: Changes, has_action: bool) -> list[list[Stored | None]]:
    """Under a named action, such as adding, an old value of None is not shown. In a plain change it is a blank."""
    fields = {field.name: field for field in [*obj._meta.fields, *obj._meta.many_to_many]} if obj else {}
    lines = []
    for key, pair in changes.items():
        field = fields.get(key) if isinstance(key, str) else None
        old, new = (store(_named(value, field)) for value in pair)
        if old != new:
            label = in_every_language(partial(capfirst, field.verbose_name if field else key))
            lines.append([label, None if has_action and pair[0] is None else old, new])
    return lines


def _named(value: object, field: Any) -> object:
    """A choice is logged by its label."""
    if isinstance(value, Choices):
        return value.label
    return next((label for choice, label in (field.flatchoices if field else []) if choice == value), value)
