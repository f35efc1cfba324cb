"""A block stops a player's challenges and rematches, and never tells them so.

Their offers are made as usual, but `muted`: the other player is not shown them, and they expire unanswered.
"""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound, ValidationError

from collection.accounts.models import Erased, Player
from collection.core.refusals import Refusal

from ..history import offers_between
from ..models import MAX_BLOCKS, Block, Status
from ..state import lock_matches
from .settlement import cancel_match, decline_offer


class BlockLimit(Refusal):
    default_code = "block_limit"
    default_detail = _("You cannot block any more players. Unblock someone first.")


class PlayerBlocked(Refusal):
    default_code = "player_blocked"
    default_detail = _("You have blocked this player. Unblock them first.")


def block_player(player: Player, other: Player) -> None:
    """Open offers between the two end, as if declined or withdrawn. Locks those, then both players."""
    if other == player:
        raise ValidationError({"username": [_("This is your own name.")]})
    while True:
        with transaction.atomic():
            for offer in lock_matches(*offers_between(player, other)):
                if offer.match.status == Status.WAITING:
                    (decline_offer if offer.seat_of(player) is None else cancel_match)(offer)
            _add_block(player, other)
            if not offers_between(player, other):
                return
            # An offer came meanwhile, and has to be locked before the players are.
            transaction.set_rollback(True)


def _add_block(player: Player, other: Player) -> None:
    Player.objects.lock(player.pk, other.pk, even_erased=True)
    erased = Player.objects.filter(pk__in=[player.pk, other.pk], erased_at__isnull=False)
    if erased:
        raise Erased if player in erased else NotFound(_("There is no player with this name."))
    if Block.objects.get_or_create(player=player, blocked=other)[1] and player.blocks.count() > MAX_BLOCKS:
        raise BlockLimit(limit=MAX_BLOCKS)


def unblock_player(player: Player, other_id: UUID) -> None:
    """Offers that were made during the block stay unseen. Locks nothing."""
    if not player.blocks.filter(blocked=other_id).delete()[0]:
        raise NotFound(_("You have not blocked this player."))


def refuse_if_blocking(player: Player, other: Player) -> None:
    if player.blocks.filter(blocked=other).exists():
        raise PlayerBlocked


def is_blocked_by(player: Player, other: Player) -> bool:
    """The caller holds `player`'s lock, which a block of them waits for."""
    return other.blocks.filter(blocked=player).exists()
