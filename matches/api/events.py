from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from collection.accounts.views import PlayerView
from collection.core.refusals import Refusal, refuses
from collection.events.hub import HEARTBEAT, HEARTBEAT_SECONDS, MAX_STREAMS, SCOPE_KEY, Listener, hub, match_events

from . import examples
from .streams import opening_versions

EVENT_STREAM = "text/event-stream"

_EXAMPLE = (HEARTBEAT + match_events({str(examples.PLAYING["id"]): 4})).decode()

_FIELDS = {"id": {"type": "string"}, "version": {"type": "integer"}}
_CHANGE = {"type": "object", "properties": _FIELDS, "required": list(_FIELDS)}
_EVENT = {
    "type": "object",
    "description": "One event, as a reader of server-sent events hands it over.",
    "properties": {
        "event": {"type": "string", "description": "`match`."},
        "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": _CHANGE},
    },
    "required": ["event", "data"],
}
# OpenAPI 3.1 leaves open whether a stream's schema is of its text or of each event, and tools differ.
_STREAM = {"anyOf": [{"type": "string"}, _EVENT]}


class StreamQuerySerializer(serializers.Serializer[Any]):
    keep_ticket = serializers.BooleanField(
        default=True,
        help_text="Whether this stream keeps your queue ticket alive. Turn it off if it stays open while you are away.",
    )


class TooManyStreams(Refusal):
    status_code = 429
    default_code = "rate_limited"
    default_detail = _("You have as many event streams open as you may. Close the game in another tab.")
    wait = HEARTBEAT_SECONDS


@extend_schema(tags=["Matches"])
class EventsView(PlayerView):
    @extend_schema(
        operation_id="stream_events",
        parameters=[StreamQuerySerializer],
        responses={
            (200, EVENT_STREAM): OpenApiResponse(
                _STREAM, "Never ends by itself.", [OpenApiExample("A change", _EXAMPLE, media_type=EVENT_STREAM)]
            )
        },
    )
    @refuses(TooManyStreams)
    def get(self, request: Request) -> HttpResponse:
        """Live events

        Server-sent events. `event: match` carries `{id, version}`: fetch the match if you hold an older version.
        A stream begins with your unended and last ended matches, so reconnecting is all that a client need do.
        A comment comes every 10 seconds. The stream ends on logout, on a ban and when the server stops.
        A browser reads it with `fetch`, because `EventSource` cannot send the token.
        """
        keep_ticket = self.validated_query(StreamQuerySerializer)["keep_ticket"]
        headers = {"X-Accel-Buffering": "no"}  # or nginx would hold events back
        response = HttpResponse(HEARTBEAT, content_type=EVENT_STREAM, headers=headers)
        admitted = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
        if admitted is None:
            return response  # a HEAD request, or a server that cannot stream
        listener = Listener(str(self.player.pk), request.auth.pk, present=keep_ticket)
        if not hub.admit(listener):
            raise TooManyStreams(limit=MAX_STREAMS)
        admitted.append(listener)
        # Read after the listener is added, so that no change can fall between this read and the first event.
        hub.sync([(listener, opening_versions(self.player.pk))])
        return response
