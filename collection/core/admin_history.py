"""Old and new values in an object's history. Django's own names only the fields that changed."""

import json
from datetime import datetime
from typing import Any

from django.contrib.admin.models import LogEntry
from django.core.exceptions import FieldDoesNotExist
from django.db.models import QuerySet
from django.forms import BaseForm
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

Stored = bool | str


def changed_values(form: BaseForm) -> list[tuple[str, Stored, Stored]]:
    """The name, old value and new value of each changed field. They are stored, so they are in no language."""
    return [(name, _to_store(form[name].initial), _to_store(form.cleaned_data[name])) for name in form.changed_data]


def _to_store(value: object) -> Stored:
    match value:
        case None:
            return ""
        case bool():
            return value
        case datetime():
            return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
        case list() | QuerySet():
            return ", ".join(sorted(map(str, value)))
    return str(value)


def describe_entry(entry: LogEntry) -> list[str]:
    """A line for each changed field, in the active language. An entry with no values gets Django's own words."""
    try:
        parts = json.loads(entry.change_message)
    except json.JSONDecodeError:
        parts = None
    match parts:
        case [{"changed": {"fields": labels, "values": values}}]:
            return [
                f"{_label(entry, name, label)}: {_in_words(old)} → {_in_words(new)}"
                for label, (name, old, new) in zip(labels, values, strict=True)
            ]
    return [entry.get_change_message()]


def _label(entry: LogEntry, name: str, stored: str) -> str:
    """Django stores a model field's label with a capital letter, and then finds no translation for it."""
    model: Any = entry.content_type and entry.content_type.model_class()
    try:
        return str(capfirst(model._meta.get_field(name).verbose_name))
    except FieldDoesNotExist:
        return _(stored)


def _in_words(value: Stored) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return value or "—"
