from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView

from .actions import balance_of
from .serializers import EntrySerializer, WalletSerializer


@extend_schema(tags=["Coins"])
class WalletView(PlayerView):
    @extend_schema(operation_id="get_wallet", responses=WalletSerializer)
    def get(self, request: Request) -> Response:
        """Your balance"""
        return Response({"balance": balance_of(self.player)})


@extend_schema(tags=["Coins"])
class EntriesView(PlayerView):
    @extend_schema(operation_id="list_entries", responses=EntrySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your ledger

        Every change to your balance, newest first.
        """
        serializer = EntrySerializer(context={"player": self.player})
        return self.paginated(self.player.entries.order_by("-id"), serializer.to_representation)
