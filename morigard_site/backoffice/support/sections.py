"""The parts of the support page. A new one is a line in SECTIONS, its loader, and backoffice/sections/NAME.html."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from boosters.models import Booster
from boosters.serializers import show_booster
from collection.accounts.models import Player
from collection.cards.holdings import Holdings, all_holdings
from collection.cards.serializers import show_set_progress
from collection.catalog.card import Race
from collection.catalog.models import CardSet
from collection.core.json import Json
from collection.inbox.models import Stage
from collection.inbox.reading import sent_to
from collection.wallet.models import Entry
from matches.models import Seat
from matches.state import load_matches

from ...integrations.models import Grant
from .matches import describe_match

PAGE_SIZE = 20

Context = dict[str, Any]


class Section(NamedTuple):
    name: str
    title: StrOrPromise
    permission: str
    load: Callable[[Player, int | None], Context]  # its second argument is the paging cursor
    shows_cards: bool = False


def page_of(history: QuerySet[Any], below: int | None, by: str = "pk") -> tuple[list[Any], int | None]:
    """The newest rows below an id, and where the next page starts if there is one."""
    if below is not None:
        history = history.filter(**{f"{by}__lt": below})
    rows = list(history.order_by(f"-{by}")[: PAGE_SIZE + 1])
    return rows[:PAGE_SIZE], getattr(rows[PAGE_SIZE - 1], by) if len(rows) > PAGE_SIZE else None


def ledger_context(player: Player, below: int | None) -> Context:
    entries, older = page_of(Entry.objects.filter(player=player).select_related("staff"), below)
    grants = Grant.objects.filter(entry__in=[entry for entry in entries if entry.is_by_operator]).select_related("key")
    by_entry = {grant.entry_id: grant for grant in grants}
    return {"entries": [(entry, by_entry.get(entry.pk)) for entry in entries], "older": older}


def payments_context(player: Player, below: int | None) -> Context:
    payments, older = page_of(player.payments.all(), below, by="number")
    return {"payments": payments, "older": older}


def messages_context(player: Player, below: int | None) -> Context:
    messages, older = page_of(sent_to(player), below)
    return {"messages": messages, "older": older, "unread": Stage.UNREAD}


def collection_context(player: Player, below: int | None) -> Context:
    """Saved hands are left out: one of them may be in play."""
    base, *expansions = all_holdings(player)
    received, progress, card_sets = _received_cards(base), base.progress, CardSet.objects.in_bulk()
    races = [
        {"title": race.label, "progress": progress[race], "cards": [card for card in received if card["race"] == race]}
        for race in Race
    ]
    sets = [
        {"title": card_sets[each.set_code], "progress": show_set_progress(each), "cards": _received_cards(each)}
        for each in expansions
    ]
    return {"races": races, "expansions": sets}


def _received_cards(holdings: Holdings) -> list[Json]:
    return holdings.catalog.show(code for code in holdings.owned if code in holdings.received)


def boosters_context(player: Player, below: int | None) -> Context:
    """The cursor counts the older boosters, which stay as they are when new ones come."""
    boosters = Booster.objects.filter(player=player).select_related("secret").order_by("bought_at", "number")
    end = boosters.count() if below is None else below
    start, card_sets = max(end - PAGE_SIZE, 0), CardSet.objects.filter(released=True).in_bulk()
    shown = [
        show_booster(booster)
        | {"number": booster.number, "gift": booster.gift, "bought": booster.bought_at, "opened": booster.opened_at}
        | {"set_name": card_sets[booster.set] if len(card_sets) > 1 else None}
        for booster in reversed(list(boosters[start:end]))
    ]
    return {"boosters": shown, "older": start or None}


def matches_context(player: Player, below: int | None) -> Context:
    seats, older = page_of(Seat.objects.filter(player=player).select_related("match"), below)
    states = load_matches([seat.match for seat in seats])
    matches = [describe_match(state, seat.number) for state, seat in zip(states, seats, strict=True)]
    return {"matches": matches, "older": older}


SECTIONS = [
    Section("ledger", _("Ledger"), "wallet.view_entry", ledger_context),
    Section("payments", _("Payments"), "payments.view_payment", payments_context),
    Section("messages", _("Messages"), "inbox.view_message", messages_context),
    Section("collection", _("Collection"), "accounts.view_player", collection_context, shows_cards=True),
    Section("boosters", _("Boosters"), "boosters.view_booster", boosters_context, shows_cards=True),
    Section("matches", _("Matches"), "matches.view_match", matches_context),
]
