from contextlib import suppress
from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player

from ..models import Grant
from .base import IntegrationAdmin, link_to


def of_player(term: str) -> Q:
    """Rows of the player with this whole name or id."""
    found = Q(player__in=list(Player.objects.named(term)))
    with suppress(ValueError):
        found |= Q(player=UUID(term))
    return found


@admin.register(Grant)
class GrantAdmin(IntegrationAdmin[Grant]):
    list_display = ["grant", "amount", "to_player", "time", "reason", "key"]
    list_select_related = ["entry", "player", "key"]
    list_filter = ["key"]
    allowed_lookups = {"key__id__exact"}
    search_fields = ["reference"]
    search_help_text = _("A whole reference, or a player's whole name or ID.")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        term = search_term.strip()
        return queryset.filter(Q(reference__in=[term, search_term]) | of_player(term)) if term else queryset, False

    @admin.display(description=_("reference"))
    def grant(self, grant: Grant) -> str:
        return link_to(grant)

    @admin.display(description=_("time"))
    def time(self, grant: Grant) -> datetime:
        return grant.entry.created_at

    @admin.display(description=_("player"))
    def to_player(self, grant: Grant) -> str:
        return link_to(grant.player)

    @admin.display(description=_("coins"))
    def amount(self, grant: Grant) -> str:
        return f"{grant.coins:+}"

    @admin.display(description=_("reason"))
    def reason(self, grant: Grant) -> str:
        return grant.entry.note

    def get_facts(self, grant: Grant) -> dict[Any, object]:
        return {
            _("time"): self.time(grant),
            _("player"): self.to_player(grant),
            _("coins"): self.amount(grant),
            _("balance after"): grant.entry.balance_after,
            _("reason"): self.reason(grant),
            _("server key"): grant.key,
        }
