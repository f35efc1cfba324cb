from uuid import UUID

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import RegistrationRequired
from collection.accounts.views import PlayerView
from collection.core.idempotency import read_idempotency_key
from collection.core.models import MAX_KEY_LENGTH
from collection.core.optional_writes import optional_write
from collection.core.pools import Pool, runs_in
from collection.core.refusals import refuses
from collection.core.throttling import MINUTE, AddressThrottle, PlayerThrottle
from collection.core.views import PublicView

from .checkout import EmailRequired, KeyReused, PaymentRefused, start_payment
from .models import ProviderName
from .notifications import take_notification
from .serializers import OrderSerializer, PaymentSerializer, StartedPaymentSerializer, show_started
from .settlement import check_soon

_KEY_HEADERS = [
    OpenApiParameter(
        "Idempotency-Key",
        {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
        "header",
        description="After `unavailable`, retry with the same key: that resumes the payment and makes no second one.",
    ),
    OpenApiParameter("Idempotent-Replayed", str, "header", description="`true` if answered before.", response=[201]),
]


class PaymentThrottle(PlayerThrottle):
    scope, limit, period = "payments", 30, 10 * MINUTE
    title = _("Payments started by one player")
    writes_only = True


@extend_schema(tags=["Payments"])
class PaymentsView(PlayerView):
    throttle_classes = [PlayerThrottle, PaymentThrottle]

    @extend_schema(operation_id="list_payments", responses=PaymentSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your payments

        Newest first.
        """
        return self.paginated(self.player.payments.order_by("-number"), PaymentSerializer().to_representation)

    @extend_schema(
        operation_id="start_payment",
        parameters=_KEY_HEADERS,
        request=OrderSerializer,
        responses={201: StartedPaymentSerializer},
    )
    @refuses(RegistrationRequired, EmailRequired, PaymentRefused, KeyReused)
    @runs_in(Pool.PROVIDERS)
    def post(self, request: Request) -> Response:
        """Start buying a pack of coins

        The provider sends the player back to `/#/shop`, or to `return_url`, with `payment=ID` in the query.
        Fetch the payment until it is no longer `pending`.
        `payment_refused` is final: the payment is cancelled, and its key gets the same answer again.
        """
        # Not @idempotent, which would call the provider inside a transaction. The payment stores the key itself.
        order, key = self.validated_body(OrderSerializer), read_idempotency_key(request)
        payment, replayed = start_payment(self.player, order["pack"], key, order.get("return_url", ""))
        return Response(show_started(payment), status=201, headers={"Idempotent-Replayed": "true"} if replayed else {})


@extend_schema(tags=["Payments"])
class PaymentView(PlayerView):
    @extend_schema(operation_id="get_payment", responses=PaymentSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """One of your payments"""
        if (payment := self.player.payments.filter(pk=id).first()) is None:
            raise NotFound(_("You have no such payment."))
        with optional_write():
            check_soon(payment)
        return Response(PaymentSerializer(payment).data)


@extend_schema(tags=["Payments"])
class StripeWebhookView(PublicView):
    @extend_schema(operation_id="notify_stripe", request=None, responses={200: None})
    @refuses(NotFound)
    @runs_in(Pool.PROVIDERS)
    def post(self, request: Request) -> Response:
        """For Stripe's notifications

        The body is an event, signed in `Stripe-Signature`.
        """
        take_notification(ProviderName.STRIPE, request.body, request.headers)
        return Response()


class NotificationThrottle(AddressThrottle):
    """Anyone can send a notification, and each costs a call to the provider. The sweep makes up for those refused."""

    scope, limit, period = "notifications", 300, MINUTE


@extend_schema(tags=["Payments"])
class YooKassaWebhookView(PublicView):
    throttle_classes = [NotificationThrottle]

    @extend_schema(operation_id="notify_yookassa", request=None, responses={200: None})
    @refuses(NotFound)
    @runs_in(Pool.PROVIDERS)
    def post(self, request: Request) -> Response:
        """For YooKassa's notifications

        They are not signed, so only the id is taken from one, and YooKassa is asked about it.
        """
        take_notification(ProviderName.YOOKASSA, request.body, request.headers)
        return Response()
