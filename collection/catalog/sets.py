"""Actions on the sets themselves. Those on their cards are in editing.py and actions.py."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from .draft import lock_catalog
from .invariants import code_problem
from .models import CardSet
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
def add_set(code: str, name_ru: str, name_en: str = "", price: int = DEFAULT_PRICE) -> CardSet:
    """Make an empty set, in preparation, after all the others. Locks the catalog."""
    lock_catalog()
    position = CardSet.objects.aggregate(last=Max("position"))["last"] + 1
    card_set = CardSet(code=code, name_ru=name_ru, name_en=name_en, price=price, position=position)
    reasons = [problem] if (problem := new_set_problem(code)) else []
    try:
        card_set.clean_fields(exclude=["code"])
    except ValidationError as error:
        labels = {field.name: str(field.verbose_name).capitalize() for field in CardSet._meta.fields}
        reasons += [f"{labels[field]}: {' '.join(messages)}" for field, messages in error.message_dict.items()]
    if reasons:
        raise CatalogRefusal(*reasons)
    card_set.save(force_insert=True)
    return card_set
