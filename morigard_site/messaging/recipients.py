"""Whom a message is for, as things stand now."""

from collections import defaultdict
from collections.abc import Mapping
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from boosters.models import Booster
from boosters.payments.models import Payment
from collection.accounts.models import Player
from collection.accounts.tokens import RENEWAL_STEP
from collection.cards.models import Hand
from collection.catalog.card import Card
from collection.catalog.changes import compare
from collection.catalog.models import Release
from collection.catalog.releases import catalog_at, live_catalog
from collection.inbox.models import Audience, Claim, Message
from collection.wallet.models import Entry, Reason
from matches.history import moved_between
from matches.models import Seat

# The entries that come of something that the player did.
_OWN_DOING = [Reason.BOOSTER, Reason.PROMO, Reason.PAYMENT]
_LORE = {"lore_ru", "lore_en"}


def recipients_of(message: Message) -> QuerySet[Player]:
    """For any message that staff write. Banned players count, since a ban can be lifted."""
    players = Player.objects.filter(erased_at=None)
    if message.leaves_out_author and message.author_id:
        players = players.exclude(pk=message.author_id)
    match message.audience:
        case Audience.EVERYONE:
            return players
        case Audience.PLAYER if message.player_id:
            return players.filter(pk=message.player_id)
        case Audience.ACTIVE:
            return players.filter(_active(message))
        case Audience.PAID:
            return players.filter(pk__in=Payment.objects.filter(credited__gt=0, test=False).values("player"))
        case Audience.COMPLETED:
            return players.filter(_completed(str(message.completed_set_id)))
    raise ValueError(f"No query finds the audience {message.audience!r}.")


def members_of(message: Message) -> Mapping[UUID, list[str]]:
    """A group's members, each with the changed cards that they are to be shown."""
    if message.release:
        return _holders_of(changed_cards(message.release))
    return {player_id: [] for player_id in recipients_of(message).values_list("pk", flat=True)}


def _active(message: Message) -> Q:
    """Only the last visit is stored, to the hour, so earlier ones are known by what the player did."""
    assert message.active_from
    period = start, end = message.active_from, message.active_until or timezone.now()
    visited = Q(seen_at__range=(start - RENEWAL_STEP, end))
    if message.active_until is None:
        return visited
    still_open = Q(match__created_at__lt=end) & (Q(ended_at=None) | Q(ended_at__gt=end))
    played = Q(ended_at__range=period) | still_open & Q(moved_between(start, end))
    return (
        visited
        | Q(joined_at__range=period)
        | Q(last_login__range=period)
        | Q(pk__in=Entry.objects.filter(created_at__range=period, reason__in=_OWN_DOING).values("player"))
        | Q(pk__in=Claim.objects.filter(created_at__range=period).values("player"))
        | Q(pk__in=Seat.objects.filter(played, player__isnull=False).values("player"))
    )


def _completed(set_code: str) -> Q:
    opened = Booster.objects.filter(set=set_code, opened_at__isnull=False).values("player").annotate(count=Count("*"))
    return Q(pk__in=opened.filter(count=live_catalog(set_code).sets[set_code].booster_count).values("player"))


def changed_cards(release: Release) -> set[str]:
    """The codes of the cards that this release changed in more than their lore."""
    cards = [Card(**card) for card in release.cards]  # `catalog_at` would cache a release that may yet be rolled back
    changes = compare(list(catalog_at(release.version - 1).cards.values()), cards)
    return {change.card.code for change in changes if set(change.fields) - _LORE}


def _holders_of(codes: set[str]) -> dict[UUID, list[str]]:
    held: defaultdict[UUID, set[str]] = defaultdict(set)
    for player_id, cards in Hand.objects.values_list("player", "cards").iterator():
        if changed := codes.intersection(cards):
            held[player_id] |= changed
    return {player_id: sorted(cards) for player_id, cards in held.items()}
