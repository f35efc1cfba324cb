from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView
from collection.core.idempotency import idempotent
from collection.inbox.reading import inbox_of, read_message
from collection.inbox.serializers import MessageSerializer

from .gifts import claim_gift


@extend_schema(tags=["Inbox"])
class InboxView(PlayerView):
    @extend_schema(operation_id="list_messages", responses=MessageSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your messages

        Newest first, without those that have expired or been withdrawn.
        """
        return self.paginated(inbox_of(self.player), MessageSerializer().to_representation)


@extend_schema(tags=["Inbox"])
class ReadView(PlayerView):
    @extend_schema(operation_id="read_message", request=None, responses=MessageSerializer)
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Mark a message as read"""
        return Response(MessageSerializer(read_message(self.player, id)).data)


@extend_schema(tags=["Inbox"])
class ClaimView(PlayerView):
    @extend_schema(operation_id="claim_gift", request=None, responses=MessageSerializer)
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Claim a message's gift

        It marks the message as read too. A second claim gives nothing more, so it is safe to repeat without a key.
        """
        return Response(MessageSerializer(claim_gift(self.player, id)).data)
