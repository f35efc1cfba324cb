"""These run inside other actions, which hold the player's lock."""

import secrets
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.prepared import Param, PreparedQuery, insert, update
from collection.core.refusals import Refusal

from .models import Secret


class DrawInput(NamedTuple):
    """What a client brings to a draw: its nonce, and the commitment that it expects to be used."""

    nonce: str = ""
    commitment: str | None = None


NO_DRAW_INPUT = DrawInput()

UNUSED_SECRET = PreparedQuery(lambda: Secret.objects.filter(player=Param("player"), used_for=None))


class StaleCommitment(Refusal):
    default_code = "stale_commitment"
    default_detail = _(
        "That is not your next commitment: another draw may have used it. "
        "Fetch the next one and try again with a new nonce."
    )


def commit_to_secret(player: Player) -> None:
    insert(Secret(player_id=player.pk, value=secrets.token_hex(32)))


def next_secret(player: Player) -> Secret:
    return UNUSED_SECRET.get(player=player.pk)


def use_secret(player: Player, use: Secret.Use, draw_input: DrawInput) -> Secret:
    """Use the player's secret up, and put a fresh one in its place."""
    secret = next_secret(player)
    if draw_input.commitment not in (None, secret.commitment):
        raise StaleCommitment
    secret.used_for, secret.nonce = use, draw_input.nonce
    update(secret, "used_for", "nonce")
    commit_to_secret(player)
    return secret
