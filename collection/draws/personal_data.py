from typing import Any

from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json, each_serialized


class ExportedCommitmentSerializer(serializers.Serializer[Any]):
    commitment = serializers.CharField()
    used_for = serializers.CharField(allow_null=True, help_text="`booster` or `match`; null for your next one.")
    nonce = serializers.CharField(allow_blank=True)


def export(player: Player) -> Json:
    """Secrets are left out. One that has been revealed is in the proof of its booster or match."""
    return {"commitments": each_serialized(ExportedCommitmentSerializer(), player.secrets.order_by("id"))}
