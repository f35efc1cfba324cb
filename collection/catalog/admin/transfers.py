"""Spreadsheets out and in, and pictures in.

The code that writes spreadsheets is imported when first used: a web process rarely needs openpyxl, or its numpy.
"""

from io import BytesIO

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import TooManyFilesSent
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from ..changes import Tally
from ..draft import draft_cards, last_changes, read_draft
from ..editing import DraftMoved, import_cards, upload_art
from ..refusals import CatalogRefusal
from ..reverts import find_reverts
from ..uploads.reading import read_uploaded_pictures, read_uploaded_sheet
from .card_forms import PICTURE_TYPES, CardsField
from .pages import CHANGE, VIEW, Page, with_status

# A spreadsheet can add and remove cards too.
IMPORT = (CHANGE, "catalog.add_draftcard", "catalog.delete_draftcard")


class ExportPage(Page):
    permission_required = VIEW

    def get(self, request: HttpRequest) -> FileResponse:
        from ..sheets.writing import WRITERS  # noqa: PLC0415

        kind = request.GET.get("format", "xlsx")
        if kind not in WRITERS:
            raise Http404
        draft = read_draft(self.card_set.code)
        name, cards = (f"release-{draft.live_version}", draft.live) if "live" in request.GET else ("draft", draft.cards)
        name = name if self.card_set.is_base else f"{self.card_set.code}-{name}"
        return FileResponse(BytesIO(WRITERS[kind](cards)), as_attachment=True, filename=f"morigard-{name}.{kind}")


class ImportForm(forms.Form):
    sheet = forms.FileField(label=gettext_lazy("Spreadsheet"))
    replace = forms.BooleanField(label=gettext_lazy("Replace the whole draft with this file"), required=False)


class ConfirmationForm(forms.Form):
    cards = CardsField()
    stamp = forms.CharField(widget=forms.HiddenInput)
    replace = forms.BooleanField(widget=forms.HiddenInput, required=False)  # for the page that shows a refusal


class ImportPage(Page):
    permission_required = IMPORT

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.ask([])

    def post(self, request: HttpRequest) -> HttpResponse:
        form, draft = ImportForm(request.POST, request.FILES), read_draft(self.card_set.code)
        if not form.is_valid():
            return self.ask([str(error) for error in form.errors["sheet"]])
        sheet, replace = form.cleaned_data["sheet"], form.cleaned_data["replace"]
        advice = _("To bring in new cards, tick “Replace the whole draft with this file”.")
        try:
            reading = read_uploaded_sheet(sheet, draft, replace=replace, how_to_replace=advice)
        except CatalogRefusal as refusal:
            return with_status(self.ask(refusal.reasons), refusal)
        last = last_changes(draft.cards)
        return self.show(
            "preview",
            _("Preview of the import"),
            reading=reading,
            overwritten=[(change, last.get(change.card.code)) for change in draft.overwritten(reading.changes)],
            reverts=find_reverts(draft, reading.changes),
            form=ConfirmationForm(initial={"cards": reading.cards, "stamp": draft.stamp, "replace": replace}),
        )

    def ask(self, problems: list[str]) -> HttpResponse:
        form = ImportForm(self.request.POST or None)
        return self.show(
            "import", _("Spreadsheets"), form=form, problems=problems, draft=read_draft(self.card_set.code)
        )


class ConfirmImportPage(ImportPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        form = ConfirmationForm(request.POST)
        try:
            if not form.is_valid():
                raise DraftMoved
            cards = form.cleaned_data["cards"]
            if cards == draft_cards(self.card_set.code):  # the form was sent again after a lost answer
                messages.info(request, _("This file is already imported."))
            else:
                changes = import_cards(cards, form.cleaned_data["stamp"], self.author, self.card_set.code)
                messages.success(request, _("The file is imported. %(tally)s.") % {"tally": Tally.of(changes)})
        except CatalogRefusal as refusal:
            return self.ask(refusal.reasons)
        return self.go_to("review")

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.go_to("import")


# The token is checked in `upload` instead: the middleware reads the body first, and answers too many files with a 400.
@method_decorator(csrf_exempt, "dispatch")
class UploadPage(Page):
    permission_required = CHANGE

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.ask([])

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            files = request.FILES.getlist("pictures")
        except TooManyFilesSent:
            message = _("The upload is over the limit of %(limit)d files. Send them in several parts.")
            return self.ask([message % {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FILES}])
        return self.upload(request, files)

    @method_decorator(csrf_protect)
    def upload(self, request: HttpRequest, files: "list[UploadedFile[bytes]]") -> HttpResponse:
        try:
            if not files:
                raise CatalogRefusal(_("Choose at least one file."))
            pictures = read_uploaded_pictures(files, draft_cards(self.card_set.code))
            upload_art(pictures, self.author, self.card_set.code)
        except CatalogRefusal as refusal:
            return with_status(self.ask(refusal.reasons), refusal)
        messages.success(request, _("Cards saved in the draft: %(count)d.") % {"count": len(pictures)})
        return self.go_to("review")

    def ask(self, problems: list[str]) -> HttpResponse:
        return self.show("upload", _("Upload pictures"), problems=problems, types=PICTURE_TYPES)
