from collections.abc import Iterator

from django.db.models import Count
from django_otp.plugins.otp_totp.models import TOTPDevice


def audit_second_factors() -> Iterator[str]:
    """Nobody has more than one second factor."""
    for player_id, count in TOTPDevice.objects.values_list("user").annotate(count=Count("pk")).filter(count__gt=1):
        yield f"player {player_id} has {count} second factors"
