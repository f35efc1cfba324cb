"""What has happened to the catalog. Nobody can edit it."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from ..card import Card
from ..changes import Change, compare
from ..draft import release_cards
from ..models import DraftChange, Release


class RecordAdmin(admin.ModelAdmin[Any]):
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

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
