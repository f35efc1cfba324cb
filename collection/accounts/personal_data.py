import secrets

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from knox.models import AuthToken
from rest_framework import serializers

from collection.core.json import Json

from .models import Player, ResetRequest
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


def export(player: Player) -> Json:
    tokens = (show_token(token, current=None) for token in live_tokens(player).iterator())
    return {"account": ExportedAccountSerializer(player).data, "tokens": tokens}


def erase(player: Player) -> None:
    """The row stays under a random name, because the ledger and the matches refer to it."""
    end_tokens(player)
    AuthToken.objects.filter(user=player).delete()
    if not Player.objects.with_email(player.email).exclude(pk=player.pk).exists():
        ResetRequest.objects.filter(email__iexact=player.email).delete()
    player.groups.clear()
    player.user_permissions.clear()
    player.username, player.email, player.password = f"erased-{secrets.token_hex(6)}", "", make_password(None)
    player.ban_reason, player.last_login, player.erased_at = "", None, timezone.now()
    player.save()
