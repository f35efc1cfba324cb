"""A forgotten password. No link is stored: each is signed over the password that it replaces, so it works once."""

import logging
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as signer
from django.core.mail import send_mail
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.core.clock import trusted_now
from collection.core.due_work import enqueue_on_commit
from collection.core.refusals import Refusal

from .models import Player, ResetRequest

logger = logging.getLogger(__name__)

# A family may share an address.
MAX_ACCOUNTS_IN_A_MAIL = 20
RETRY_AFTER = timedelta(minutes=1)
GIVE_UP_AFTER = timedelta(hours=1)

# Staff cannot reset by mail, so that a stolen mailbox gives no access to the admin.
_RESETTABLE = Q(is_staff=False, is_superuser=False, banned_at=None, erased_at=None)


class DeadLink(Refusal):
    status_code = 404
    default_code = "not_found"
    default_detail = _("This link has expired or has been used. Ask for a new one.")


def request_reset(email: str, language: str) -> None:
    """Looks up no account, so that its timing cannot reveal who has one. Locks nothing."""
    ResetRequest.objects.create(email=email, language=language, due_at=timezone.now())
    enqueue_on_commit("collection.accounts.tasks.sweep_reset_requests")


def player_for_reset(token: str) -> Player:
    player_id, _dash, signature = token.partition("-")
    try:
        player = Player.objects.get(_RESETTABLE, pk=UUID(player_id))
    except (ValueError, Player.DoesNotExist):
        raise DeadLink from None
    if not signer.check_token(player, signature):
        raise DeadLink
    return player


def send_reset_links(request: ResetRequest) -> None:
    holders = Player.objects.with_email(request.email).filter(_RESETTABLE).order_by("joined_at")
    # Addresses that are equal in lower case can still be different mailboxes, so a link goes only to its own.
    mailboxes: dict[str, list[Player]] = {}
    if request.created_at > trusted_now() - GIVE_UP_AFTER:
        for player in holders[:MAX_ACCOUNTS_IN_A_MAIL]:
            mailboxes.setdefault(player.email, []).append(player)
    with translation.override(request.language):
        sent = [_send(address, players) for address, players in mailboxes.items()]
    if all(sent):
        request.delete()


def _send(address: str, players: list[Player]) -> bool:
    try:
        send_mail(gettext("Reset your Morigard password"), _mail_body(players), None, [address])
    except OSError as error:
        logger.warning("The mail server did not take a password reset, which will be tried again: %s", error)
        return False
    return True


def _mail_body(players: list[Player]) -> str:
    links = (
        f"{player}\n{settings.PUBLIC_URL}/#/reset/{player.pk.hex}-{signer.make_token(player)}" for player in players
    )
    opening = gettext("To choose a new password for Morigard, open the link under your name.")
    closing = gettext("A link works once, for an hour. If you did not ask for it, do nothing: your password stays.")
    return "\n\n".join([opening, *links, closing]) + "\n"
