"""A new message, as staff write it in the admin or give it to `announce`."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.catalog.card import BASE_SET
from collection.catalog.models import CardSet
from collection.catalog.releases import live_catalog
from collection.catalog.text import tidy, tidy_lines
from collection.inbox.models import MAX_BODY_LENGTH, Audience, Message

from .actions import GiftRefused, set_author

GIFT_FIELDS = ["coins", "boosters", "card_set", "booster_value"]
# The fields that belong to one audience. The first of each is required.
AUDIENCE_FIELDS = {
    Audience.PLAYER: ["player"],
    Audience.ACTIVE: ["active_from", "active_until"],
    Audience.COMPLETED: ["completed_set"],
}
YEARS = range(2000, 3000)  # any other is a typing mistake, such as 0026, which would widen a gift's audience
_TIMES = ["active_from", "active_until", "send_at", "expires_at"]


class BodyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character and sends two, so this comes before the check of length."""
        return tidy_lines(super().to_python(value) or "")


def _released_set(label: Any) -> "forms.ModelChoiceField[CardSet]":
    sets = CardSet.objects.filter(released=True)
    return forms.ModelChoiceField(sets, label=label, required=False, empty_label=None, initial=BASE_SET)


class MessageForm(forms.ModelForm[Message]):
    audience = forms.ChoiceField(
        label=_("Recipients"),
        choices=[(audience.value, audience.label) for audience in Audience if audience != Audience.HANDS],
        initial=Audience.EVERYONE,
        widget=forms.RadioSelect,
    )
    player = forms.CharField(label=_("Player's name or id"), required=False, max_length=100)
    completed_set = _released_set(_("Completed set"))
    card_set = _released_set(_("Boosters' set"))

    class Meta:
        model = Message
        fields = [
            *["audience", "player", "active_from", "active_until", "completed_set"],
            *["title_en", "body_en", "title_ru", "body_ru"],
            *GIFT_FIELDS,
            *["send_at", "expires_at"],
        ]
        field_classes = {"body_en": BodyField, "body_ru": BodyField}
        widgets = {
            **dict.fromkeys(_TIMES, forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")),
            **dict.fromkeys(["body_en", "body_ru"], forms.Textarea({"rows": 5, "maxlength": MAX_BODY_LENGTH})),
        }
        help_texts = {
            "active_from": _("Visits are known to the hour, so this may take in the hour before."),
            "active_until": _(
                "If empty, until the message is sent. Of the players who have come back since, this finds those who "
                "played, bought or claimed something in the period."
            ),
            "booster_value": _("For a player who has no room for it. If empty, the lowest present or scheduled price."),
            "send_at": _("If empty, at once."),
            "expires_at": _("The message then leaves every inbox, with any unclaimed gift. If empty, it stays."),
        }

    def __init__(self, *args: Any, staff: Player | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.staff = staff
        self.fields["coins"].required = self.fields["boosters"].required = False

    def clean_player(self) -> Player | None:
        typed = self.cleaned_data["player"]
        if not typed or self.cleaned_data.get("audience") != Audience.PLAYER:
            return None
        players = Player.objects.named(typed)
        with suppress(ValueError):
            players = Player.objects.filter(pk=UUID(typed))
        if player := players.filter(erased_at=None).first():
            return player
        raise forms.ValidationError(_("No player has this name or id."))

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        self._check_audience(values)
        self._check_texts(values)
        self._check_gift(values)
        self._check_times(values)
        return values

    def _check_audience(self, values: dict[str, Any]) -> None:
        for audience, names in AUDIENCE_FIELDS.items():
            if values.get("audience") != audience:
                values.update(dict.fromkeys(names))
            elif not (values.get(names[0]) or self.has_error(names[0])):
                self.add_error(names[0], gettext("These recipients need this field."))
        if values.get("audience") == Audience.PLAYER and not values.get("player"):
            del values["audience"]  # or the model's constraint would complain too

    def _check_texts(self, values: dict[str, Any]) -> None:
        titles = {f"title_{language}": f"body_{language}" for language, _name in settings.LANGUAGES}
        if any(self.has_error(name) for name in [*titles, *titles.values()]):
            return
        values.update({title: tidy(values[title]) for title in titles})
        if not any(values[name] for name in [*titles, *titles.values()]):
            self.add_error("title_en", gettext("Give a title in at least one language."))
            return
        for title, body in titles.items():
            if values[body] and not values[title]:
                self.add_error(title, gettext("A text needs a title in the same language."))

    def _check_gift(self, values: dict[str, Any]) -> None:
        values.update({name: values.get(name) or 0 for name in ("coins", "boosters")})
        try:
            set_author(Message(**{name: values.get(name) for name in ("coins", "boosters", "player")}), self.staff)
        except GiftRefused as refusal:
            self.add_error(None, str(refusal.detail))
        if not values["boosters"]:
            values["card_set"] = values["booster_value"] = None
            return
        card_set = values["card_set"] = values.get("card_set") or CardSet.objects.get(pk=BASE_SET)
        if values["boosters"] > (count := live_catalog(card_set.pk).sets[card_set.pk].booster_count):
            self.add_error("boosters", gettext("This set has no more boosters than %(count)d.") % {"count": count})

    def _check_times(self, values: dict[str, Any]) -> None:
        for name in _TIMES:
            if values.get(name) and values[name].year not in YEARS:
                self.add_error(name, gettext("Check the year."))
        now = timezone.now()
        active_from, active_until, send_at, expires_at = (values.get(name) for name in _TIMES)
        if send_at and send_at <= now:
            self.add_error("send_at", gettext("That time has passed. Leave the field empty to send at once."))
        if expires_at and expires_at <= max(send_at or now, now):
            self.add_error("expires_at", gettext("The message must expire after it is sent."))
        if active_from and active_until and active_until <= active_from:
            self.add_error("active_until", gettext("The period must end after it begins."))
        elif active_from and active_from > (send_at or now):
            self.add_error("active_from", gettext("The period must begin before the message is sent."))
