from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.core.admin import EditableAdmin
from collection.core.admin_questions import Question
from collection.core.staff_log.models import Topic
from matches.actions.seasons import lock_seasons
from matches.models import Season, SeasonStatus

from ...messaging.actions import GRANT
from .actions import advance_on_commit
from .formats import show_strongest, strongest_hands_fragment
from .forms import SeasonForm
from .prize_forms import PrizeInline, stored_status
from .questions import saving_question
from .winners import WinnersPage
from .wording import describe_dates, describe_prize, describe_sets, describe_total, every_place

_BOOSTER_FIELDS = ["booster_set", "booster_value"]
_FIXED_AT_THE_START = ["starts_at", "sets", "budget", *_BOOSTER_FIELDS]
_FIXED_AT_THE_END = ["ends_at", "repeats_monthly"]


@contextmanager
def _locked_for(request: HttpRequest) -> Iterator[None]:
    """While a form is checked and saved, no other season can take its dates and no duel can begin."""
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        lock_seasons()
        yield


@admin.register(Season)
class SeasonAdmin(EditableAdmin[Season]):
    form = SeasonForm
    inlines = [PrizeInline]
    log_topic = Topic.SEASON
    change_form_template = "seasons/change_form.html"
    list_display = ["__str__", "state", "starts_at", "ends_at", "prize_fund"]
    ordering = ["-starts_at"]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        winners = self.admin_site.admin_view(WinnersPage.as_view())
        hands = self.admin_site.admin_view(self.strongest_hands_view)
        return [
            path("<int:pk>/winners/", winners, name="matches_season_winners"),
            path("strongest-hands/", hands, name="matches_season_strongest_hands"),
            *super().get_urls(),
        ]

    def strongest_hands_view(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_view_or_change_permission(request) or self.has_add_permission(request)):
            raise PermissionDenied
        return strongest_hands_fragment(request)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        # Read again, since a form that was refused has changed `original`.
        if context["original"] and (stored := Season.objects.filter(pk=context["original"].pk).first()):
            context["strongest"] = show_strongest(request, stored.hand_format)
            query = {"sets": stored.sets, "budget": "" if stored.budget is None else stored.budget}
            context["stored_format"] = urlencode(query, doseq=True)
        return super().render_change_form(request, context, *args, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        return super().get_queryset(request).prefetch_related("prizes")

    def get_fieldsets(self, request: HttpRequest, obj: Season | None = None) -> Any:
        repeat = "next_month" if hasattr(obj, "repeat") else "repeats_monthly"
        is_fixed = obj and (stored_status(obj) != SeasonStatus.ANNOUNCED or not self.has_change_permission(request))
        about_format = format_html(
            '{} <a href="#strongest-hands">{}</a>',
            _("For the hands that players bring to the extended queue."),
            _("See the strongest hands that it allows."),
        )
        return [
            (None, {"fields": ["loaded", "name_en", "name_ru", "starts_at", "ends_at", repeat]}),
            (_("Format"), {"fields": ["set_names" if is_fixed else "sets", "budget"], "description": about_format}),
            (_("Boosters as prizes"), {"fields": _BOOSTER_FIELDS}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Season | None = None) -> list[str]:
        fixed, status = ["next_month", "set_names"], stored_status(obj)
        if status != SeasonStatus.ANNOUNCED:
            fixed += _FIXED_AT_THE_START
        if status in (SeasonStatus.CLOSING, SeasonStatus.FINISHED):
            fixed += _FIXED_AT_THE_END
        if not request.user.has_perm(GRANT):
            # A repeat would offer the prizes once more.
            fixed += [*_BOOSTER_FIELDS, *(["repeats_monthly"] if obj and obj.prizes.all() else [])]
        return fixed

    def get_formset_kwargs(self, request: HttpRequest, obj: Season, inline: Any, prefix: str) -> dict[str, Any]:
        may_lower = request.user.is_superuser or stored_status(obj) == SeasonStatus.ANNOUNCED
        return {**super().get_formset_kwargs(request, obj, inline, prefix), "may_lower": may_lower}

    def has_delete_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return super().has_delete_permission(request, obj) and stored_status(obj) == SeasonStatus.ANNOUNCED

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with _locked_for(request):
            return super().changeform_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with _locked_for(request):
            return super().delete_view(request, *args, **kwargs)

    def get_question(self, request: HttpRequest, form: ModelForm[Season]) -> Question | None:
        season = form.instance
        ((formset, inline),) = self.get_formsets_with_inlines(request, season)
        prizes = formset(**self.get_formset_kwargs(request, season, inline, formset.get_default_prefix()))
        return saving_question(form, prizes) if prizes.is_valid() else None

    def save_model(self, request: HttpRequest, obj: Season, form: SeasonForm, change: bool) -> None:
        obj.reschedule(timezone.now())
        super().save_model(request, obj, form, change)
        advance_on_commit(obj)

    def delete_model(self, request: HttpRequest, obj: Season) -> None:
        """Deleting a repeat ends the series, or the season before it would announce another."""
        Season.objects.filter(repeat=obj).update(repeats_monthly=False)
        super().delete_model(request, obj)

    def logged_values(self, obj: Season) -> dict[Any, object]:
        prizes = [lazy(describe_prize, str)(prize) for prize in obj.prizes.all()]
        return super().logged_values(obj) | {_("prizes"): prizes}

    @admin.display(description=_("next month"))
    def next_month(self, season: Season) -> str:
        link = reverse("admin:matches_season_change", args=[season.repeat.pk])
        hint = gettext("Later months copy that season. To stop repeating, delete it or untick its box.")
        return format_html('<a href="{}">{}</a>, {}<br>{}', link, season.repeat, describe_dates(season.repeat), hint)

    @admin.display(description=_("sets allowed"))
    def set_names(self, season: Season) -> str:
        return describe_sets(season.sets)

    @admin.display(description=_("state"))
    def state(self, season: Season) -> str:
        status = season.status(timezone.now())
        if status == SeasonStatus.ANNOUNCED:
            return str(status.label)
        text = gettext("Ended: confirm the winners") if status == SeasonStatus.CLOSING else status.label
        return format_html('<a href="{}">{}</a>', reverse("admin:matches_season_winners", args=[season.pk]), text)

    @admin.display(description=_("prizes in all"))
    def prize_fund(self, season: Season) -> str:
        return describe_total(every_place(prizes)) if (prizes := season.prizes.all()) else "—"
