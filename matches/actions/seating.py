"""Steps shared by every way into a match."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from collection.accounts.models import Player
from collection.cards.actions import find_hand
from collection.catalog.releases import live_catalog
from collection.draws.actions import NO_PLEDGE, Pledge, use_secret
from collection.draws.models import Secret
from collection.draws.stream import Stream

from ..deal import deal_match
from ..models import DEFAULT_TURN_SECONDS, Format, Match, Mode, Seat, Status
from ..tables import Table


class Terms(NamedTuple):
    """What the creator of a match decides."""

    mode: str = Mode.BASIC
    format: str = Format.SINGLE
    open_hands: bool = False
    turn_seconds: int = DEFAULT_TURN_SECONDS


class Entrant(NamedTuple):
    """A player, and what they bring to a seat."""

    player: Player
    hand_id: str | None = None
    pledge: Pledge = NO_PLEDGE


def open_table(opponent: str, terms: Terms, invite_code: str | None = None) -> Table:
    match = Match.objects.create(
        opponent=opponent, invite_code=invite_code, release_id=live_catalog().version, **terms._asdict()
    )
    return Table(match, [])


def take_seat(table: Table, entrant: Entrant) -> None:
    """Seat a player, who spends a secret on it. The caller holds the match's lock and the player's."""
    chosen = None
    if entrant.hand_id is not None:
        if table.match.mode != Mode.EXTENDED:
            raise ValidationError({"hand": [_("In basic mode both hands are dealt. Leave the hand out.")]})
        chosen = find_hand(entrant.player, entrant.hand_id).cards
    secret = use_secret(entrant.player, Secret.Use.MATCH, entrant.pledge)
    table.seats.append(
        Seat.objects.create(
            match=table.match, number=len(table.seats), player=entrant.player, secret=secret, chosen=chosen
        )
    )


def start_match(table: Table) -> None:
    """Cast the lot and deal, once both seats are taken."""
    match = table.match
    # The catalog may have been replaced while the match was waiting.
    catalog = live_catalog()
    stream = Stream("match", [seat.secret.contribution for seat in table.seats])
    chosen = [seat.chosen for seat in table.seats]
    match.first, match.deals = deal_match(stream, catalog.starters, chosen, match.game_count)
    match.release_id, match.status = catalog.version, Status.PLAYING
    table.series = table.replay([])
    table.save("first", "deals", "release", "status")
