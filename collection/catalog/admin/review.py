"""The review of the drafts, and its buttons.

The released sets are reviewed and published together. A set in preparation has a review of its own, which releases it.
"""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from collection.core.admin_questions import Question, unanswered

from ..actions import publish_draft, roll_back
from ..draft import last_changes, read_drafts
from ..editing import discard_draft
from ..models import MAX_NOTE_LENGTH
from ..player_notes import MAX_PLAYER_NOTE_LENGTH, read_player_note
from ..publication import Publication, plan_publishing, plan_rollback
from ..refusals import CatalogRefusal
from ..text import tidy
from .pages import CHANGE, PUBLISH, VIEW, Page, show_refusal
from .questions import discard_question, release_question, rollback_question


class ReviewPage(Page):
    permission_required = VIEW

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.review(self.plan())

    def plan(self) -> Publication:
        return plan_publishing(read_drafts(), self.card_set.code)

    def review(self, publication: Publication, question: Question | None = None) -> HttpResponse:
        drafts, last = publication.drafts, last_changes(change.card for change in publication.changes)
        previous = drafts.live_version - 1 if self.card_set.released else 0
        return self.show(
            "review",
            _("Review and publish") if self.card_set.released else _("Review and release"),
            draft=drafts.of(self.card_set.code),
            publication=publication,
            released_sets=[card_set for card_set in drafts.sets.values() if card_set.released],
            sets_in_preparation=[card_set for card_set in drafts.sets.values() if not card_set.released],
            codes={card.code for card in publication.cards},
            faults=publication.faults,
            changes=[(change, last.get(change.card.code)) for change in publication.changes],
            previous=previous,
            rollback=plan_rollback(drafts) if previous else None,
            max_note_length=MAX_NOTE_LENGTH,
            note=self.request.session.pop("catalog_note", ""),
            max_player_note_length=MAX_PLAYER_NOTE_LENGTH,
            player_note=self.request.session.pop("catalog_player_note", None) or read_player_note(self.request.POST),
            question=question,
        )


class ReviewAction(ReviewPage):
    """Asks if it has a question, acts, says how it went, and shows the review again."""

    def question(self, publication: Publication) -> Question | None:
        """None too if the page was out of date, which `act` then refuses."""
        return None

    def act(self) -> str:
        raise NotImplementedError

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.go_to("review")

    def post(self, request: HttpRequest) -> HttpResponse:
        publication = self.plan()
        if question := unanswered(request, self.question(publication)):
            return self.review(publication, question)
        try:
            messages.success(request, self.act())
        except CatalogRefusal as refusal:
            show_refusal(request, refusal)
        return self.go_to("review")


class PublishPage(ReviewAction):
    permission_required = PUBLISH

    def question(self, publication: Publication) -> Question | None:
        if self.card_set.released or publication.faults or self.request.POST.get("stamp") != publication.stamp:
            return None
        return release_question(publication, self.card_set)

    def act(self) -> str:
        if "release" in self.request.POST and self.card_set.released:  # the form was sent again after a lost answer
            return _("The set “%(set)s” is released already.") % {"set": self.card_set}
        note, player_note = tidy(self.request.POST.get("note", "")), read_player_note(self.request.POST)
        try:
            if len(note) > MAX_NOTE_LENGTH:
                raise CatalogRefusal(
                    _("The text is over the limit of %(limit)d characters.") % {"limit": MAX_NOTE_LENGTH}
                )
            stamp = self.request.POST.get("stamp", "")
            release = publish_draft(note, self.author, stamp, self.card_set.code, player_note)
        except CatalogRefusal:
            self.request.session["catalog_note"] = note[:MAX_NOTE_LENGTH]
            self.request.session["catalog_player_note"] = player_note
            raise
        told = _("Release %(version)d is live.") % {"version": release.version}
        if self.card_set.released:
            return told
        return _("The set “%(set)s” is released.") % {"set": self.card_set} + f" {told}"


class RollbackPage(ReviewAction):
    permission_required = PUBLISH

    @property
    def live_version(self) -> int:
        """The release that was live on the page. No release has the version 0."""
        try:
            return int(forms.IntegerField().clean(self.request.POST.get("live")))
        except forms.ValidationError:
            return 0

    def question(self, publication: Publication) -> Question | None:
        if self.live_version != publication.live_version or self.live_version == 1:
            return None
        rollback = plan_rollback(publication.drafts)
        return rollback_question(rollback) if rollback.changes else None

    def act(self) -> str:
        return str(roll_back(self.author, self.live_version))


class DiscardPage(ReviewAction):
    permission_required = CHANGE

    def question(self, publication: Publication) -> Question | None:
        if self.request.POST.get("stamp") != publication.stamp or not publication.changes:
            return None
        return discard_question(publication)

    def act(self) -> str:
        discard_draft(self.request.POST.get("stamp", ""), self.author)
        return _("The draft is the live release again. What was discarded can be read in the changes to the draft.")
