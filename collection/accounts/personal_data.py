import secrets

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from knox.models import AuthToken

from collection.core.json import Json

from .models import Player, ResetRequest
from .serializers import show_player, show_token
from .tokens import end_tokens, live_tokens


def export(player: Player) -> Json:
    return {
        "account": {
            **show_player(player),
            "email": player.email,
            "is_guest": player.is_guest,
            "is_staff": player.is_staff,
            "is_superuser": player.is_superuser,
            "groups": sorted(player.groups.values_list("name", flat=True)),
            "permissions": sorted(player.user_permissions.values_list("codename", flat=True)),
            "joined_at": player.joined_at,
            "last_login_at": player.last_login,
            "last_seen_at": player.seen_at,
        },
        "tokens": [show_token(token, current=None) for token in live_tokens(player)],
    }


def erase(player: Player) -> None:
    """The row stays under a random name, because the ledger and the matches refer to it."""
    end_tokens(player)
    AuthToken.objects.filter(user=player).delete()
    if not Player.objects.sharing(player.email).exclude(pk=player.pk).exists():
        ResetRequest.objects.filter(email__iexact=player.email).delete()
    player.groups.clear()
    player.user_permissions.clear()
    player.username, player.email, player.password = f"erased-{secrets.token_hex(6)}", "", make_password(None)
    player.ban_reason, player.last_login, player.erased_at = "", None, timezone.now()
    player.save()
