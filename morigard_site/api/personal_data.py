"""The answers stored for idempotency keys contain players' names, so erasure must reach them too."""

import re
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from collection.accounts.models import Player
from collection.accounts.serializers import show_player
from collection.core.json import Json, each_serialized, to_json
from collection.core.models import IdempotencyKey


class ExportedKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    status = serializers.IntegerField()
    created_at = serializers.DateTimeField()


def export(player: Player) -> Json:
    keys = IdempotencyKey.objects.filter(player=player).order_by("id")
    return {"idempotency_keys": each_serialized(ExportedKeySerializer(), keys.defer("answer"))}


def forget_answers(erased: Player, opponents: QuerySet[Player]) -> None:
    """Delete the player's stored answers. The opponents' must stay for their retries, so only the name is replaced.

    Keys come before players in the order of locks, so call this outside any transaction.
    """
    IdempotencyKey.objects.filter(player=erased).delete()
    mention = re.compile(rb'\{"id":"%b","username":"[^"]*"' % str(erased.pk).encode())
    anonymous = to_json(show_player(erased)).removesuffix(b"}")
    for key_id, stored in IdempotencyKey.objects.filter(player__in=opponents).values_list("pk", "answer"):
        if (answer := mention.sub(anonymous, bytes(stored))) != bytes(stored):
            IdempotencyKey.objects.filter(pk=key_id).update(answer=answer)
