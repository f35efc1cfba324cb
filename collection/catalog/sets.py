"""Actions on the sets themselves. Those on their cards are in editing.py and actions.py."""

from collections.abc import Container
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, ProtectedError
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from collection.accounts.models import Player
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import ADDED, DELETED, record_change

from .draft import lock_catalog, lock_draft
from .editing import DraftWrite, Way
from .invariants import code_problem
from .models import MAX_POSITION, Art, CardSet
from .refusals import CatalogRefusal, NoSuchSet

# Forty of the largest sets take three quarters of the 6,561 ways to give a card its four values.
MAX_EXPANSIONS = 40
DEFAULT_PRICE = 100
ALL_SETS = "all"  # in the API, so no set may have this code


def find_set(code: str) -> CardSet:
    sets = CardSet.objects.in_bulk()
    if code not in sets:
        raise NoSuchSet(code, list(sets))
    return sets[code]


def new_set_problem(code: str) -> str | None:
    """Why no set with this code can be added."""
    codes = CardSet.objects.values_list("code", flat=True)
    if code in codes:
        return _("There is a set with the code “%(code)s” already.") % {"code": code}
    if len(codes) > MAX_EXPANSIONS:
        return _("A site can have %(limit)d sets besides the base set.") % {"limit": MAX_EXPANSIONS}
    if code == ALL_SETS:
        return _("The code “all” stands for every set at once. Choose another.")
    return code_problem(code)


@transaction.atomic
def add_set(
    code: str, name_ru: str, name_en: str = "", price: int = DEFAULT_PRICE, *, staff: Player | None = None, **more: Any
) -> CardSet:
    """Make an empty set, in preparation, after all the others. Locks the catalog."""
    lock_catalog()
    fields = {"name_ru": name_ru, "name_en": name_en, "price": price, **more}
    position = min(CardSet.objects.aggregate(last=Max("position"))["last"] + 1, MAX_POSITION)
    card_set = CardSet(code=code, position=position, **fields)
    if reasons := [*filter(None, [new_set_problem(code)]), *_field_problems(card_set, fields)]:
        raise CatalogRefusal(*reasons)
    card_set.save(force_insert=True)
    record_change(staff, Topic.SET, card_set, {name: (None, value) for name, value in fields.items()}, action=ADDED)
    return card_set


@transaction.atomic
def change_set(code: str, staff: Player | None = None, **fields: Any) -> CardSet:
    """Change the named fields and keep the rest. The base set's price is not here, but in the economy.

    Locks the catalog.
    """
    lock_catalog()
    card_set = find_set(code)
    if card_set.is_base and "position" in fields:
        raise CatalogRefusal(_("The base set always comes first."))
    changes = {name: (getattr(card_set, name), value) for name, value in fields.items()}
    for name, value in fields.items():
        setattr(card_set, name, value)
    if reasons := _field_problems(card_set, fields):
        raise CatalogRefusal(*reasons)
    card_set.save(update_fields=fields)
    record_change(staff, Topic.SET, card_set, changes)
    return card_set


@transaction.atomic
def change_booster_picture(code: str, picture: Art | None, staff: Player | None = None) -> None:
    """Locks the catalog."""
    change_set(code, staff, art=picture.digest if picture else "")
    Art.objects.bulk_create([picture] if picture else [], ignore_conflicts=True)


@transaction.atomic
def delete_set(code: str, staff: Player | None = None) -> int:
    """Delete a set in preparation, and say how many cards went with it. Locks the catalog."""
    draft, card_set = lock_draft(code), find_set(code)
    if card_set.released:
        raise CatalogRefusal(_("A released set cannot be deleted. To stop selling it, put off its start of sale."))
    DraftWrite(draft, [], Way.DISCARD, staff.get_username() if staff else "").save()
    record_change(staff, Topic.SET, card_set, action=DELETED)
    try:
        card_set.delete()
    except ProtectedError as error:
        kinds = ", ".join(sorted({str(row._meta.verbose_name_plural) for row in error.protected_objects}))
        raise CatalogRefusal(
            _("The set cannot be deleted while these refer to it: %(users)s.") % {"users": kinds}
        ) from None
    return len(draft.cards)


def _field_problems(card_set: CardSet, names: Container[str]) -> list[str]:
    fields = {field.name: field for field in CardSet._meta.fields}
    try:
        card_set.clean_fields(exclude=[name for name in fields if name not in names])
    except ValidationError as error:
        problems = error.message_dict.items()
        return [f"{capfirst(fields[name].verbose_name)}: {' '.join(messages)}" for name, messages in problems]
    return []
