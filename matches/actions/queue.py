"""The rated queue. A waiting queue match is its player's ticket."""

import random
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Case, F, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.catalog.card import Tier
from collection.catalog.releases import catalog_holding
from collection.core.due_work import back_off
from collection.core.refusals import Refusal
from collection.core.rules import MAX_DIVINE_IN_QUEUE

from ..ladder.pairing import pairs_among, rivals_for
from ..ladder.pairs import counted_duels_today, recent_opponents
from ..models import Format, Match, Mode, NamedLock, Opponent, Rating, Seat, Status, Ticket
from ..models.stakes import DUELS_PER_PAIR
from ..models.terms import QUEUE_TURN_SECONDS, Terms
from ..state import MatchState, hand_strength, load_matches, lock_matches
from .formats import HandCheck
from .rewards import note_daily_cap
from .seating import Entrant, add_seat, chosen_cards, create_match, start_match, take_seat
from .settlement import cancel_if_waiting, cancel_match

TICKET_LIFE = timedelta(seconds=30)
JUST_SEEN = timedelta(seconds=3)  # after an outage, an owner who was seen this recently counts as back

# A ticket's `due_at` once its owner is seen: the wait after an outage ends, while the wait after a failure stays.
_DUE_AT_IF_FAILING = Case(When(attempts__gt=0, then=F("due_at")))


class TooManyDivine(Refusal):
    status_code = 422
    default_code = "too_many_divine"
    default_detail = _("In the queue a hand may hold only one divine card. Choose another hand.")


class AlreadyPlaying(Refusal):
    default_code = "already_playing"
    default_detail = _("You are already in a duel from the queue. Finish it before you look for another.")


@transaction.atomic
def enter_queue(entrant: Entrant, mode: str, *, replace: bool = False) -> MatchState:
    """Fill a waiting ticket or place a new one, unless the player has a queue match already.

    With `replace`, the player's ticket is kept only if it has this mode and hand, and a running duel is a refusal.
    Locks the queue, the player's own match, the rival's, then the player.
    """
    player = entrant.player
    chosen = chosen_cards(entrant, mode)
    strength, met = _strength(chosen), recent_opponents(player.pk, timezone.now())
    NamedLock.lock("queue")
    own = Match.objects.filter(opponent=Opponent.QUEUE, seats__player=player, seats__ended_at=None)
    for state in lock_matches(*own.values_list("pk", flat=True)):
        if state.match.ended_at:  # while this waited for its lock
            continue
        if not replace or _keep_or_withdraw(state, mode, chosen):
            keep_ticket_alive(player.pk)
            return state

    check = HandCheck.for_mode(mode)
    check.refuse_if_illegal(chosen)
    rating = Rating.objects.filter(player=player, mode=mode).first() or Rating()
    ticket = Ticket(player=player, mode=mode, rating=rating.points, strength=strength, recent_opponents=met)
    for rival in rivals_for(ticket, _waiting(mode, ticket.created_at), ticket.created_at, check.weak_up_to):
        # Its owner may have left or be leaving, which takes no lock on the queue. Waiting for that could deadlock.
        free = Match.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=rival.pk)
        if not (found := load_matches(list(free))):
            continue
        (state,) = found
        check.drop_if_illegal(state)
        if state.match.status == Status.WAITING:
            Player.objects.lock(player.pk)
            take_seat(state, entrant, chosen)
            _start(state, check)
            return state

    Player.objects.lock(player.pk)
    state = create_match(Opponent.QUEUE, Terms(mode, Format.DUEL, open_hands=False, turn_seconds=QUEUE_TURN_SECONDS))
    take_seat(state, entrant, chosen)
    ticket.match = state.match
    ticket.save(force_insert=True)
    return state


def _keep_or_withdraw(own: MatchState, mode: str, chosen: list[str] | None) -> bool:
    """Return whether the player's queue match is a ticket with this mode and hand. Cancel any other ticket."""
    if own.match.status == Status.PLAYING:
        raise AlreadyPlaying(match=str(own.match.pk))
    if (own.match.mode, own.seats[0].chosen) == (mode, chosen):
        return True
    cancel_match(own)
    return False


def due_pairs(now: datetime) -> list[tuple[UUID, UUID]]:
    return [
        (older.pk, younger.pk)
        for mode in Mode
        if (waiting := _waiting(mode, now))  # an empty queue need not read the season
        for older, younger in pairs_among(waiting, now, HandCheck.for_mode(mode).weak_up_to)
    ]


@transaction.atomic
def pair_tickets(older_id: UUID, younger_id: UUID) -> None:
    """Move the younger ticket's player, hand and secret to the older one. Locks the queue, then both matches."""
    NamedLock.lock("queue")
    older, younger = lock_matches(older_id, younger_id)
    check = HandCheck.for_mode(older.match.mode)
    check.drop_if_illegal(older)
    check.drop_if_illegal(younger)
    if older.match.status == younger.match.status == Status.WAITING:
        (moving,) = younger.seats
        Seat.objects.filter(pk=moving.pk).update(secret=None, chosen=None)
        add_seat(older, player=moving.player, secret=moving.secret, chosen=moving.chosen)
        cancel_match(younger, moved_to=older.match)
        _start(older, check)


def withdraw_tickets(*player_ids: UUID) -> None:
    """Cancel these players' tickets, unless they have been paired meanwhile. Locks their matches."""
    cancel_if_waiting(*Ticket.objects.filter(player__in=player_ids).values_list("pk", flat=True))


def leave_queue_on_commit(player_id: UUID, digests: list[str], **_signal: object) -> None:
    """Withdraw the ticket of a player whose tokens are ending: they might never hear of its duel.

    It waits for the commit because the sender may hold the player's lock, which comes after a match's.
    """
    if digests:
        transaction.on_commit(lambda: withdraw_tickets(player_id), robust=True)


def keep_ticket_alive(*player_ids: UUID) -> None:
    """Record that these players are still waiting.

    It locks their tickets, so call it outside a transaction, or in one that holds the locks of those matches.
    """
    now = timezone.now()
    stale = Ticket.objects.filter(player__in=player_ids, seen_at__lt=now - timedelta(seconds=1))
    # Most players have no ticket, so reading first saves a write. Updating one at a time cannot deadlock.
    for ticket_id in stale.values_list("pk", flat=True):
        Ticket.objects.filter(pk=ticket_id).update(seen_at=now, due_at=_DUE_AT_IF_FAILING)


def hold_tickets() -> None:
    """After an outage, keep each ticket for its owner to come back to, and pair none until they do.

    The caller holds the queue's lock.
    """
    now = timezone.now()
    Ticket.objects.filter(created_at__gt=now).update(created_at=now)
    absent = Ticket.objects.exclude(seen_at__range=(now - JUST_SEEN, now))
    absent.update(seen_at=now - TICKET_LIFE, due_at=now + TICKET_LIFE)


def lapsed_tickets(now: datetime) -> QuerySet[Ticket]:
    return _not_postponed(now).filter(seen_at__lte=now - TICKET_LIFE)


@transaction.atomic
def lapse_ticket(ticket_id: UUID, *, now: datetime) -> None:
    """Locks the match."""
    (state,) = lock_matches(ticket_id)
    if lapsed_tickets(now).filter(pk=ticket_id).exists():
        cancel_match(state)


def illegal_tickets() -> list[UUID]:
    """The ids of those whose hands have stopped fitting the season's format while they waited."""
    check = HandCheck.for_mode(Mode.EXTENDED)
    if check.catalog is None:
        return []
    # A ticket placed since the check was made may hold cards of a newer release.
    tickets = _not_postponed(check.now).filter(mode=Mode.EXTENDED, created_at__lte=check.now)
    hands = Seat.objects.filter(match__in=tickets.values("match")).values_list("match", "chosen")
    return [ticket_id for ticket_id, chosen in hands if check.breach_by(chosen)]


@transaction.atomic
def drop_illegal_ticket(ticket_id: UUID) -> None:
    """Locks the match."""
    (ticket,) = lock_matches(ticket_id)
    HandCheck.for_mode(ticket.match.mode).drop_if_illegal(ticket)


def postpone_tickets(*ticket_ids: UUID) -> None:
    """Skip these tickets after a failure. The delays differ, so a sound one is not retried with a broken one."""
    for ticket in Ticket.objects.filter(pk__in=ticket_ids):
        until = timezone.now() + back_off(timedelta(seconds=random.uniform(2, 4)), ticket.attempts)
        Ticket.objects.filter(pk=ticket.pk).update(due_at=until, attempts=ticket.attempts + 1)


def _not_postponed(now: datetime) -> QuerySet[Ticket]:
    return Ticket.objects.exclude(due_at__gt=now)


def _waiting(mode: str, now: datetime) -> QuerySet[Ticket]:
    return _not_postponed(now).filter(mode=mode, seen_at__gt=now - TICKET_LIFE, player__banned_at=None)


def _strength(chosen: list[str] | None) -> int:
    catalog = catalog_holding(chosen or ())
    if sum(catalog.cards[code].tier == Tier.DIVINE for code in chosen or ()) > MAX_DIVINE_IN_QUEUE:
        raise TooManyDivine
    return hand_strength(catalog, chosen)


def _start(state: MatchState, check: HandCheck) -> None:
    Ticket.objects.filter(pk=state.match.pk).delete()
    match, now = state.match, check.now
    match.over_pair_limit = counted_duels_today(*state.player_ids, now=now) >= DUELS_PER_PAIR
    match.rated = not (match.over_pair_limit or Player.objects.filter(pk__in=state.player_ids, is_guest=True).exists())
    note_daily_cap(state)
    start_match(state, now, check.catalog)
