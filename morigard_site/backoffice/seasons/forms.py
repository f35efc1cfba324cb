"""A season's form. The admin leaves out the fields that may no longer change."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from boosters.offers import regular_price_of
from collection.catalog.models import CardSet
from collection.catalog.releases import live_catalog
from collection.catalog.sets import ALL_SETS
from collection.catalog.text import tidy
from matches.ladder.repeats import months_later
from matches.ladder.seasons import seasons_between
from matches.models import Season
from matches.models.formats import DEFAULT_BUDGET, HandFormat

from .formats import why_no_hand
from .wording import describe_dates

MAX_AHEAD = timedelta(days=2 * 366)  # catches a slip in the year
DATES = {"starts_at", "ends_at"}


class SeasonForm(forms.ModelForm[Season]):
    """A time that is entered in the past counts as now, since the duels that were played cannot change their season."""

    loaded = forms.CharField(widget=forms.HiddenInput, required=False)
    sets = forms.MultipleChoiceField(
        label=_("Sets allowed"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("With none ticked, every set is allowed."),
    )

    class Meta:
        model = Season
        fields = ["name_en", "name_ru", "starts_at", "ends_at", "repeats_monthly"]
        help_texts = {
            "ends_at": _("Duels that have begun by then still count."),
            "repeats_monthly": _(
                "When it starts, a copy is announced for the same days of the next month, and so on. "
                "The month is added to each one's name."
            ),
            "budget": _(
                "The most that the values of a hand's five cards may add up to; if empty, there is no limit. With the "
                "shipped cards, the default lets three boosters compete with a full collection."
            ),
            "booster_value": _(
                "For a winner who has no room for one, and for tied winners who cannot share one. "
                "If empty, the set's regular price."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        released = CardSet.objects.filter(released=True)
        if self.instance.pk:
            self.initial["loaded"] = _state_of(self.instance)
        else:
            self.initial["booster_value"] = None
            self.initial["budget"] = DEFAULT_BUDGET
        for name in fields.keys() & {"starts_at", "booster_value"}:
            fields[name].required = False
        if "starts_at" in fields:
            fields["starts_at"].help_text = _("Leave empty to start at once.")
        elif "ends_at" in fields:
            fields["ends_at"].help_text = _("To end the season now, enter the present time.")
        if "sets" in fields:
            fields["sets"].choices = [(card_set.code, str(card_set)) for card_set in released]
        if sets := fields.get("booster_set"):
            sets.widget = forms.Select()  # without Django's buttons for adding and editing a set
            sets.queryset, sets.empty_label = released, None

    def clean_name_en(self) -> str:
        return tidy(self.cleaned_data["name_en"])

    def clean_name_ru(self) -> str:
        return tidy(self.cleaned_data["name_ru"])

    def clean_starts_at(self) -> datetime:
        return self._not_in_the_past("starts_at")

    def clean_ends_at(self) -> datetime:
        if self.cleaned_data["ends_at"] <= timezone.now() and "starts_at" in self.fields:
            raise forms.ValidationError(_("This time has passed."))
        return self._not_in_the_past("ends_at")

    def _not_in_the_past(self, name: str) -> datetime:
        if self.instance.pk and name not in self.changed_data:
            return getattr(self.instance, name)  # type: ignore[no-any-return]
        now = timezone.now()
        if (time := self.cleaned_data[name] or now) > now + MAX_AHEAD:
            raise forms.ValidationError(_("A season must be within two years from now. Check the year."))
        return max(time, now)

    def _value(self, name: str) -> Any:
        """What the season will have. None if the field has an error."""
        return self.cleaned_data.get(name) if name in self.fields else getattr(self.instance, name)

    def clean(self) -> None:
        super().clean()
        self._check_not_stale()
        if self._value("name_en") == self._value("name_ru") == "":
            self.add_error("name_en", _("Give a name in at least one language."))
        if (start := self._value("starts_at")) and (end := self._value("ends_at")) and "ends_at" in self.fields:
            self._check_dates(start, end)
        self._check_format()
        if "booster_value" not in self.fields and self.instance.pk:
            return
        if self.cleaned_data.get("booster_value") is None and (card_set := self._value("booster_set")):
            self.instance.booster_value = self.cleaned_data["booster_value"] = regular_price_of(card_set.pk)

    def _check_not_stale(self) -> None:
        """Refuses once, if the season has changed since the page was loaded."""
        if self.instance.pk and self.cleaned_data.get("loaded") != self.initial["loaded"]:
            message = _(
                "The season has begun, ended or been changed since you opened this page. Its history shows any change. "
                "Save again to store what is still editable below."
            )
            self.add_error(None, message)
            data: Any = self.data.copy()  # type: ignore[attr-defined]
            data["loaded"] = self.initial["loaded"]
            self.data = data

    def _check_format(self) -> None:
        if self.cleaned_data.keys() >= {"sets", "budget"}:
            hand_format = HandFormat(self.cleaned_data["sets"], self.cleaned_data["budget"])
            if problem := why_no_hand(hand_format, live_catalog(ALL_SETS)):
                self.add_error("budget", problem)

    def _check_dates(self, start: datetime, end: datetime) -> None:
        changed = set(self.changed_data)
        repeat_is_to_come = self._value("repeats_monthly") and not hasattr(self.instance, "repeat")
        new_series = repeat_is_to_come and changed & {*DATES, "repeats_monthly"}
        if end <= start:
            self.add_error("ends_at", _("A season must end after it starts."))
        elif other := seasons_between(start, end).exclude(pk=self.instance.pk).order_by("starts_at").first():
            facts = {"season": other, "dates": describe_dates(other)}
            self.add_error(None, gettext("Seasons cannot overlap, and “%(season)s” has the dates %(dates)s.") % facts)
        elif new_series and end > months_later(start, 1, keep_last_day=True):
            self.add_error("ends_at", _("A season that repeats must end within a month of its start."))
        if self.instance.first_starts_at and changed & DATES:
            self.instance.first_starts_at, self.instance.first_ends_at = start, end


def _state_of(season: Season) -> str:
    """A digest of all that the form shows."""
    values = [field.value_from_object(season) for field in season._meta.fields if field.editable]
    state = [values, list(season.prizes.values_list()), season.status(timezone.now()).value]
    return salted_hmac(__name__, repr(state), algorithm="sha256").hexdigest()
