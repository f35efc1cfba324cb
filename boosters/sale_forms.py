from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from .models import Sale
from .offers import priced_sets

MAX_AHEAD = timedelta(days=366)  # catches a slip in the year


def this_second() -> datetime:
    """A form shows no fractions of a second, so saving it untouched would change a time that had them."""
    return timezone.now().replace(microsecond=0)


class SaleForm(forms.ModelForm[Sale]):
    """A time that is entered in the past counts as now, so that the list shows when the price really changed."""

    class Meta:
        model = Sale
        fields = ["card_set", "percent", "starts_at", "ends_at"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.fields:  # for someone who may only look
            return
        self.fields["starts_at"].required = False
        self.fields["starts_at"].help_text = _("Leave empty to start at once.")
        self.fields["ends_at"].help_text = _("The regular price is back from this moment.")
        sets: Any = self.fields["card_set"]
        sets.queryset, sets.empty_label = priced_sets(), None
        sets.label_from_instance = _with_price

    def clean_starts_at(self) -> datetime:
        start: datetime | None = self.cleaned_data["starts_at"]
        if start and "starts_at" not in self.changed_data:
            return start
        return max(start or this_second(), this_second())

    def clean(self) -> None:
        super().clean()
        start, end = self.cleaned_data.get("starts_at"), self.cleaned_data.get("ends_at")
        if not (start and end):
            return
        now = this_second()
        if end <= now and not self.instance.pk:
            self.add_error("ends_at", _("This time has passed."))
        elif end > now + MAX_AHEAD and "ends_at" in self.changed_data:
            self.add_error("ends_at", _("A sale can end at most a year from now."))
        elif end <= start:
            self.add_error("ends_at", _("A sale must end after it starts."))
        elif end < now and "ends_at" in self.changed_data:
            self.cleaned_data["ends_at"] = min(now, self.instance.ends_at)


def _with_price(card_set: Any) -> str:
    return _("%(set)s (regular price: %(price)d)") % {"set": card_set, "price": card_set.booster_price}
