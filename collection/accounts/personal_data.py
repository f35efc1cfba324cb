import secrets
from typing import Any

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from knox.models import AuthToken
from rest_framework import serializers

from collection.core.json import Json

from .models import Ban, Player, ResetRequest
from .serializers import EmailSerializer, PlayerSerializer, show_token
from .tokens import end_tokens, live_tokens


class ExportedAccountSerializer(PlayerSerializer, EmailSerializer):
    is_guest = serializers.BooleanField()
    is_staff = serializers.BooleanField()
    is_superuser = serializers.BooleanField()
    groups = serializers.ListField(source="group_names", child=serializers.CharField())
    permissions = serializers.ListField(source="own_permissions", child=serializers.CharField())
    joined_at = serializers.DateTimeField()
    last_login_at = serializers.DateTimeField(source="last_login", allow_null=True)
    last_seen_at = serializers.DateTimeField(source="seen_at")


class ExportedBanSerializer(serializers.Serializer[Any]):
    began_at = serializers.DateTimeField(source="player.banned_at")
    ends_at = serializers.DateTimeField(allow_null=True)
    reason = serializers.CharField(source="told_reason", allow_null=True)


def export(player: Player) -> Json:
    ban = Ban.objects.filter(player=player).first()
    tokens = (show_token(token, current=None) for token in live_tokens(player).iterator())
    return {
        "account": ExportedAccountSerializer(player).data,
        "tokens": tokens,
        "ban": ban and ExportedBanSerializer(ban).data,
    }


def erase(player: Player) -> None:
    """The row stays under a random name, because the ledger and the matches refer to it."""
    end_tokens(player)
    AuthToken.objects.filter(user=player).delete()
    Ban.objects.filter(player=player).delete()
    if not Player.objects.with_email(player.email).exclude(pk=player.pk).exists():
        ResetRequest.objects.filter(email__iexact=player.email).delete()
    player.groups.clear()
    player.user_permissions.clear()
    player.username, player.email, player.password = f"erased-{secrets.token_hex(6)}", "", make_password(None)
    player.ban_reason, player.last_login, player.erased_at = "", None, timezone.now()
    player.save()
