from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.credentials import NotForGuests
from collection.accounts.lookalikes import lookalike_key
from collection.accounts.models import Player
from collection.accounts.names import tidy_name, validate_name
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from .availability import NameTaken, claim_name
from .models import HOLD, FormerName


class RenamedRecently(Refusal):
    default_code = "renamed_recently"
    default_detail = _("You can change your name only once in 30 days.")


class StaffName(Refusal):
    status_code = 403
    default_code = "staff_account"
    default_detail = _("Only a superuser can rename staff, and not from the game.")


class GuestName(NotForGuests):
    default_detail = _("A guest cannot be renamed: they choose a name when they sign up.")


def next_change_at(player: Player) -> datetime | None:
    """None if the player may change their name now."""
    until: datetime | None = (
        FormerName.objects.held().filter(player=player, by_staff=False).aggregate(until=Max("held_until"))["until"]
    )
    return until


@transaction.atomic
def change_own_name(player: Player, new_name: str) -> Player:
    """Asking for the present name changes nothing, so a retry is safe. Locks the player, then the name."""
    player = Player.objects.get_locked(player.pk)
    if player.is_guest:
        raise NotForGuests
    if new_name == player.username:
        return player
    if player.is_staff_or_superuser:
        raise StaffName
    if allowed_at := next_change_at(player):
        raise RenamedRecently(next_change_at=allowed_at)
    _rename(player, new_name, by_staff=False)
    return player


@transaction.atomic
def rename_player(player: Player, new_name: str, *, staff: Player | None, reason: str = "") -> Player:
    """For staff, and with None for the command line. Locks the player, then the name.

    It neither waits for the 30 days nor starts them. The old name is shown nowhere and cannot be taken back, but it
    signs in while it is held, since the player may not know the new one. An invalid name raises Django's
    `ValidationError`.
    """
    new_name = tidy_name(new_name)
    validate_name(new_name)
    player = Player.objects.get_locked(player.pk)
    if player.is_guest:
        raise GuestName
    if staff and player.is_staff_or_superuser and not staff.is_superuser:
        raise StaffName
    if new_name != player.username:
        personal = {"username": (player.username, new_name), _("reason"): (None, reason or None)}
        _rename(player, new_name, by_staff=True)
        record_change(staff, Topic.ACCOUNT, player, action=_("Renamed"), personal=personal)
    return player


@contextmanager
def taking_name(name: str, player: Player | None = None, *, by_staff: bool = False) -> Iterator[None]:
    """Put this around the `save` that gives a player a chosen name, inside a transaction. Locks the name."""
    claim_name(name, player, by_staff=by_staff)
    try:
        yield
    except IntegrityError as error:  # `createsuperuser` does not lock the name
        raise NameTaken(name_problem="taken") from error


def _rename(player: Player, new_name: str, *, by_staff: bool) -> None:
    with taking_name(new_name, player, by_staff=by_staff):
        FormerName.objects.create(
            player=player,
            username=player.username,
            name_key=player.name_key,
            lookalike_key=lookalike_key(player.username),
            held_until=timezone.now() + HOLD,
            by_staff=by_staff,
        )
        player.username = new_name
        player.save()
