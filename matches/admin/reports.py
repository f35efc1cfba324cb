from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from collection.catalog.admin.pages import show_refusal
from collection.catalog.card import BASE_SET
from collection.catalog.draft import read_drafts
from collection.catalog.models import CardSet
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.templatetags.catalog_cards import set_url
from collection.core.admin import ReadOnlyAdmin, admin_page

from ..actions.reports import DEFAULT_SEED, MAX_SEED, DraftUnplayable, order_report, playing_faults
from ..actions.suggested_values import AppliedAlready, apply_suggestion, obstacles
from ..models import BalanceReport
from .report_text import ReportText
from .staleness import changes_since
from .verdict_text import VerdictText

REFRESH_SECONDS = 2


class OrderForm(forms.Form):
    card_set = forms.ModelChoiceField(CardSet.objects.all(), label=_("Card set"), required=False, empty_label=None)
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=MAX_SEED, initial=DEFAULT_SEED)


@admin.register(BalanceReport)
class BalanceReportAdmin(ReadOnlyAdmin):
    """Whoever may see the draft may read reports, and whoever may change it may order one and apply its values."""

    list_display = ["__str__", "set_code", "standing", "live", "seed", "ordered_at"]
    ordering = ["-pk"]

    def get_urls(self) -> list[URLPattern]:
        apply = self.admin_site.admin_view(self.apply_view)
        return [path("<path:object_id>/apply/", apply, name="matches_balancereport_apply"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[BalanceReport]:
        return super().get_queryset(request).select_related("live").defer("draft", "result", "live__cards")

    def has_view_permission(self, request: HttpRequest, obj: BalanceReport | None = None) -> bool:
        return request.user.has_perm("catalog.view_draftcard") or self.has_add_permission(request)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm("catalog.change_draftcard")

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        """The sidebar has no Add: to know whether it would be refused, every page would have to check the draft."""
        return super().get_model_perms(request) | {"add": False}

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        offered = self.has_add_permission(request) and not playing_faults(read_drafts(), BASE_SET)
        return super().changelist_view(request, {"has_add_permission": offered})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = OrderForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return admin_page(request, "admin/matches/balancereport/order.html", _("A new balance report"), form=form)
        card_set = form.cleaned_data["card_set"]
        try:
            report = order_report(form.cleaned_data["seed"], set_code=card_set.code if card_set else BASE_SET)
        except DraftUnplayable as refusal:
            show_refusal(request, refusal)
            return redirect(set_url("review", refusal.set_code))
        return redirect("admin:matches_balancereport_change", report.pk)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        report = self._find(request, object_id)
        card_set = CardSet.objects.filter(pk=report.set_code).first()
        context: dict[str, Any] = {"report": report, "card_set": card_set}
        if not report.due_at:
            drafts = read_drafts()
            context["playable"] = not playing_faults(drafts, report.set_code)
            if report.result:
                context |= {
                    "text": ReportText(report),
                    "verdict": VerdictText(report),
                    "stale": changes_since(report, drafts),
                    "obstacles": obstacles(report, drafts),
                    "drafted": {card.code for card in drafts.cards.get(report.set_code, [])},
                }
        title = f"{report}: {card_set or report.set_code}"
        page = admin_page(request, "admin/matches/balancereport/report.html", title, **context)
        if report.due_at:
            page["Refresh"] = REFRESH_SECONDS
        return page

    def apply_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        report = self._find(request, object_id)
        # A GET comes from the log-in page, after a session has run out.
        if request.method == "POST":
            try:
                changes = apply_suggestion(report, request.user.get_username())
            except AppliedAlready as news:
                messages.warning(request, str(news))
            except CatalogRefusal as refusal:
                show_refusal(request, refusal)
            else:
                message = _("Cards changed in the draft: %(count)d. Players see that once you publish.")
                messages.success(request, message % {"count": len(changes)})
        return redirect("admin:matches_balancereport_change", report.pk)

    def _find(self, request: HttpRequest, object_id: str) -> BalanceReport:
        report: BalanceReport | None = self.get_object(request, object_id)
        if report is None:
            raise Http404
        return report
