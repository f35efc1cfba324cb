"""The review of the draft, and its three buttons."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from collection.core.admin_questions import Question, unanswered

from ..actions import publish_draft, roll_back
from ..changes import Change, Tally, compare
from ..draft import Draft, last_changes, read_draft, release_cards
from ..editing import discard_draft
from ..models import MAX_NOTE_LENGTH
from ..refusals import CatalogRefusal
from ..text import tidy
from .pages import CHANGE, PUBLISH, VIEW, Page, show_refusal

MAX_NAMED_CARDS = 10


class ReviewPage(Page):
    permission_required = VIEW

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.review(read_draft())

    def review(self, draft: Draft, question: Question | None = None) -> HttpResponse:
        last = last_changes()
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
            note=self.request.session.pop("catalog_note", ""),
            question=question,
        )


class ReviewAction(ReviewPage):
    """Asks if it has a question, acts, says how it went, and shows the review again."""

    def question(self, draft: Draft) -> Question | None:
        """None too if the page was out of date, which `act` then refuses."""
        return None

    def act(self) -> str:
        raise NotImplementedError

    def get(self, request: HttpRequest) -> HttpResponse:
        return redirect("admin:catalog_review")

    def post(self, request: HttpRequest) -> HttpResponse:
        draft = read_draft()
        if question := unanswered(request, self.question(draft)):
            return self.review(draft, question)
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

    @property
    def live_version(self) -> int:
        """The release that was live on the page. No release has the version 0."""
        try:
            return int(forms.IntegerField().clean(self.request.POST.get("live")))
        except forms.ValidationError:
            return 0

    def question(self, draft: Draft) -> Question | None:
        previous = {"version": draft.live_version - 1}
        if self.live_version != draft.live_version or not previous["version"]:
            return None
        changes = compare(draft.live, release_cards(previous["version"]))
        effects = [
            _("Every player gets these changes at once. %(tally)s.") % {"tally": Tally.of(changes)},
            _name_cards(changes),
            _("The draft has unpublished changes, and stays as it is.")
            if draft.changes
            else _("The draft goes back too."),
        ]
        return Question(_("Roll back to release %(version)d?") % previous, effects, _("Roll back"))

    def act(self) -> str:
        return str(roll_back(self.author, self.live_version))


class DiscardPage(ReviewAction):
    permission_required = CHANGE

    def question(self, draft: Draft) -> Question | None:
        changes, last = draft.changes, last_changes()
        if self.request.POST.get("stamp") != draft.stamp or not changes:
            return None
        authors = {last[change.card.code].author or _("command line") for change in changes if change.card.code in last}
        effects = [
            _("These unpublished changes will be lost. %(tally)s.") % {"tally": Tally.of(changes)},
            _name_cards(changes),
            _("Last changed by: %(authors)s. This cannot be undone.") % {"authors": ", ".join(sorted(authors))},
        ]
        return Question(_("Discard the draft?"), effects, _("Discard the changes"))

    def act(self) -> str:
        discard_draft(self.request.POST.get("stamp", ""), self.author)
        return _("The draft is the live release again. What was discarded can be read in the changes to the draft.")


def _name_cards(changes: list[Change]) -> str:
    names = ", ".join(change.card.name(get_language()) for change in changes[:MAX_NAMED_CARDS])
    return names + ("…" if len(changes) > MAX_NAMED_CARDS else ".")
