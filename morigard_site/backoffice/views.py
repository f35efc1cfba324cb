from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import WrongPassword
from collection.accounts.views import PlayerView
from collection.core.refusals import refuses
from collection.signup.views import MeView

from .erasure import StaffAccount, erase_own_account
from .export import export_player
from .serializers import ErasureSerializer, ExportSerializer


@extend_schema(tags=["Accounts"])
class AccountView(MeView):
    @extend_schema(operation_id="erase_me", request=ErasureSerializer, responses={204: None})
    @refuses(WrongPassword, StaffAccount)
    def delete(self, request: Request) -> Response:
        """Erase your account

        For good: coins and cards cannot be had back. Running matches are resigned and waiting ones cancelled.
        The ledger, payments and your opponents' matches stay, without your name.
        """
        erase_own_account(self.player, self.read(ErasureSerializer).get("password"))
        return Response(status=204)


@extend_schema(tags=["Accounts"])
class ExportView(PlayerView):
    @extend_schema(operation_id="export_me", responses=ExportSerializer)
    def get(self, request: Request) -> Response:
        """Everything stored about you

        Lists are whole, oldest first. A running match shows no more than it does anywhere else.
        """
        headers = {"Content-Disposition": 'attachment; filename="morigard-export.json"'}
        return Response(export_player(self.player), headers=headers)
