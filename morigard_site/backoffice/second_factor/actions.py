"""Each member of staff has at most one device, which is stored only once it has given a right code."""

import hashlib
import math
import secrets

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from collection.accounts.models import Player
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from .models import RecoveryCode

RECOVERY_CODES = 10
_SYMBOLS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that is easily misread; sixteen of them hold 79 bits


class WrongCode(Refusal):
    default_detail = _("This code is wrong, or has been used. Wait for the app's next one.")


class TooManyCodes(Refusal):
    default_detail = _("Too many wrong codes. Try again in %(seconds)d s.")


class ChangedMeanwhile(Refusal):
    default_detail = _("The second factor has just been turned on or off elsewhere. Load this page again.")


def device_of(staff: Player) -> TOTPDevice | None:
    return TOTPDevice.objects.filter(user=staff).first()


@transaction.atomic
def turn_on(staff: Player, key: str, code: str) -> tuple[TOTPDevice, list[str]]:
    """Store the key if the app has it too, and return the device and its recovery codes. Locks the player."""
    Player.objects.lock(staff.pk)
    if device_of(staff):
        raise ChangedMeanwhile
    device = TOTPDevice.objects.create(user=staff, name="authenticator", key=key)
    if not device.verify_token(_tidy(code)):
        raise WrongCode
    record_change(staff, Topic.ACCOUNT, staff, action=_("Second factor turned on"))
    return device, _make_recovery_codes(device)


def check_code(staff: Player, code: str) -> TOTPDevice:
    """Use up a code from the app or a recovery code. Each wrong one doubles the wait before the next is looked at.

    Locks the player. Call it outside any transaction, or a wrong code would be rolled back and not counted.
    """
    with transaction.atomic():
        Player.objects.lock(staff.pk)
        if (device := device_of(staff)) is None:
            raise ChangedMeanwhile
        allowed, refusal = device.verify_is_allowed()
        if not allowed:
            seconds = max(math.ceil((refusal["locked_until"] - timezone.now()).total_seconds()), 1)
            raise TooManyCodes(str(TooManyCodes.default_detail) % {"seconds": seconds})
        if _use_recovery_code(device, code) or device.verify_token(_tidy(code)):
            return device
    raise WrongCode


def _use_recovery_code(device: TOTPDevice, code: str) -> bool:
    used, _by_model = RecoveryCode.objects.filter(device=device, digest=_digest(code)).delete()
    if used:
        device.throttle_reset()
        record_change(device.user, Topic.ACCOUNT, device.user, action=_("Recovery code used"))
    return bool(used)


def renew_recovery_codes(staff: Player, code: str) -> list[str]:
    """The earlier ones stop working. Locks the player."""
    device = check_code(staff, code)
    with transaction.atomic():
        _lock_with(staff, device)
        RecoveryCode.objects.filter(device=device).delete()
        record_change(staff, Topic.ACCOUNT, staff, action=_("Recovery codes replaced"))
        return _make_recovery_codes(device)


def turn_off(staff: Player, code: str) -> None:
    """Locks the player."""
    device = check_code(staff, code)
    with transaction.atomic():
        _lock_with(staff, device)
        device.delete()
        record_change(staff, Topic.ACCOUNT, staff, action=_("Second factor turned off"))


@transaction.atomic
def reset_second_factor(staff: Player) -> bool:
    """For the command line. The sessions end too, since the lost phone may have one. False if there was no device.

    Locks the player.
    """
    Player.objects.lock(staff.pk)
    if (device := device_of(staff)) is None:
        return False
    device.delete()
    for session in Session.objects.all():  # only staff have any
        if session.get_decoded().get(SESSION_KEY) == str(staff.pk):
            session.delete()
    record_change(None, Topic.ACCOUNT, staff, action=_("Second factor reset"))
    return True


def _lock_with(staff: Player, device: TOTPDevice) -> None:
    Player.objects.lock(staff.pk)
    if device_of(staff) != device:
        raise ChangedMeanwhile


def _make_recovery_codes(device: TOTPDevice) -> list[str]:
    codes = ["-".join(_random_group() for _group in range(4)) for _code in range(RECOVERY_CODES)]
    RecoveryCode.objects.bulk_create(RecoveryCode(device=device, digest=_digest(code)) for code in codes)
    return codes


def _random_group() -> str:
    return "".join(secrets.choice(_SYMBOLS) for _symbol in range(4))


def _tidy(code: str) -> str:
    return "".join(code.split()).replace("-", "").lower()


def _digest(code: str) -> str:
    """A recovery code is random and long, so it needs no salt and no slow hash."""
    return hashlib.sha256(_tidy(code).encode()).hexdigest()
