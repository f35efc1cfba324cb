"""What has happened to the catalog. Nobody can edit it."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from collection.core.admin import ReadOnlyAdmin

from ..card import Card
from ..changes import Change, compare
from ..draft import release_cards
from ..models import DraftChange, Release


class RecordAdmin(ReadOnlyAdmin):
    @admin.display(description=_("author"), ordering="author")
    def who(self, record: Release | DraftChange) -> str:
        return record.author or str(_("command line"))


@admin.register(Release)
class ReleaseAdmin(RecordAdmin):
    list_display = ["version", "note", "who", "published_at"]
    fields = ["version", "note", "who", "published_at"]
    ordering = ["-version"]

    class Media:
        css = {"all": ["catalog/cards.css", "catalog/curating.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Release]:
        return super().get_queryset(request).defer("cards")

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        version = context["original"].version
        context.update(title=f"{capfirst(self.opts.verbose_name)} {version}", subtitle=None)
        context["changes"] = compare(release_cards(version - 1) if version > 1 else [], release_cards(version))
        return super().render_change_form(request, context, *args, **kwargs)


@admin.register(DraftChange)
class DraftChangeAdmin(RecordAdmin):
    list_display = ["made_at", "who", "code", "what", "way"]
    fields = ["made_at", "who", "code", "what", "way"]
    list_display_links = None
    list_filter = ["way"]
    ordering = ["-pk"]

    @admin.display(description=_("what changed"))
    def what(self, change: DraftChange) -> str:
        return Change(change.before and Card(**change.before), change.after and Card(**change.after)).summary
