from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from collection.core.admin import ReadOnlyAdmin, admin_page

from ..actions.reports import DEFAULT_SEED, MAX_SEED, DraftUnplayable, draft_is_playable, order_report
from ..models import BalanceReport
from .report_text import ReportText

REFRESH_SECONDS = 2


class OrderForm(forms.Form):
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=MAX_SEED, initial=DEFAULT_SEED)


@admin.register(BalanceReport)
class BalanceReportAdmin(ReadOnlyAdmin):
    """Whoever may see the draft may read reports, and whoever may change it may order one."""

    list_display = ["__str__", "standing", "live", "seed", "ordered_at"]
    ordering = ["-pk"]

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
        offered = self.has_add_permission(request) and draft_is_playable()
        return super().changelist_view(request, {"has_add_permission": offered})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = OrderForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return admin_page(request, "admin/matches/balancereport/order.html", _("A new balance report"), form=form)
        try:
            report = order_report(form.cleaned_data["seed"])
        except DraftUnplayable as refusal:
            messages.error(request, str(refusal.detail))
            return redirect("admin:catalog_review")
        return redirect("admin:matches_balancereport_change", report.pk)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (report := self.get_object(request, object_id)) is None:
            raise Http404
        text = ReportText(report) if report.result else None
        context = {"report": report, "text": text, "playable": not report.due_at and draft_is_playable()}
        page = admin_page(request, "admin/matches/balancereport/report.html", report, **context)
        if report.due_at:
            page["Refresh"] = REFRESH_SECONDS
        return page
