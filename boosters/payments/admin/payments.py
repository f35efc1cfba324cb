from contextlib import suppress
from typing import Any, cast
from uuid import UUID

from django.contrib import admin, messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.accounts.names import name_key
from collection.core.admin import ReadOnlyAdmin, admin_page
from collection.core.refusals import Refusal

from ..models import Payment, Source, Status, show_money
from ..providers import retries
from ..providers.interface import ProviderError
from ..revenue import daily_totals
from ..settlement import accept_stray, can_accept, settle
from .chart import PERIODS, lay_out


@admin.register(Payment)
class PaymentAdmin(ReadOnlyAdmin):
    """Nobody edits a payment: it changes only when the provider reports a change."""

    change_list_template = "payments/list.html"
    list_display = ["created_at", "player", "cost", "share", "status", "provider"]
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
        named = Player.objects.filter(name_key=name_key(term)).values_list("pk", flat=True)
        found = Q(checkout_id=term) | Q(charge_id=term) | Q(player__in=list(named))
        with suppress(ValueError):
            found |= Q(pk=UUID(term)) | Q(player=UUID(term))
        return queryset.filter(found), False

    @admin.display(description=_("price"), ordering="amount")
    def cost(self, payment: Payment) -> str:
        return gettext("%s (test)") % payment.price if payment.test else payment.price

    @admin.display(description=_("coins"), ordering="credited")
    def share(self, payment: Payment) -> str:
        return f"{payment.credited}\N{NO-BREAK SPACE}/\N{NO-BREAK SPACE}{payment.coins}"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        held = Payment.objects.filter(status=Status.HELD).count()
        return super().changelist_view(request, {"held": held})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (payment := self.get_object(request, object_id)) is None:
            raise Http404
        if request.method == "POST":
            self._act(request, payment)
            return redirect(request.path)
        currency = payment.received_currency
        steps = payment.steps.select_related("entry__staff").order_by("pk")
        return admin_page(
            request,
            "payments/payment.html",
            title=gettext("Payment of %s") % self.cost(payment),
            opts=self.opts,
            payment=payment,
            money={name: show_money(getattr(payment, name), currency) for name in ("received", "refunded", "disputed")},
            history=[(step, step.money and show_money(step.money, currency)) for step in steps],
            can_accept=can_accept(payment),
        )

    def _act(self, request: HttpRequest, payment: Payment) -> None:
        action = request.POST.get("action")
        if action not in ("check", "accept") or not payment.checkout_id:
            raise BadRequest("There is no such action.")
        if action == "accept" and not request.user.has_perm("payments.accept_payment"):
            raise PermissionDenied
        try:
            settle(payment, Source.STAFF, retries.new_deadline())
            if action == "accept":
                accept_stray(payment, staff=cast(Player, request.user))
        except ProviderError as error:
            messages.error(request, gettext("The provider could not be asked: %s.") % error)
        except Refusal as refusal:
            messages.error(request, str(refusal.detail))
        else:
            messages.success(request, _("The coins are credited.") if action == "accept" else _("This is up to date."))

    def revenue_view(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm("payments.view_takings"):
            raise PermissionDenied
        period = next((days for days in PERIODS if str(days) == request.GET.get("days")), PERIODS[0])
        context = lay_out(daily_totals(period)) | {"opts": self.opts, "period": period, "periods": PERIODS}
        return admin_page(request, "payments/revenue.html", _("Revenue and coins by day"), **context)
