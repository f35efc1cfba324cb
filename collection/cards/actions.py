from collections.abc import Sequence
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Max
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import Player
from collection.core.prepared import insert
from collection.core.refusals import Refusal

from .holdings import Holdings, all_holdings, selectable_in
from .models import Hand, OwnedCard

HAND_LIMIT = 100


class CardNotSelectable(Refusal):
    status_code = 422
    default_code = "card_not_selectable"
    default_detail = _(
        "Some of these cards are not yours to select. A hand takes cards from your boosters and your "
        "divine cards, and starter cards once all twelve boosters are open."
    )


class HandLimit(Refusal):
    default_code = "hand_limit"
    default_detail = _("You have as many saved hands as you can keep. Delete one first.")


def receive_cards(player: Player, holdings: Holdings, codes: Sequence[str]) -> list[str]:
    """Give a booster's cards, and return the divine gifts that came with them.

    The caller holds the player's lock, and read `holdings` under it.
    """
    gifts = [code for code in holdings.adding(codes).gifts_earned if code not in holdings.received]
    insert(*(OwnedCard(player_id=player.pk, code=code, set=holdings.set_code) for code in (*codes, *gifts)))
    return gifts


def find_hand(player: Player, hand_id: UUID | str) -> Hand:
    try:
        return Hand.objects.get(player=player, pk=hand_id)
    except (Hand.DoesNotExist, ValidationError):
        raise NotFound(_("You have no such hand.")) from None


@transaction.atomic
def save_hand(player: Player, name: str, cards: list[str]) -> Hand:
    """Locks the player."""
    Player.objects.lock(player.pk)
    _check_selectable(player, cards)
    saved = player.hands.aggregate(count=Count("pk"), last=Max("number", default=0))
    if saved["count"] >= HAND_LIMIT:
        raise HandLimit(limit=HAND_LIMIT)
    return Hand.objects.create(player=player, number=saved["last"] + 1, name=name, cards=cards)


@transaction.atomic
def edit_hand(player: Player, hand_id: UUID, name: str | None = None, cards: list[str] | None = None) -> Hand:
    """Locks the player."""
    Player.objects.lock(player.pk)
    hand = find_hand(player, hand_id)
    if cards is not None:
        _check_selectable(player, cards)
        hand.cards = cards
    if name is not None:
        hand.name = name
    hand.save(update_fields=["name", "cards"])
    return hand


@transaction.atomic
def delete_hand(player: Player, hand_id: UUID) -> None:
    """Locks the player. A match that was entered with the hand has its own copy."""
    Player.objects.lock(player.pk)
    find_hand(player, hand_id).delete()


def _check_selectable(player: Player, cards: list[str]) -> None:
    selectable = set(selectable_in(all_holdings(player)))
    if locked := [code for code in cards if code not in selectable]:
        raise CardNotSelectable(cards=locked)
