"""The prizes on a season's form."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.catalog.releases import live_catalog
from matches.ladder.prizes import prizes_by_place
from matches.models import Mode, Prize, Season, SeasonStatus

from ...messaging.actions import GRANT

MAX_ROWS = 30


class PrizeForm(forms.ModelForm[Prize]):
    mode = forms.ChoiceField(label=_("Mode"), choices=[("", _("each mode")), *Mode.choices], required=False)

    class Meta:
        model = Prize
        fields = ["first_place", "last_place", "coins", "boosters", "mode"]
        help_texts = {"last_place": _("Leave empty for a single place.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & {"last_place", "coins", "boosters"}:
            self.fields[name].required = False

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        values.update({name: values[name] or 0 for name in values.keys() & {"coins", "boosters"}})
        if "first_place" not in values or "last_place" not in values:
            values.pop("last_place", None)
            return
        values["last_place"] = values["last_place"] or values["first_place"]
        if values["last_place"] < values["first_place"]:
            self.add_error("last_place", _("The last place cannot come before the first."))


class PrizeFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    def __init__(self, *args: Any, may_lower: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.may_lower = may_lower

    def stored_prizes(self) -> list[Prize]:
        return list(Prize.objects.filter(season=self.instance)) if self.instance.pk else []

    def prizes_to_be(self) -> list[Prize]:
        """What the season will have once this is saved, with any that a colleague has added meanwhile."""
        shown = {form.instance.pk for form in self.initial_forms}
        rows = [form for form in self.forms if form.instance.pk or form.has_changed()]
        kept = [form.instance for form in rows if not form.cleaned_data.get("DELETE")]
        return kept + [prize for prize in self.stored_prizes() if prize.pk not in shown]

    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        prizes, set_code = self.prizes_to_be(), self.instance.booster_set_id
        count = live_catalog(set_code).sets[set_code].booster_count
        if any(prize.boosters > count for prize in prizes):
            raise forms.ValidationError(gettext("This set has no more boosters than %(count)d.") % {"count": count})
        for mode in Mode.values:
            _check_one_prize_a_place(prizes, mode)
            if not self.may_lower:
                _check_not_lowered(prizes_by_place(self.stored_prizes(), mode), prizes_by_place(prizes, mode))


def _check_one_prize_a_place(prizes: list[Prize], mode: str) -> None:
    taken: set[int] = set()
    for prize in prizes:
        places = prizes_by_place([prize], mode).keys()
        if twice := taken & places:
            raise forms.ValidationError(gettext("Place %(place)d is in two rows.") % {"place": min(twice)})
        taken |= places


def _check_not_lowered(old: dict[int, Prize], new: dict[int, Prize]) -> None:
    for place, promised in old.items():
        prize = new.get(place)
        if not prize or prize.coins < promised.coins or prize.boosters < promised.boosters:
            message = gettext("The season has begun, so only a superuser can lower the prize for place %(place)d.")
            raise forms.ValidationError(message % {"place": place})


class PrizeInline(admin.TabularInline[Prize, Season]):
    model = Prize
    form = PrizeForm
    formset = PrizeFormSet
    max_num = MAX_ROWS
    verbose_name_plural = _("prizes, for each player")

    def get_extra(self, request: HttpRequest, obj: Season | None = None, **kwargs: Any) -> int:
        return 0 if obj and obj.pk else 3

    def has_view_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return True  # whoever sees the season

    def has_change_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return request.user.has_perm(GRANT) and stored_status(obj) in (SeasonStatus.ANNOUNCED, SeasonStatus.RUNNING)

    has_add_permission = has_delete_permission = has_change_permission


def stored_status(season: Season | None) -> SeasonStatus:
    """As it was when this request first looked, since a form leaves its unsaved dates in the instance."""
    if season is None or season.pk is None:
        return SeasonStatus.ANNOUNCED
    return vars(season).setdefault("stored_status", season.status(timezone.now()))  # type: ignore[no-any-return]
