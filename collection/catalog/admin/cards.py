"""The draft: a list of cards drawn as cards, and a page for each."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin, messages
from django.contrib.admin.utils import quote, unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..card import SIDES, Card
from ..changes import Change
from ..draft import Draft, last_changes, read_draft
from ..editing import CardsMoved, edit_cards
from ..invariants import frozen_reason
from ..models import DraftCard
from ..refusals import CatalogRefusal
from ..releases import is_frozen, live_catalog
from ..text import fold
from .card_forms import CardForm, ReadPicture, ValuesForm, save_again
from .pages import show_refusal, with_status
from .review import DiscardPage, PublishPage, ReviewPage, RollbackPage
from .transfers import ConfirmImportPage, ExportPage, ImportPage, UploadPage

PAGES = {
    "review": ReviewPage,
    "publish": PublishPage,
    "rollback": RollbackPage,
    "discard": DiscardPage,
    "export": ExportPage,
    "import": ImportPage,
    "confirm": ConfirmImportPage,
    "upload": UploadPage,
}


def _draft_takes_a_card() -> bool:
    """After the first sale, the only card that can be added is a live one that was removed from the draft before."""
    if not is_frozen():
        return True
    live = live_catalog().cards
    return DraftCard.objects.filter(code__in=live).count() < len(live)


def _bars_to_removing(draft: Draft, card: Card) -> list[Change]:
    return draft.forbidden([other for other in draft.cards if other.code != card.code])


@admin.register(DraftCard)
class DraftCardAdmin(admin.ModelAdmin[DraftCard]):
    form = CardForm
    actions = None
    list_filter = ["race", "tier"]
    list_max_show_all = 100  # more would post more fields than Django accepts
    search_fields = ["search_key"]

    class Media:
        css = {"all": ["catalog/cards.css", "catalog/curating.css"]}

    def get_urls(self) -> list[URLPattern]:
        pages = [
            path(f"{name}/", self.admin_site.admin_view(page.as_view()), name=f"catalog_{name}")
            for name, page in PAGES.items()
        ]
        return pages + super().get_urls()

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        """Decides the links of the index and the sidebar."""
        perms = super().get_model_perms(request)
        return perms | {"add": perms["add"] and _draft_takes_a_card()}

    def get_fieldsets(self, request: HttpRequest, obj: DraftCard | None = None) -> Any:
        fieldsets = [
            (None, {"fields": ["code", "name_ru", "name_en", ("race", "tier"), SIDES, "lore_ru", "lore_en"]}),
            (_("Picture"), {"fields": ["picture", "drop_picture"] if obj and obj.art else ["picture"]}),
        ]
        return fieldsets if obj is None or self.has_change_permission(request) else fieldsets[:1]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[DraftCard], search_term: str
    ) -> tuple[QuerySet[DraftCard], bool]:
        return super().get_search_results(request, queryset, fold(search_term))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        typed = {}
        if request.method == "POST":
            codes = [key.removesuffix(".-seen") for key in request.POST if key.endswith(".-seen")]
            typed = {code: ValuesForm(code, None, request.POST) for code in codes}
            if self._save_values(request, typed):
                return redirect(request.get_full_path())
        response = super().changelist_view(request, {"title": gettext("Draft of the catalog"), **(extra_context or {})})
        if isinstance(response, TemplateResponse) and response.context_data:
            response.context_data |= self._tiles(request, response.context_data["cl"].result_list, typed)
        return response

    def _tiles(self, request: HttpRequest, rows: list[DraftCard], typed: dict[str, ValuesForm]) -> dict[str, Any]:
        draft, last, editable = read_draft(), last_changes(), self.has_change_permission(request)
        changed, faults = {change.card.code for change in draft.changes}, draft.faults
        broken = {card.code for fault in faults for card in fault.cards}
        tiles = [
            {
                "card": row.card,
                "form": (typed.get(row.code) or ValuesForm(row.code, row.card)) if editable else None,
                "changed": row.code in changed,
                "broken": row.code in broken,
                "last": last.get(row.code),
            }
            for row in rows
        ]
        return {
            "tiles": tiles,
            "draft": draft,
            "changed": changed,
            "faults": faults,
            "editable": editable,
            "takes_a_card": not draft.frozen or _draft_takes_a_card(),
        }

    def _save_values(self, request: HttpRequest, typed: dict[str, ValuesForm]) -> bool:
        if not self.has_change_permission(request):
            raise PermissionDenied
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
        messages.success(request, gettext("Cards saved in the draft: %(count)d.") % {"count": len(edits)})
        return True

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Read the picture before Django begins its transaction, which on SQLite holds the site's only write lock."""
        outcome = None
        if upload := request.FILES.get("picture"):
            if not (self.has_change_permission(request) if object_id else self.has_add_permission(request)):
                raise PermissionDenied
            request.FILES["picture"] = picture = ReadPicture(upload)
            outcome = picture.outcome
        return with_status(super().changeform_view(request, object_id, form_url, extra_context), outcome)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        # Django's "Change <model>" cannot decline the noun in Russian.
        context["title"] = gettext("Card of the draft") if context["original"] else gettext("Add a card")
        draft, row = read_draft(), context["original"]
        context.update(
            draft=draft,
            show_save_and_add_another=not draft.frozen,
            show_delete=not (row and _bars_to_removing(draft, row.card)),
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: DraftCard, form: CardForm, change: bool) -> None:
        picture = form.cleaned_data["picture"]
        edit_cards([form.edit], request.user.get_username(), [picture] if picture else [])

    def response_change(self, request: HttpRequest, obj: DraftCard) -> HttpResponse:
        response = super().response_change(request, obj)
        if "_continue" in request.POST and response.has_header("Location"):
            # Django returns to the same address, which holds the code that the card had before.
            page = reverse("admin:catalog_draftcard_change", args=[quote(obj.code)])
            response["Location"] = urlsplit(response["Location"])._replace(path=page).geturl()
        return response

    def delete_model(self, request: HttpRequest, obj: DraftCard) -> None:
        edit_cards([Change(obj.card, None)], request.user.get_username())

    def render_delete_form(self, request: HttpRequest, context: dict[str, Any]) -> Any:
        barred = _bars_to_removing(read_draft(), context["object"].card)
        context.update(title=gettext("Remove the card from the draft?"), reasons=list(map(frozen_reason, barred)))
        return super().render_delete_form(request, context)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except CatalogRefusal as refusal:
            show_refusal(request, refusal)
            return redirect("admin:catalog_draftcard_changelist")

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        """Django's own log knows nothing of imports, nor of the values before a change."""
        return redirect(f"{reverse('admin:catalog_draftchange_changelist')}?{urlencode({'code': unquote(object_id)})}")
