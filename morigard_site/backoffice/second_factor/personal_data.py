from typing import Any

from django_otp.plugins.otp_totp.models import TOTPDevice
from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json

from .actions import device_of


class ExportedSecondFactorSerializer(serializers.Serializer[Any]):
    """Never the key or the recovery codes: a password alone opens the export."""

    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(allow_null=True)


def export(player: Player) -> Json:
    device = device_of(player)
    return {"second_factor": device and ExportedSecondFactorSerializer(device).data}


def erase(player: Player) -> None:
    """A former member of staff may still have one."""
    TOTPDevice.objects.filter(user=player).delete()
