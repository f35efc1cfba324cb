from typing import Any

from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json, each_serialized

from .models import FormerName


class ExportedFormerNameSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    held_until = serializers.DateTimeField()
    by_staff = serializers.BooleanField(help_text="Whether it was staff who changed it.")


def export(player: Player) -> Json:
    names = FormerName.objects.filter(player=player).order_by("pk")
    return {"former_names": each_serialized(ExportedFormerNameSerializer(), names)}


def erase(player: Player) -> None:
    FormerName.objects.filter(player=player).delete()
