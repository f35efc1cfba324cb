"""Forms that edit cards. Each carries the card as its editor saw it, so that no one overwrites another unawares."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.core.rules import MAX_VALUE, MIN_VALUE

from ..card import BASE_SET, SIDES, Card
from ..changes import Change
from ..draft import lock_draft
from ..editing import CardsMoved, check_edits
from ..invariants import card_problems
from ..models import Art, DraftCard, label_of
from ..refusals import CatalogRefusal
from ..sheets.columns import COLUMNS
from ..text import as_code, tidy
from ..uploads.reading import read_uploaded_picture

PICTURE_TYPES = "image/png,image/jpeg,image/webp"


class CardsField(forms.Field):
    """A hidden, signed field that carries cards through a page unchanged."""

    widget = forms.HiddenInput

    def prepare_value(self, value: list[Card] | str | None) -> str | None:
        if isinstance(value, list):
            return signing.dumps([asdict(card) for card in value], salt=__name__, compress=True)
        return value

    def to_python(self, value: str | None) -> list[Card]:
        try:
            return [Card(**card) for card in signing.loads(value, salt=__name__)] if value else []
        except signing.BadSignature:
            raise forms.ValidationError(_("This page is out of date. Open it again.")) from None

    def has_changed(self, initial: object, data: object) -> bool:
        return False


class EditForm(forms.Form):
    seen = CardsField()
    edit: Change  # once valid

    def settle(self, before: Card | None, after: Card) -> None:
        self.edit = Change(before, after)
        for field, problem in card_problems(after):
            self.add_error(field if field in self.fields else None, problem)

    def rebase(self, current: Card) -> None:
        """Put this editor's changes on top of the current card, so that saving again keeps a colleague's too."""
        data = {key: self.data[key] for key in self.data if key.startswith(self.prefix or "")}
        for field in self.fields.keys() & set(COLUMNS) - set(self.edit.fields):
            data[self.add_prefix(field)] = getattr(current, field)
        self.data = data | {self.add_prefix("seen"): self.fields["seen"].prepare_value([current])}


def save_again() -> str:
    return gettext("Nothing was saved. Your changes are shown on top of theirs: check them, and save again.")


class ValuesForm(EditForm):
    """A card's four values, in the list."""

    def __init__(self, code: str, card: Card | None, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, prefix=f"{code}.", initial={**asdict(card), "seen": [card]} if card else None)
        for side in SIDES:
            widget = forms.NumberInput({"aria-label": f"{code}: {label_of(side)}"})
            self.fields[side] = forms.IntegerField(min_value=MIN_VALUE, max_value=MAX_VALUE, widget=widget)

    def clean(self) -> None:
        if not self.errors:
            (seen,) = self.cleaned_data["seen"]
            self.settle(seen, replace(seen, **{side: self.cleaned_data[side] for side in SIDES}))


class ReadPicture(UploadedFile[bytes]):
    """An upload together with what came of reading it. `CardForm` takes its picture only in this form."""

    def __init__(self, upload: UploadedFile[bytes]) -> None:
        super().__init__(upload, upload.name, size=upload.size)
        self.outcome: Art | CatalogRefusal
        try:
            self.outcome = read_uploaded_picture(upload)
        except CatalogRefusal as refusal:
            self.outcome = refusal


class CardForm(EditForm, forms.ModelForm[DraftCard]):
    picture = forms.FileField(
        label=_("New picture"),
        required=False,
        widget=forms.FileInput({"accept": PICTURE_TYPES}),
        help_text=_("PNG, JPEG or WebP, up to 5 MB and 25 megapixels. A square fits best."),
    )
    set_code = forms.CharField(widget=forms.HiddenInput, required=False)  # of a new card
    drop_picture = forms.BooleanField(label=_("Remove the uploaded picture"), required=False)

    class Meta:
        model = DraftCard
        fields = COLUMNS
        widgets = {lore: forms.Textarea({"rows": 2, "class": "vLargeTextField"}) for lore in ("lore_ru", "lore_en")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["seen"] = [self.instance.card]
        else:
            # Disabled, or sending a card as `seen` would let staff who may only add cards change that one.
            self.fields["seen"].required, self.fields["seen"].disabled = False, True

    def clean_picture(self) -> Art | None:
        picture: ReadPicture | None = self.cleaned_data["picture"]
        if picture is None:
            return None
        if isinstance(picture.outcome, CatalogRefusal):
            raise forms.ValidationError(picture.outcome.reasons)
        return picture.outcome

    def clean(self) -> None:
        """Locks the catalog. The admin validates and saves in one transaction, so what passes here will be saved."""
        if self.errors:
            return
        typed = self.cleaned_data
        typed.update({column: tidy(typed[column]) for column in COLUMNS if column not in SIDES})
        typed["code"] = as_code(typed["code"])
        seen, picture = next(iter(typed["seen"]), None), typed["picture"]
        art = picture.digest if picture else seen.art if seen and not typed["drop_picture"] else ""
        set_code = seen.set if seen else typed["set_code"] or BASE_SET
        self.settle(seen, Card(**{column: typed[column] for column in COLUMNS}, art=art, set=set_code))
        if self.errors:
            return
        try:
            check_edits(lock_draft(set_code), [self.edit])
        except CardsMoved as moved:
            for current in moved.cards.values():
                self.rebase(current)
            raise forms.ValidationError([*moved.reasons, save_again()]) from None
        except CatalogRefusal as refusal:
            raise forms.ValidationError(refusal.reasons) from None
