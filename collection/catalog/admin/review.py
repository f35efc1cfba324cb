"""The review of the draft, and its three buttons."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ..actions import publish_draft, roll_back
from ..draft import last_changes, read_draft, release_cards
from ..editing import DraftMoved, discard_draft
from ..models import MAX_NOTE_LENGTH
from ..refusals import CatalogRefusal
from ..text import tidy
from .pages import CHANGE, PUBLISH, VIEW, Page, show_refusal


class ReviewPage(Page):
    permission_required = VIEW

    def get(self, request: HttpRequest) -> HttpResponse:
        draft, last = read_draft(), last_changes()
        previous = draft.live_version - 1
        return self.show(
            "review",
            _("Review and publish"),
            draft=draft,
            codes={card.code for card in draft.cards},
            faults=draft.faults,
            changes=[(change, last.get(change.card.code)) for change in draft.changes],
            previous=previous,
            rollback_barred=bool(previous and draft.faults_of(release_cards(previous))),
            max_note_length=MAX_NOTE_LENGTH,
            note=request.session.pop("catalog_note", ""),
        )


class ReviewAction(Page):
    """Acts, says how it went, and shows the review again."""

    def act(self) -> str:
        raise NotImplementedError

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            messages.success(request, self.act())
        except CatalogRefusal as refusal:
            show_refusal(request, refusal)
        return redirect("admin:catalog_review")


class PublishPage(ReviewAction):
    permission_required = PUBLISH

    def act(self) -> str:
        note = tidy(self.request.POST.get("note", ""))
        try:
            if len(note) > MAX_NOTE_LENGTH:
                raise CatalogRefusal(
                    _("The text is over the limit of %(limit)d characters.") % {"limit": MAX_NOTE_LENGTH}
                )
            release = publish_draft(note, self.author, self.request.POST.get("stamp", ""))
        except CatalogRefusal:
            self.request.session["catalog_note"] = note[:MAX_NOTE_LENGTH]
            raise
        return _("Release %(version)d is live.") % {"version": release.version}


class RollbackPage(ReviewAction):
    permission_required = PUBLISH

    def act(self) -> str:
        try:
            live_version = forms.IntegerField().clean(self.request.POST.get("live"))
        except forms.ValidationError:
            raise DraftMoved from None
        return str(roll_back(self.author, live_version))


class DiscardPage(ReviewAction):
    permission_required = CHANGE

    def act(self) -> str:
        discard_draft(self.request.POST.get("stamp", ""), self.author)
        return _("The draft is the live release again. What was discarded can be read in the changes to the draft.")
