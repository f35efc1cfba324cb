from typing import Any

from rest_framework import serializers

from ..json import Json
from .models import StaffAction


class ExportedStaffActionSerializer(serializers.Serializer[Any]):
    """Who did it and why is for staff alone."""

    created_at = serializers.DateTimeField()
    topic = serializers.CharField()
    action = serializers.CharField(source="__str__")


def export(player: Any) -> Json:
    entries = StaffAction.objects.filter(player=player).order_by("pk")
    return {"staff_actions": (ExportedStaffActionSerializer(entry).data for entry in entries.iterator())}


def erase(player: Any) -> None:
    """The entries stay, since they are the record of what staff did."""
    StaffAction.objects.filter(player=player).exclude(personal=[]).update(personal=None)
