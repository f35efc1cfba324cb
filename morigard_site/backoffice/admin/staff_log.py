from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from collection.accounts.models import Player
from collection.core.admin import ReadOnlyAdmin
from collection.core.staff_log.models import StaffAction

COMMAND_LINE = "command-line"


class AuthorFilter(admin.SimpleListFilter):
    """Offers everyone who is in the log, which includes those who are staff no longer."""

    title = pgettext_lazy("log", "author")
    parameter_name = "who"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        authors = Player.objects.filter(pk__in=StaffAction.objects.values("staff")).order_by("name_key")
        return [(COMMAND_LINE, _("the command line")), *((str(author.pk), author.username) for author in authors)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[StaffAction]) -> QuerySet[StaffAction]:
        if (who := self.value()) is None:
            return queryset
        if who not in dict(self.lookup_choices):
            return queryset.none()
        return queryset.filter(staff=None if who == COMMAND_LINE else UUID(who))


@admin.register(StaffAction)
class StaffActionAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "who", "topic", "subject", "details"]
    list_display_links = None
    list_filter = ["topic", AuthorFilter]
    list_select_related = ["staff", "player"]
    list_per_page = 50
    date_hierarchy = "created_at"
    ordering = ["-created_at", "-pk"]
    sortable_by = ["created_at"]
    search_fields = ["name_en"]
    search_help_text = _("A player's whole name or ID, or a part of the name of what was changed.")
    show_facets = admin.ShowFacets.NEVER
    fields = ["created_at", "who", "topic", "subject", "details"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = Q(player__in=list(Player.objects.named(term)))
        # SQLite ignores the case of Latin letters only.
        for spelling in {term, term.lower(), term.upper(), term.capitalize()}:
            found |= Q(name_en__icontains=spelling) | Q(name_ru__icontains=spelling)
        with suppress(ValueError):
            found |= Q(player=UUID(term))
        return queryset.filter(found), False

    @admin.display(description=pgettext_lazy("log", "who"))
    def who(self, entry: StaffAction) -> str:
        return entry.author

    @admin.display(description=pgettext_lazy("log", "what"))
    def subject(self, entry: StaffAction) -> str:
        if entry.player is None:
            return entry.name
        page = reverse("admin:support", args=[entry.player.pk])
        return format_html('{} <a href="{}">{}</a>', entry.name, page, entry.player)

    @admin.display(description=pgettext_lazy("log", "change"))
    def details(self, entry: StaffAction) -> str:
        return render_to_string("staff_log/entry.html", {"entry": entry})
