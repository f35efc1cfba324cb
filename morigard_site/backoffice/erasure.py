"""Erasing a player deletes the personal data. What other players rely on stays, under a random name."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import ValidationError

from boosters.payments import personal_data as payments
from collection.accounts import personal_data as accounts
from collection.accounts.credentials import NoPassword, confirm_owner, lock_confirmed
from collection.accounts.models import Erasure, Player
from collection.accounts.tokens import RENEWAL_STEP, TOKEN_LIFE
from collection.cards import personal_data as cards
from collection.core.clock import trusted_now
from collection.core.refusals import Refusal, Unavailable
from collection.core.staff_log import personal_data as staff_log
from collection.inbox import personal_data as inbox
from collection.signup.identities import personal_data as identities
from collection.usernames import personal_data as usernames
from matches import personal_data as matches
from matches.actions.leaving import leave_matches, open_seats

from ..api.personal_data import forget_answers
from ..integrations import personal_data as integrations
from .moderation import personal_data as moderation
from .second_factor import personal_data as second_factor

SECOND_PASS_AFTER = timedelta(minutes=1)
# How many times to resign the player's matches, if the player keeps starting new ones during the erasure.
MAX_ROUNDS = 10


class StaffAccount(Refusal):
    status_code = 403
    default_code = "staff_account"
    default_detail = _("A staff account cannot be erased. Ask a superuser to take its rights away first.")


# Each is called under the player's lock.
PARTS: list[Callable[[Player], None]] = [
    matches.erase,
    cards.erase,
    inbox.erase,
    identities.erase,
    second_factor.erase,
    moderation.erase,
    staff_log.erase,
    usernames.erase,
    accounts.erase,
]


def erase_own_account(player: Player, password: str | None = None, confirmation: str = "") -> None:
    """A guest needs no password. Locks as `erase_player` does."""
    if not player.is_guest:
        if not (password or confirmation):
            if not player.has_usable_password():
                raise ValidationError({"password": [NoPassword.default_detail]})
            raise ValidationError({"password": [_("Enter your password to erase the account.")]})
        confirm_owner(player, password, confirmation)
    erase_player(player)


def erase_player(player: Player) -> None:
    """Locks each open match in a transaction of its own, and then the player alone.

    Taking a seat needs the player's lock or another seat, so a player who has none while locked here never gets one.
    """
    for _round in range(MAX_ROUNDS):
        if _erase_unless_seated(player):
            leave_matches(player)  # cancels the challenges and rematches that others have offered
            erase_traces(Player.objects.get(pk=player.pk))
            return
        leave_matches(player)
    raise Unavailable


@transaction.atomic
def _erase_unless_seated(player: Player) -> bool:
    # This raises for a guest who has signed up meanwhile, because the password has changed.
    player = lock_confirmed(player)
    if player.is_staff_or_superuser:
        raise StaffAccount
    if open_seats(player).exists():
        return False
    for part in PARTS:
        part(player)
    Erasure.objects.create(player=player, due_at=timezone.now() + SECOND_PASS_AFTER)
    return True


def erase_traces(erased: Player) -> None:
    """Erase what a request that was still running may store again: answers, payments' keys and webhook deliveries.

    Call it outside any transaction, because payments come before players in the order of locks.
    """
    forget_answers(erased, matches.opponents_of(erased))
    payments.erase(erased)
    integrations.erase(erased)


def stale_guests() -> QuerySet[Player]:
    """Longest unused first. Their tokens have run out, so none of them can come back.

    A guest who is banned for a time is not among them, since that token is only suspended.
    """
    unused_since = trusted_now() - TOKEN_LIFE - RENEWAL_STEP
    unused = Player.objects.filter(is_guest=True, erased_at=None, seen_at__lt=unused_since)
    return unused.filter(ban__ends_at=None).order_by("seen_at")
