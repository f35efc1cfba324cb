"""The answers stored for idempotency keys contain players' names, so an erasure or a ban must reach them too."""

import re
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from collection.accounts.models import Player
from collection.accounts.serializers import show_player
from collection.core.batches import batched
from collection.core.json import Json, each_serialized, to_json
from collection.core.models import IdempotencyKey

READ_AT_ONCE = 100


class ExportedKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    status = serializers.IntegerField()
    created_at = serializers.DateTimeField()


def export(player: Player) -> Json:
    keys = IdempotencyKey.objects.filter(player=player).order_by("id")
    return {"idempotency_keys": each_serialized(ExportedKeySerializer(), keys.defer("answer"))}


def forget_answers(erased: Player, opponents: QuerySet[Player]) -> None:
    """Delete the player's stored answers. The opponents' must stay for their retries, so only the name is replaced."""
    IdempotencyKey.objects.filter(player=erased).delete()
    replace_name_in_answers(erased, opponents)


def replace_name_in_answers(player: Player, opponents: QuerySet[Player]) -> None:
    """Put in the name that the player is shown under now.

    Call this outside any transaction, so that no player stays locked while it works through their opponents' answers.
    """
    mention = re.compile(rb'\{"id":"%b","username":"[^"]*"' % str(player.pk).encode())
    current = to_json(show_player(player)).removesuffix(b"}")
    for key_id, stored in _answers_of(opponents):
        if (answer := mention.sub(current, bytes(stored))) != bytes(stored):
            IdempotencyKey.objects.filter(pk=key_id).update(answer=answer)


def _answers_of(players: QuerySet[Player]) -> Iterator[tuple[int, bytes | memoryview]]:
    """A few at a time, and with no cursor left open, since the caller writes and is in no transaction."""
    keys = IdempotencyKey.objects
    for player_ids in batched(players.values_list("pk", flat=True), READ_AT_ONCE):
        for key_ids in batched(keys.filter(player__in=player_ids).values_list("pk", flat=True), READ_AT_ONCE):
            yield from keys.filter(pk__in=key_ids).values_list("pk", "answer")
