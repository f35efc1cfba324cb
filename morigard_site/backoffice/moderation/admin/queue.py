from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from collection.core.admin import ReadOnlyAdmin

from ..actions import cases_for
from ..models import Case, Report
from .views import CaseView


class StatusFilter(admin.SimpleListFilter):
    """The queue is the open cases, so they are the default and there is no "All"."""

    title = pgettext_lazy("case", "status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("closed", pgettext_lazy("cases", "Closed"))]

    def choices(self, changelist: Any) -> Iterator[Any]:
        everything, *others = super().choices(changelist)
        yield {**everything, "display": pgettext_lazy("cases", "Open")}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        return queryset.filter(closed_at__isnull=self.value() != "closed")


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin):
    change_list_template = "moderation/queue.html"
    list_filter = [StatusFilter]
    list_per_page = 50
    list_select_related = ["player"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ["reporters", "opened"]

    def get_urls(self) -> list[URLPattern]:
        for_staff = self.admin_site.admin_view
        return [
            path("", for_staff(self.changelist_view), name="moderation_case_changelist"),
            path("<int:pk>/change/", for_staff(CaseView.as_view()), name="moderation_case_change"),
        ]

    def get_queryset(self, request: Any) -> QuerySet[Case]:
        reports = Report.objects.filter(case=OuterRef("pk")).values("case")
        reporters = Subquery(reports.annotate(count=Count("reporter", distinct=True)).values("count"))
        return cases_for(request.user).annotate(reporter_count=Coalesce(reporters, 0))

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return ["name", "grounds", "reporters", "outcome" if _shows_closed(request) else "opened"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return ["-closed_at" if _shows_closed(request) else "opened_at"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == StatusFilter.parameter_name

    @admin.display(description=_("player"))
    def name(self, case: Case) -> str:
        banned = gettext("banned")
        return f"{case.player} ({banned})" if case.player.banned_at else str(case.player)

    @admin.display(description=_("grounds"))
    def grounds(self, case: Case) -> str:
        reasons = [f"{reason} ({count})" for reason, count in case.count_reasons()]
        flag = [gettext("looks like farming (suspect wins: %(count)d)") % {"count": case.suspect_wins}]
        return capfirst("; ".join(flag + reasons if case.signs else reasons))

    @admin.display(description=_("reporters"), ordering="reporter_count")
    def reporters(self, case: Any) -> int:
        return int(case.reporter_count)

    @admin.display(description=_("waiting since"), ordering="opened_at")
    def opened(self, case: Case) -> Any:
        return case.opened_at

    @admin.display(description=pgettext_lazy("case", "decision"))
    def outcome(self, case: Case) -> str:
        return capfirst(case.get_decision_display())


def _shows_closed(request: HttpRequest) -> bool:
    return request.GET.get(StatusFilter.parameter_name) == "closed"
