"""Which days, and which release's cards, the page shows."""

from datetime import date
from typing import Any, NamedTuple

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..counting.days import ONE_DAY

PERIODS = (7, 30, 90, 365)
DEFAULT_DAYS = 30
MAX_DAYS = 1096  # any three years
EARLIEST = date(2000, 1, 1)


class Period(NamedTuple):
    first: date
    last: date


def until_today(days: int) -> Period:
    today = timezone.now().date()
    return Period(today - (days - 1) * ONE_DAY, today)


class _DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class PeriodForm(forms.Form):
    days = forms.IntegerField(label=_("Days"), required=False, min_value=1, max_value=MAX_DAYS)
    first = forms.DateField(label=_("First day"), required=False, widget=_DayInput)
    last = forms.DateField(label=_("Last day"), required=False, widget=_DayInput)
    release = forms.IntegerField(label=_("Release"), required=False, min_value=1)

    def clean(self) -> dict[str, Any]:
        """Adds `period`. With no first day, it is the `days` that end with the last day, or else with today."""
        given, today = self.cleaned_data, timezone.now().date()
        last = min(given.get("last") or today, today)
        if min(last, given.get("first") or last) < EARLIEST:
            raise forms.ValidationError(gettext("The year cannot be before %(year)d.") % {"year": EARLIEST.year})
        first = given.get("first") or last - ((given.get("days") or DEFAULT_DAYS) - 1) * ONE_DAY
        if first > last:
            raise forms.ValidationError(gettext("The first day cannot be after the last day, or after today."))
        if (last - first).days >= MAX_DAYS:
            raise forms.ValidationError(gettext("Choose a period of three years or less."))
        return given | {"period": Period(first, last)}
