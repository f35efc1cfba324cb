"""Steps shared by every way into a match."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from collection.accounts.models import Player
from collection.cards.actions import find_hand
from collection.catalog.releases import live_catalog
from collection.core.due_work import enqueue_on_commit
from collection.draws.actions import NO_PLEDGE, Pledge, use_secret
from collection.draws.models import Secret
from collection.draws.stream import Stream

from ..deal import deal_match
from ..models import Match, Mode, Seat, Status
from ..tables import Table
from ..terms import Terms


class Entrant(NamedTuple):
    """A player, and what they bring to a seat."""

    player: Player
    hand_id: str | None = None
    pledge: Pledge = NO_PLEDGE


def open_table(
    opponent: str, terms: Terms, expires_in: timedelta | None = None, invite_code: str | None = None
) -> Table:
    match = Match.objects.create(
        opponent=opponent,
        invite_code=invite_code,
        release_id=live_catalog().version,
        due_at=timezone.now() + expires_in if expires_in else None,
        **terms._asdict(),
    )
    return Table(match, [])


def chosen_cards(entrant: Entrant, mode: str) -> list[str] | None:
    if entrant.hand_id is None:
        return None
    if mode != Mode.EXTENDED:
        raise ValidationError({"hand": [_("In basic mode both hands are dealt. Leave the hand out.")]})
    cards: list[str] = find_hand(entrant.player, entrant.hand_id).cards
    return cards


def take_seat(table: Table, entrant: Entrant, chosen: list[str] | None) -> None:
    """Seat a player, who spends a secret on it. The caller holds the match's lock and the player's."""
    secret = use_secret(entrant.player, Secret.Use.MATCH, entrant.pledge)
    add_seat(table, player=entrant.player, secret=secret, chosen=chosen)
    if len(table.seats) == 1:
        table.announce()


def add_seat(table: Table, **fields: object) -> None:
    table.seats.append(Seat.objects.create(match=table.match, number=len(table.seats), **fields))


def start_match(table: Table) -> None:
    """Cast the lot and deal, once both seats are taken."""
    match = table.match
    # The catalog may have been replaced while the match was waiting.
    catalog = live_catalog()
    chosen = [seat.chosen for seat in table.seats]
    match.first, match.deals = deal_match(
        Stream("match", table.contributions), catalog.starters, chosen, match.game_count
    )
    match.release_id, match.status = catalog.version, Status.PLAYING
    table.series = table.replay([])
    begin_turn(table, "first", "deals", "release", "status", "rated")


def begin_turn(table: Table, *changed: str) -> None:
    """Start the mover's clock or wake the bot, which has none. Store that together with the fields `changed`."""
    assert table.series is not None
    match, now = table.match, timezone.now()
    if table.seats[table.series.game.turn].bot:
        match.deadline = None
        enqueue_on_commit("matches.tasks.move_bot", str(match.pk))
    else:
        match.deadline = now + timedelta(seconds=match.turn_seconds)
    table.save(*changed, "deadline", *match.reschedule(match.deadline or now))
