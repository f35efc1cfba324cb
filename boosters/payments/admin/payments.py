import re
from contextlib import suppress
from datetime import timedelta
from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.admin import ReadOnlyAdmin, admin_page
from collection.core.admin_once import claim_form, say_done_already
from collection.core.admin_questions import Question, unanswered
from collection.core.refusals import Refusal
from collection.wallet.models import Entry

from ..models import Payment, Source, Status, show_money
from ..providers import retries
from ..providers.interface import ProviderError
from ..revenue import daily_totals
from ..settlement import accept_payment, can_accept, settle
from .chart import PERIODS, lay_out

REFUSALS_SHOWN_FOR = timedelta(days=7)


class AcceptForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("Stays in the ledger. The player does not see it."),
        max_length=Entry._meta.get_field("note").max_length,
    )


def _accept_question(payment: Payment) -> Question:
    money = {"price": payment.price, "kept": show_money(payment.kept, payment.received_currency)}
    gets = ngettext(
        "%(player)s gets %(coins)s coin. This cannot be undone, but a later refund or dispute takes its share back.",
        "%(player)s gets %(coins)s coins. This cannot be undone, but a later refund or dispute takes its share back.",
        payment.coins_paid_for,
    )
    effects = [
        gettext("The pack costs %(price)s. Paid, less refunds and disputes: %(kept)s.") % money,
        gets % {"player": payment.player, "coins": payment.coins_paid_for},
    ]
    return Question(gettext("Credit this payment?"), effects, gettext("Credit the coins"))


@admin.register(Payment)
class PaymentAdmin(ReadOnlyAdmin):
    """Nobody edits a payment: it changes only when the provider reports a change."""

    change_list_template = "payments/list.html"
    list_display = ["created_at", "player", "cost", "share", "state", "provider"]
    list_filter = ["status", "provider"]
    list_select_related = ["player"]
    ordering = ["-created_at"]
    search_fields = ["checkout_id"]
    search_help_text = _("A player's whole name, or a payment's ID here or at the provider.")
    show_full_result_count = False

    def get_urls(self) -> list[URLPattern]:
        return [path("takings/", self.admin_site.admin_view(self.revenue_view), name="takings"), *super().get_urls()]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Payment], search_term: str
    ) -> tuple[QuerySet[Payment], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        named = Player.objects.named(term).values_list("pk", flat=True)
        found = Q(checkout_id=term) | Q(charge_id=term) | Q(player__in=list(named))
        if re.fullmatch("[0-9a-fA-F]{8}", term):  # the start of the id, as the player's wallet shows it
            found |= Q(pk__range=(UUID(term.ljust(32, "0")), UUID(term.ljust(32, "f"))))
        with suppress(ValueError):
            found |= Q(pk=UUID(term)) | Q(player=UUID(term))
        return queryset.filter(found), False

    @admin.display(description=_("price"), ordering="amount")
    def cost(self, payment: Payment) -> str:
        return gettext("%s (test)") % payment.price if payment.test else payment.price

    @admin.display(description=_("coins"), ordering="credited")
    def share(self, payment: Payment) -> str:
        return f"{payment.credited}\N{NO-BREAK SPACE}/\N{NO-BREAK SPACE}{payment.coins}"

    @admin.display(description=_("status"), ordering="status")
    def state(self, payment: Payment) -> str:
        return gettext("refused by the provider") if payment.refusal else payment.get_status_display()

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        held = Payment.objects.filter(status=Status.HELD).count()
        recent = Payment.objects.filter(created_at__gte=timezone.now() - REFUSALS_SHOWN_FOR)
        refused = recent.exclude(refusal="").order_by("created_at").last()
        return super().changelist_view(request, {"held": held, "refused": refused})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (payment := self.get_object(request, object_id)) is None:
            raise Http404
        if request.method != "POST":
            return self._page(request, payment, AcceptForm())
        action = request.POST.get("action")
        if action not in ("check", "accept") or not payment.checkout_id:
            raise BadRequest("There is no such action.")
        if action == "accept":
            return self._accept(request, payment)
        if self._check(request, payment):
            messages.success(request, _("This is up to date."))
        return redirect(request.path)

    def _page(
        self, request: HttpRequest, payment: Payment, form: AcceptForm, question: Question | None = None
    ) -> HttpResponse:
        currency, amounts = payment.received_currency, ("received", "tax", "refunded", "disputed")
        steps = payment.steps.select_related("entry__staff").order_by("pk")
        return admin_page(
            request,
            "payments/payment.html",
            title=gettext("Payment of %s") % self.cost(payment),
            opts=self.opts,
            payment=payment,
            money={name: show_money(getattr(payment, name), currency) for name in amounts},
            history=[(step, step.money and show_money(step.money, currency)) for step in steps],
            can_accept=can_accept(payment),
            form=form,
            question=question,
        )

    def _check(self, request: HttpRequest, payment: Payment) -> bool:
        try:
            settle(payment, Source.STAFF, retries.new_deadline())
        except ProviderError as error:
            messages.error(request, gettext("The provider could not be asked: %s.") % str(error).rstrip("."))
            return False
        return True

    def _accept(self, request: HttpRequest, payment: Payment) -> HttpResponse:
        if not request.user.has_perm("payments.accept_payment"):
            raise PermissionDenied
        form = AcceptForm(request.POST)
        # The provider is asked first, because the money may have been refunded meanwhile.
        if not (form.is_valid() and self._check(request, payment)):
            return self._page(request, payment, form)
        payment.refresh_from_db()
        if can_accept(payment) and (question := unanswered(request, _accept_question(payment))):
            return self._page(request, payment, form, question)
        try:
            self._credit(request, payment, form.cleaned_data["reason"])
        except Refusal as refusal:
            messages.error(request, str(refusal.detail))
            payment.refresh_from_db()
            return self._page(request, payment, form)
        return redirect(request.path)

    @transaction.atomic
    def _credit(self, request: HttpRequest, payment: Payment, reason: str) -> None:
        if not claim_form(request):
            say_done_already(request)
            return
        accept_payment(payment, reason, staff=cast(Player, request.user))
        messages.success(request, _("The coins are credited."))

    def revenue_view(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm("payments.view_takings"):
            raise PermissionDenied
        period = next((days for days in PERIODS if str(days) == request.GET.get("days")), PERIODS[0])
        context = lay_out(daily_totals(period)) | {"opts": self.opts, "period": period, "periods": PERIODS}
        return admin_page(request, "payments/revenue.html", _("Revenue and coins by day"), **context)
