"""The draft: a list of cards drawn as cards, and a page for each."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin
from django.contrib.admin.utils import quote, unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..card import BASE_SET, SIDES, Card, Tier
from ..changes import Change
from ..draft import Draft, read_draft, read_drafts
from ..editing import edit_cards
from ..invariants import frozen_reason
from ..models import DraftCard
from ..refusals import CatalogRefusal, NoSuchSet
from ..releases import is_frozen, live_catalog
from ..templatetags.catalog_cards import set_url
from ..text import fold
from .booster_picture import BoosterPicturePage
from .card_forms import CardForm, ReadPicture
from .card_list import SetFilter, save_values, tiles_of, typed_values
from .pages import chosen_set, show_refusal, to_the_base_set, with_status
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
    "booster": BoosterPicturePage,
}


def _draft_takes_a_card(set_code: str) -> bool:
    """After the first sale, the only card that can be added is a live one that was removed from the draft before."""
    if not is_frozen(set_code):
        return True
    live = live_catalog(set_code).sets[set_code].cards
    return DraftCard.objects.filter(code__in=live).count() < len(live)


def _bars_to_removing(draft: Draft, card: Card) -> list[Change]:
    return draft.forbidden([other for other in draft.cards if other.code != card.code])


@admin.register(DraftCard)
class DraftCardAdmin(admin.ModelAdmin[DraftCard]):
    form = CardForm
    actions = None
    list_filter = [SetFilter, "race", "tier"]
    ordering = ["set__position", "position"]
    list_max_show_all = 100  # more would post more fields than Django accepts
    show_full_result_count = False  # it would count the cards of every set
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
        return perms | {"add": perms["add"] and _draft_takes_a_card(BASE_SET)}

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
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        drafts = read_drafts()
        try:
            draft = drafts.of(request.GET.get("set") or BASE_SET)
        except NoSuchSet as refusal:
            return to_the_base_set(request, refusal)
        editable, typed = self.has_change_permission(request), typed_values(request)
        if request.method == "POST":
            if not editable:
                raise PermissionDenied
            if save_values(request, typed):
                return redirect(request.get_full_path())
        card_set = drafts.sets[draft.set_code]
        title = gettext("Draft of the catalog") if card_set.is_base else str(card_set)
        response = super().changelist_view(request, {"title": title, **(extra_context or {})})
        if isinstance(response, TemplateResponse) and response.context_data:
            rows = response.context_data["cl"].result_list
            response.context_data |= {
                "tiles": tiles_of(rows, drafts, typed if editable else None),
                "card_set": card_set,
                "draft": draft,
                "editable": editable,
                "takes_a_card": not draft.frozen or _draft_takes_a_card(card_set.code),
            }
        return response

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        code = request.GET.get("set", BASE_SET)
        return {"set_code": code} | ({} if code == BASE_SET else {"tier": Tier.BOOSTER})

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
        try:
            return with_status(super().changeform_view(request, object_id, form_url, extra_context), outcome)
        except NoSuchSet as refusal:
            return to_the_base_set(request, refusal)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        # Django's "Change <model>" cannot decline the noun in Russian.
        context["title"] = gettext("Card of the draft") if context["original"] else gettext("Add a card")
        row = context["original"]
        card_set = row.set if row else chosen_set(request)
        draft = read_draft(card_set.code)
        context.update(
            card_set=card_set,
            draft=draft,
            show_save_and_add_another=not draft.frozen,
            show_delete=not (row and _bars_to_removing(draft, row.card)),
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: DraftCard, form: CardForm, change: bool) -> None:
        picture = form.cleaned_data["picture"]
        edit_cards([form.edit], request.user.get_username(), [picture] if picture else [])
        obj.set_id = form.edit.card.set

    def response_post_save_change(self, request: HttpRequest, obj: DraftCard) -> HttpResponseRedirect:
        return HttpResponseRedirect(set_url("draftcard_changelist", obj.set_id))

    response_post_save_add = response_post_save_change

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
        card = context["object"].card
        barred = _bars_to_removing(read_draft(card.set), card)
        context.update(title=gettext("Remove the card from the draft?"), reasons=list(map(frozen_reason, barred)))
        return super().render_delete_form(request, context)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = self.get_object(request, unquote(object_id))
        try:
            response = super().delete_view(request, object_id, extra_context)
            if not isinstance(response, HttpResponseRedirect):
                return response
        except CatalogRefusal as refusal:
            show_refusal(request, refusal)
        return redirect(set_url("draftcard_changelist", row.set_id if row else BASE_SET))

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        """Django's own log knows nothing of imports, nor of the values before a change."""
        return redirect(f"{reverse('admin:catalog_draftchange_changelist')}?{urlencode({'code': unquote(object_id)})}")
