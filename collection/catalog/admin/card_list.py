"""The draft's list: cards drawn as cards, with their values as fields."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..card import BASE_SET
from ..draft import Drafts, last_changes
from ..editing import CardsMoved, edit_cards
from ..models import CardSet, DraftCard
from ..refusals import CatalogRefusal
from .card_forms import ValuesForm, save_again
from .pages import show_refusal


class SetFilter(admin.SimpleListFilter):
    """The list shows one set at a time. With none chosen that is the base set, but a search looks in them all."""

    title = _("card set")
    parameter_name = "set"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        sets = [(card_set.code, str(card_set)) for card_set in CardSet.objects.all()]
        return sets if len(sets) > 1 else []

    def value(self) -> str | None:
        return super().value() or (None if self.request.GET.get("q") else BASE_SET)

    def queryset(self, request: HttpRequest, queryset: QuerySet[DraftCard]) -> QuerySet[DraftCard]:
        return queryset.filter(set=code) if (code := self.value()) else queryset

    def choices(self, changelist: Any) -> Iterator[Any]:
        everything, *sets = super().choices(changelist)
        return iter([everything, *sets] if changelist.query else sets)


def tiles_of(rows: list[DraftCard], drafts: Drafts, typed: dict[str, ValuesForm] | None) -> list[dict[str, Any]]:
    """`typed` has the forms that were sent back, and is None for staff who may only look."""
    cards = [row.card for row in rows]
    shown = [drafts.of(code) for code in {card.set for card in cards}]
    changed = {change.card.code for draft in shown for change in draft.changes if draft.released}
    broken = {card.code for draft in shown for fault in draft.faults for card in fault.cards}
    last = last_changes(cards)
    return [
        {
            "card": card,
            "form": None if typed is None else typed.get(card.code) or ValuesForm(card.code, card),
            "changed": card.code in changed,
            "broken": card.code in broken,
            "last": last.get(card.code),
        }
        for card in cards
    ]


def typed_values(request: HttpRequest) -> dict[str, ValuesForm]:
    codes = [key.removesuffix(".-seen") for key in request.POST if key.endswith(".-seen")]
    return {code: ValuesForm(code, None, request.POST) for code in codes}


def save_values(request: HttpRequest, typed: dict[str, ValuesForm]) -> bool:
    if wrong := [code for code, form in typed.items() if not form.is_valid()]:
        message = gettext("Nothing was saved. Correct the values of: %(codes)s.")
        messages.error(request, message % {"codes": ", ".join(wrong)})
        return False
    edits = [form.edit for form in typed.values() if form.edit.fields]
    try:
        edit_cards(edits, request.user.get_username())
    except CardsMoved as moved:
        for code in moved.cards.keys() & typed.keys():
            typed[code].rebase(moved.cards[code])
        show_refusal(request, CatalogRefusal(*moved.reasons, save_again()))
        return False
    except CatalogRefusal as refusal:
        show_refusal(request, refusal)
        return False
    messages.success(request, gettext("Cards saved in the draft: %(count)d.") % {"count": len(edits)})
    return True
