from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView
from collection.core.idempotency import idempotent
from collection.core.refusals import refuses
from collection.core.throttling import HOUR, AddressThrottle, PlayerThrottle

from .actions import ReportLimit, report_player
from .serializers import NewReportSerializer, ReportSerializer


class ReportThrottle(PlayerThrottle):
    scope, limit, period = "reports", 10, HOUR
    title = _("Reports from one player")
    counted_statuses = (201,)


class ReportByAddressThrottle(AddressThrottle):
    """Guests cost nothing, so the limit for each player is not enough."""

    scope, limit, period = "reports_by_address", 30, HOUR
    title = _("Reports from one address")
    counted_statuses = (201,)


@extend_schema(tags=["Players"])
class ReportsView(PlayerView):
    throttle_classes = [PlayerThrottle, ReportThrottle, ReportByAddressThrottle]

    @extend_schema(
        operation_id="report_player",
        request=NewReportSerializer,
        responses={201: ReportSerializer, 200: ReportSerializer},
    )
    @refuses(NotFound, ReportLimit)
    @idempotent
    def post(self, request: Request) -> Response:
        """Report a player

        The report goes to the moderators, and the player never learns who sent it. While it waits for them, sending
        the same again gives 200 and the first report.
        """
        body = self.validated_body(NewReportSerializer)
        report, created = report_player(self.player, body["player"], body["reason"], body["text"], body["match"])
        return Response(ReportSerializer(report).data, status=201 if created else 200)
