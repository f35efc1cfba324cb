from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from collection.accounts.views import PlayerView
from collection.core.refusals import Refusal, refuses
from collection.events.hub import HEARTBEAT, HEARTBEAT_SECONDS, MAX_STREAMS, SCOPE_KEY, Listener, encode_events, hub
from collection.events.sending import Topic
from matches.api import examples

from .streams import begin_stream

EVENT_STREAM = "text/event-stream"

_EXAMPLE = (HEARTBEAT + encode_events({(Topic.MATCH, str(examples.PLAYING["id"])): 4})).decode()

_FIELDS = {"id": {"type": "string"}, "version": {"type": "integer"}}
_CHANGE = {"type": "object", "properties": _FIELDS, "required": list(_FIELDS)}
_EVENT = {
    "type": "object",
    "description": "One event, as a reader of server-sent events hands it over.",
    "properties": {
        "event": {"type": "string", "description": "The topic."},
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
    topics = serializers.CharField(
        default=Topic.MATCH.value,
        max_length=100,
        help_text="What to be told of, between commas: `match`, `wallet`, `inbox`, `catalog` and `challenge`.",
    )

    def validate_topics(self, names: str) -> list[Topic]:
        try:
            return list(dict.fromkeys(Topic(name.strip()) for name in names.split(",")))
        except ValueError:
            raise serializers.ValidationError(_("The topics are: %s.") % ", ".join(Topic)) from None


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

        `topics` asks for other events of the same shape. `wallet` has your id, and a version that grows with each
        change of your balance. `catalog` has the live release's version. `inbox` has a message's id, and the version
        1 while it is unread, 2 once it is read and its gift waits, 3 once nothing waits, and 4 once it is gone.
        `challenge` has the id of a challenge to you, and the version 1 while it is open and 2 afterwards.

        A comment comes every 10 seconds. The stream ends on logout, on a ban and when the server stops.
        A browser reads it with `fetch`, because `EventSource` cannot send the token.
        """
        query = self.validated_query(StreamQuerySerializer)
        headers = {"X-Accel-Buffering": "no"}  # or nginx would hold events back
        response = HttpResponse(HEARTBEAT, content_type=EVENT_STREAM, headers=headers)
        admitted = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
        if admitted is None:
            return response  # a HEAD request, or a server that cannot stream
        listener = Listener(str(self.player.pk), request.auth.pk, topics=query["topics"], present=query["keep_ticket"])
        if not hub.admit(listener):
            raise TooManyStreams(limit=MAX_STREAMS)
        admitted.append(listener)
        # Read after the listener is added, so that no change can fall between this read and the first event.
        begin_stream(listener)
        return response
