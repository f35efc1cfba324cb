from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.mixins import PermissionRequiredMixin
from django.db import transaction
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views import View

from collection.accounts.models import Player
from collection.core.admin import admin_page
from collection.core.admin_once import claim_form, repeat_question, say_done_already
from collection.core.admin_questions import Question, unanswered
from collection.core.refusals import Refusal
from collection.inbox.models import Audience, Message, Stage

from ..actions import GRANT, send_message, set_author, withdraw_message
from ..forms import MessageForm
from .preview import Preview, as_players_see
from .wording import describe_audience, describe_number, describe_status

WITHDRAW = "inbox.withdraw_message"


class Page(PermissionRequiredMixin, View):
    raise_exception = True

    @property
    def staff(self) -> Player:
        return cast(Player, self.request.user)

    def show(self, template: str, title: str, **context: Any) -> HttpResponse:
        return admin_page(self.request, f"messaging/{template}.html", title, opts=Message._meta, **context)


class ComposePage(Page):
    permission_required = "inbox.add_message"

    def get(self, request: HttpRequest) -> HttpResponse:
        initial = {"audience": Audience.PLAYER, "player": request.GET["player"]} if "player" in request.GET else {}
        return self._compose(MessageForm(initial=initial, staff=self.staff))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = MessageForm(request.POST, staff=self.staff)
        if not form.is_valid():
            return self._compose(form)
        message = form.instance
        set_author(message, self.staff)
        preview = Preview(message)  # counted before the transaction, which on SQLite makes every player wait
        if "_preview" in request.POST:
            return self._compose(form, preview)
        if not (preview.recipient_count or message.send_at):
            form.add_error("audience", _("Nobody would get this message."))
            return self._compose(form)
        try:
            question = self._send(preview)
        except Refusal as refusal:
            form.add_error(None, str(refusal.detail))
            return self._compose(form)
        if question:
            return self._compose(form, preview, question)
        if not self.staff.has_perm("inbox.view_message"):
            return redirect("admin:index")
        return redirect("admin:inbox_message_change", message.pk) if message.pk else redirect("../")

    def _send(self, preview: Preview) -> Question | None:
        """Send the message and say so, or return the question that must be answered first."""
        request, message = self.request, preview.message
        with transaction.atomic():
            if not claim_form(request):
                say_done_already(request)
                return None
            if question := unanswered(request, repeat_question(request), preview.question):
                transaction.set_rollback(True)
                return question
            send_message(message, self.staff)
        if message.send_at:
            messages.success(request, _("The message is scheduled."))
        else:
            messages.success(request, _("The message is sent.") if message.sent_at else _("The message is being sent."))
        return None

    def _compose(
        self, form: MessageForm, preview: Preview | None = None, question: Question | None = None
    ) -> HttpResponse:
        may_give = self.staff.has_perm(GRANT)
        return self.show("compose", _("New message"), form=form, preview=preview, question=question, may_give=may_give)


class MessagePage(Page):
    """What was sent and how it has fared, with the button that withdraws it."""

    def get_permission_required(self) -> list[str]:
        return ["inbox.view_message", *([WITHDRAW] if self.request.method == "POST" else [])]

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self._describe(get_object_or_404(Message, pk=pk))

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        message = get_object_or_404(Message, pk=pk)
        if not message.withdrawn_at and (question := unanswered(request, _withdrawal_question(message))):
            return self._describe(message, question)
        if withdraw_message(message, self.staff):
            messages.success(request, _("The message is withdrawn."))
        else:
            say_done_already(request)
        return redirect(request.path)

    def _describe(self, message: Message, question: Question | None = None) -> HttpResponse:
        return self.show(
            "message",
            str(message),
            sent=message,
            status=describe_status(message),
            audience=describe_audience(message),
            views=as_players_see(message),
            read_count=message.deliveries.filter(stage__gt=Stage.UNREAD).count(),
            claims=message.claims.aggregate(count=Count("pk"), coins=Sum("coins", default=0)),
            may_withdraw=self.staff.has_perm(WITHDRAW) and not message.is_gone,
            question=question,
        )


def _withdrawal_question(message: Message) -> Question:
    if not message.sent_at:
        effects = [_("It has not been sent yet, and will not be.")]
    else:
        count = describe_number(message.recipient_count or 0)
        effects = [_("It leaves every inbox at once. Recipients: %(count)s.") % {"count": count}]
    if message.sent_at and message.has_gift:
        claimed = _("Gifts claimed so far: %(count)s. Those stay, and no more can be claimed.")
        effects.append(claimed % {"count": describe_number(message.claims.count())})
    return Question(_("Withdraw this message for good?"), effects, _("Withdraw"))
