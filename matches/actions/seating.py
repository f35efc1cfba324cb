"""Steps shared by every way into a match."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from collection.accounts.models import Player
from collection.cards.actions import find_hand
from collection.catalog.releases import Catalog, catalog_holding, live_catalog
from collection.core.due_work import enqueue_on_commit
from collection.draws.actions import NO_DRAW_INPUT, DrawInput, use_secret
from collection.draws.models import Secret
from collection.draws.stream import Stream
from collection.events.webhooks import EventType, notify_webhooks

from ..engine.deal import deal_match
from ..ladder.seasons import running_season
from ..models import Match, Mode, Opponent, Seat, Status
from ..models.stakes import RULES
from ..models.terms import Terms
from ..state import MatchState


class Entrant(NamedTuple):
    """A player, and what they bring to a seat."""

    player: Player
    hand_id: str | None = None
    draw_input: DrawInput = NO_DRAW_INPUT


def create_match(
    opponent: str,
    terms: Terms,
    expires_in: timedelta | None = None,
    invite_code: str | None = None,
    *,
    challenged: Player | None = None,
    muted: bool = False,
) -> MatchState:
    match = Match.objects.create(
        opponent=opponent,
        invite_code=invite_code,
        challenged=challenged,
        muted=muted or None,
        release_id=live_catalog().version,
        due_at=timezone.now() + expires_in if expires_in else None,
        **terms._asdict(),
    )
    return MatchState(match, [])


def chosen_cards(entrant: Entrant, mode: str) -> list[str] | None:
    if entrant.hand_id is None:
        return None
    if mode != Mode.EXTENDED:
        raise ValidationError({"hand": [_("In basic mode both hands are dealt. Leave the hand out.")]})
    cards: list[str] = find_hand(entrant.player, entrant.hand_id).cards
    return cards


def take_seat(state: MatchState, entrant: Entrant, chosen: list[str] | None) -> None:
    """Seat a player, who spends a secret on it. The caller holds the match's lock and the player's."""
    secret = use_secret(entrant.player, Secret.Use.MATCH, entrant.draw_input)
    add_seat(state, player=entrant.player, secret=secret, chosen=chosen)
    if len(state.seats) == 1:
        if chosen and not all(code in state.catalog.cards for code in chosen):
            # The hand's set was released a moment ago, and this process had not heard of it.
            state.match.release_id = catalog_holding(chosen).version
            state.match.save(update_fields=["release"])
        state.publish_change()


def add_seat(state: MatchState, **fields: object) -> None:
    state.seats.append(Seat.objects.create(match=state.match, number=len(state.seats), **fields))


def start_match(state: MatchState, now: datetime | None = None, catalog: Catalog | None = None) -> None:
    """Cast the lot and deal, once both seats are taken."""
    match = state.match
    chosen = [seat.chosen for seat in state.seats]
    # The catalog may have been replaced while the match was waiting.
    catalog = catalog or catalog_holding(code for hand in chosen for code in hand or ())
    match.first, match.deals = deal_match(
        Stream("match", state.contributions), catalog.starters, chosen, match.game_count
    )
    match.release_id, match.status, match.started_at = catalog.version, Status.PLAYING, now or timezone.now()
    match.rules = RULES
    if match.opponent == Opponent.QUEUE:
        match.season = running_season(match.started_at)
    state.series = state.replay([])
    stakes = ["rules", "rated", "over_pair_limit", "season"]
    begin_turn(state, changed=["first", "deals", "release", "status", "started_at", *stakes])


def begin_turn(state: MatchState, changed: list[str]) -> None:
    """Start the mover's clock, or queue the bot's move. Save the match, with the caller's `changed` fields."""
    assert state.series is not None
    match, now = state.match, timezone.now()
    mover = state.seats[state.series.game.turn]
    if mover.bot:
        match.deadline = None
        enqueue_on_commit("matches.tasks.move_bot", str(match.pk))
    else:
        match.deadline = now + timedelta(seconds=match.turn_seconds)
        notify_webhooks(EventType.YOUR_TURN, mover.player_id, match=match.pk)
    state.save_and_publish(*changed, "deadline", *match.reschedule(match.deadline or now))
