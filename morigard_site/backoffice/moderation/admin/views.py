"""The page of one case: its evidence, and a form for each decision."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views import View

from collection.accounts.bans import end_of_ban, may_ban
from collection.accounts.models import Player
from collection.core.admin import admin_page
from collection.core.admin_questions import Question, unanswered
from collection.core.refusals import Refusal

from ...renaming import may_rename
from ...support.forms import ActionForm
from ...support.moderating import BanForm, ChangeBanForm, RenameForm
from ..actions import CaseClosed, cases_for, closing_case
from ..farming import flag_between
from ..models import MAX_NOTE_LENGTH, Case, Decision

REPORTS_SHOWN = 100
EARLIER_CASES_SHOWN = 10


class NothingDone(Refusal):
    default_code = "nothing_done"
    default_detail = _("That had been done already, so the case is still open.")


class DismissForm(ActionForm):
    permission = "moderation.close_case"

    note = forms.CharField(
        label=_("Note"),
        help_text=_("For your colleagues. It may be empty."),
        max_length=MAX_NOTE_LENGTH,
        required=False,
    )
    last_report = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**63 - 1)
    saw_flag = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def questions(self) -> list[Question | None]:
        return []

    def perform(self) -> str:
        return gettext("The case is dismissed.")


DECISION_FORMS: dict[str, tuple[Decision, type[ActionForm]]] = {
    "dismiss": (Decision.DISMISSED, DismissForm),
    "rename": (Decision.RENAMED, RenameForm),
    "ban": (Decision.BANNED, BanForm),
    "change_ban": (Decision.BANNED, ChangeBanForm),
}


class CaseView(View):
    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self._page(self._find_case(pk), {})

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        case, name = self._find_case(pk), request.POST.get("action", "")
        if name not in DECISION_FORMS:
            raise BadRequest("There is no such action.")
        decision, form_class = DECISION_FORMS[name]
        if not self._may_use(form_class):
            raise PermissionDenied
        form = form_class(request, case.player, request.POST, prefix=name)
        try:
            if case.closed_at:
                raise CaseClosed
            if not form.is_valid():
                return self._page(case, {name: form})
            if question := unanswered(request, *form.questions()):
                return self._page(case, {name: form}, question)
            return self._decide(case, decision, form)
        except (CaseClosed, NothingDone) as refusal:
            messages.warning(request, str(refusal.detail))
            return redirect("admin:moderation_case_change", case.pk)
        except Refusal as refusal:
            messages.error(request, str(refusal.detail))
            return self._page(case, {name: form})

    def _decide(self, case: Case, decision: Decision, form: ActionForm) -> HttpResponse:
        dismissal = form.cleaned_data if decision == Decision.DISMISSED else {}
        with closing_case(case, decision, staff=form.staff, **dismissal):
            if not (done := form.perform()):
                raise NothingDone
        messages.success(self.request, f"{case}. {done}")
        if rest := Case.objects.filter(player=case.player, closed_at=None).first():
            messages.warning(self.request, gettext("That did not answer everything. Here is what is still open."))
            return redirect("admin:moderation_case_change", rest.pk)
        return redirect("admin:moderation_case_changelist")

    def _find_case(self, pk: int) -> Case:
        if not self.request.user.has_perm("moderation.view_case"):
            raise PermissionDenied
        return get_object_or_404(cases_for(cast(Player, self.request.user)).select_related("player"), pk=pk)

    def _may_use(self, form_class: type[ActionForm]) -> bool:
        return self.request.user.has_perms(["moderation.close_case", form_class.permission])

    def _page(self, case: Case, sent: dict[str, ActionForm], question: Question | None = None) -> HttpResponse:
        staff, player = cast(Player, self.request.user), case.player
        reports = list(case.reports.select_related("reporter").order_by("-pk")[:REPORTS_SHOWN])
        initial = {"last_report": reports[0].pk if reports else 0, "saw_flag": bool(case.signs)}
        blank_forms = {
            name: form_class(self.request, player, prefix=name, initial=initial)
            for name, (_decision, form_class) in DECISION_FORMS.items()
            if self._may_use(form_class)
        }
        since, until = case.flagged_since, case.flagged_until
        context: dict[str, Any] = {
            "opts": Case._meta,
            "case": case,
            "player": player,
            "flag": since and until and flag_between(player.pk, since, until),
            "reports": reports,
            "report_count": case.reports.count(),
            "other_cases": player.cases.exclude(pk=case.pk).order_by("-pk")[:EARLIER_CASES_SHOWN],
            "action_forms": {} if case.closed_at else blank_forms | sent,
            "may_ban": may_ban(staff, player),
            "may_rename": may_rename(staff, player),
            "ban_ends_at": end_of_ban(player),
            "question": question,
        }
        return admin_page(self.request, "moderation/case.html", f"{case}: {player}", **context)
