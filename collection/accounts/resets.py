"""A forgotten password. No link is stored: each is signed over the password that it replaces, so it works once."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from uuid import UUID

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as signer
from django.core.mail import send_mail
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.core.clock import trusted_now
from collection.core.counters import counters
from collection.core.due_work import enqueue_on_commit
from collection.core.refusals import Refusal

from .addresses import is_deliverable
from .models import Player, ResetRequest
from .retries import derive

logger = logging.getLogger(__name__)

# A family may share an address.
MAX_ACCOUNTS_IN_A_MAIL = 20
RETRY_AFTER = timedelta(minutes=1)
GIVE_UP_AFTER = timedelta(hours=1)
RETRIES_KNOWN_SECONDS = 600

# Staff cannot reset by mail, so that a stolen mailbox gives no access to the admin.
_RESETTABLE = Q(is_staff=False, is_superuser=False, banned_at=None, erased_at=None)


class DeadLink(Refusal):
    status_code = 404
    default_code = "not_found"
    default_detail = _("This link has expired or has been used. Ask for a new one.")


def request_reset(email: str, language: str, retry_key: str = "") -> None:
    """Looks up no account, so that its timing cannot reveal who has one. Locks nothing."""
    # The row is deleted as soon as the mail is sent, so a counter remembers the key. Losing it costs a second mail.
    counter = f"reset_retries:{derive('reset', retry_key, email)}"
    if retry_key and counters().incr(counter, RETRIES_KNOWN_SECONDS, 0):
        return
    ResetRequest.objects.create(email=email, language=language, due_at=timezone.now())
    enqueue_on_commit("collection.accounts.tasks.sweep_reset_requests")
    if retry_key:
        counters().incr(counter, RETRIES_KNOWN_SECONDS)


def player_named_in(token: str) -> Player:
    """The account that a link claims to be for. Its signature is not checked."""
    try:
        return Player.objects.get(_RESETTABLE, pk=UUID(token.partition("-")[0]))
    except (ValueError, Player.DoesNotExist):
        raise DeadLink from None


def player_for_reset(token: str) -> Player:
    player = player_named_in(token)
    if not signer.check_token(player, token.partition("-")[2]):
        raise DeadLink
    return player


def send_reset_links(request: ResetRequest) -> None:
    holders = Player.objects.with_email(request.email).filter(_RESETTABLE).order_by("joined_at")
    # Addresses that are equal in lower case can still be different mailboxes, so a link goes only to its own.
    mailboxes: dict[str, list[Player]] = {}
    if request.created_at > trusted_now() - GIVE_UP_AFTER:
        for player in holders[:MAX_ACCOUNTS_IN_A_MAIL]:
            if is_deliverable(player.email):  # release 1.0.0 stored some that are not
                mailboxes.setdefault(player.email, []).append(player)
    with translation.override(request.language):
        sent = [_send(address, players) for address, players in mailboxes.items()]
    if all(sent):
        request.delete()


def _send(address: str, players: list[Player]) -> bool:
    """False if it is worth trying again."""
    try:
        send_mail(gettext("Reset your Morigard password"), _mail_body(players), None, [address])
    except SMTPRecipientsRefused as error:
        # The server's words usually repeat the address, which must stay out of the log.
        ((code, _words),) = error.recipients.values()
        logger.warning("The mail server refused the address of player %s with code %d", players[0].pk, code)
        return code >= 500  # a permanent refusal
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
    paragraphs = [opening, *links, closing]
    # Someone who had the old password may have linked an account of their own. Unlinking them all would instead take
    # from honest players their usual way in.
    if any(player.identities.exists() for player in players):
        warning = gettext(
            "A linked account still logs in after the password is changed. As soon as you have the new password, "
            "look under “Linked accounts” in the game, and unlink any that is not yours."
        )
        paragraphs.append(warning)
    return "\n\n".join(paragraphs) + "\n"
