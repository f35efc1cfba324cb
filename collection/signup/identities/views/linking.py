from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import NotForGuests, WrongPassword
from collection.accounts.throttles import AccountChangeThrottle, PasswordGuessThrottle
from collection.accounts.views import PlayerView
from collection.core.json import Json
from collection.core.pools import Pool, runs_in
from collection.core.refusals import refuses
from collection.core.throttling import PlayerThrottle

from .. import linking, serializers
from ..actions import NotForStaff
from ..models import TELEGRAM
from ..oidc.id_tokens import check_id_token
from ..proofs import FRESH_FOR, BadProof, Proof
from ..telegram import check_init_data


def _take_fresh_proof(body: Json) -> Proof:
    """Check the proof in the body, and leave only the other fields there."""
    provider = body.pop("provider")
    init_data, id_token, nonce = (body.pop(name, "") for name in ("init_data", "id_token", "nonce"))
    if provider.name == TELEGRAM:
        return check_init_data(init_data, FRESH_FOR)
    return check_id_token(provider, id_token, nonce)


@extend_schema(tags=["Sign-in"])
class IdentitiesView(PlayerView):
    throttle_classes = [PlayerThrottle, PasswordGuessThrottle, AccountChangeThrottle]

    @extend_schema(operation_id="get_identities", responses=serializers.IdentitiesSerializer)
    def get(self, request: Request) -> Response:
        """Your ways to log in

        Your identities, oldest first, and whether you have a password.
        """
        shown = [serializers.show_identity(identity) for identity in self.player.identities.order_by("linked_at")]
        return Response({"results": shown, "has_password": self.player.has_usable_password()})

    @extend_schema(
        operation_id="link_identity",
        request=serializers.IdentityLinkSerializer,
        responses=serializers.IdentitySerializer,
    )
    @refuses(BadProof, NotForGuests, NotForStaff, linking.IdentityTaken, linking.ProviderLinked)
    @runs_in(Pool.ISSUERS)
    def post(self, request: Request) -> Response:
        """Link an identity

        One for each provider. The proof must be at most 10 minutes old.
        """
        body = self.validated_body(serializers.IdentityLinkSerializer)
        proof = _take_fresh_proof(body)
        return Response(serializers.show_identity(linking.link_identity(self.player, proof, **body)))


@extend_schema(tags=["Sign-in"])
class UnlinkView(PlayerView):
    throttle_classes = [PlayerThrottle, PasswordGuessThrottle, AccountChangeThrottle]

    @extend_schema(operation_id="unlink_identity", request=serializers.IdentityUnlinkSerializer, responses={204: None})
    @refuses(WrongPassword, NotForGuests, NotFound, linking.LastWayIn, linking.OperatorIdentity)
    @runs_in(Pool.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Unlink an identity

        Ends every token but the one that the request carries.
        """
        linking.unlink_identity(request.auth, **self.validated_body(serializers.IdentityUnlinkSerializer))
        return Response(status=204)


@extend_schema(tags=["Sign-in"])
class ConfirmView(PlayerView):
    throttle_classes = [PlayerThrottle, AccountChangeThrottle]

    @extend_schema(
        operation_id="confirm_by_identity",
        request=serializers.IdentityProofSerializer,
        responses=serializers.ConfirmationSerializer,
    )
    @refuses(BadProof, NotForGuests, NotForStaff)
    @runs_in(Pool.ISSUERS)
    def post(self, request: Request) -> Response:
        """Confirm that the account is yours

        Takes a proof, at most 10 minutes old, of an identity that is linked. The answer stands in for the password
        wherever a change to the account needs one.
        """
        body = self.validated_body(serializers.IdentityProofSerializer)
        proof = _take_fresh_proof(body)
        return Response({"confirmation": linking.confirm_by_identity(self.player, proof, **body)})
