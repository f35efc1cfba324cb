from collections import Counter
from collections.abc import Iterator

import orjson
from django.db.models import Count, F

from collection.accounts.audit import each_player
from collection.draws.models import Secret
from collection.draws.stream import Stream
from collection.wallet.models import Reason

from .actions.settlement import outcome_for
from .engine.deal import deal_match
from .ladder.ratings import points_for
from .models import Match, Outcome, Seat, Status
from .state import MatchState, load_matches
from .verify import verify_match
from .visibility import show_match


def audit_seats() -> Iterator[str]:
    """Every seat spent a secret of its own player's."""
    seats = Seat.objects.filter(player__isnull=False, match__moved_to=None)
    for seat in seats.exclude(secret__player=F("player"), secret__used_for=Secret.Use.MATCH):
        yield f"{seat} has a secret that was not meant for it"


def audit_matches() -> Iterator[str]:
    """Deals recompute from their proofs, and matches replay to their results."""
    matches = Match.objects.annotate(moves_stored=Count("moves")).select_related("ticket")
    for match in matches.iterator():
        if match.moves_stored != match.ply:
            yield f"match {match.pk} is at ply {match.ply}, but has {match.moves_stored} moves"
        try:
            if fault := _fault(load_matches([match])[0]):
                yield f"match {match.pk} {fault}"
        except (AssertionError, LookupError, TypeError, ValueError) as error:
            yield f"match {match.pk} does not replay: {error}"


def _fault(state: MatchState) -> str | None:
    match = state.match
    if any((seat.ended_at, seat.outcome) != (match.ended_at, outcome_for(match, seat.number)) for seat in state.seats):
        return "has a seat that disagrees with how it ended"
    if (match.ended_at is None) != (match.due_at is not None or hasattr(match, "ticket")):
        return "is out of the sweep's sight though unended, or in it though ended"
    if state.series is None:
        dealt = match.status in (Status.PLAYING, Status.FINISHED)
        return f"is {match.status}, but was never dealt" if dealt else None
    stream = Stream("match", state.contributions)
    deal = deal_match(stream, state.catalog.starters, [seat.chosen for seat in state.seats], match.game_count)
    if deal != (match.first, match.deals):
        return "has a lot or a deal that its secrets do not give"
    if match.status == Status.FINISHED:
        verify_match(orjson.loads(orjson.dumps(show_match(state, viewer=None))))
    elif match.status == Status.WAITING or state.series.is_over:
        return f"is {match.status} at ply {match.ply} of a dealt match"
    return None


def audit_rewards() -> Iterator[str]:
    """Match rewards equal their ledger entries."""
    for player in each_player("seats", "entries"):
        due = {(seat.cause, seat.coins) for seat in player.seats.all() if seat.coins}
        paid = {(entry.cause, entry.amount) for entry in player.entries.all() if entry.reason == Reason.MATCH}
        for cause, coins in due ^ paid:
            yield f"player {player.pk}: the reward of {coins} for {cause} is not both earned and paid"


def audit_ratings() -> Iterator[str]:
    """Ratings count every rated duel once."""
    for player in each_player("seats__match", "ratings"):
        duels = Counter(
            (seat.match.mode, seat.outcome) for seat in player.seats.all() if seat.match.rated and seat.outcome
        )
        counted: Counter[tuple[str, str]] = Counter()
        for rating in player.ratings.all():
            counts = {Outcome.WIN: rating.wins, Outcome.DRAW: rating.draws, Outcome.LOSS: rating.losses}
            counted.update({(rating.mode, outcome): count for outcome, count in counts.items()})
            if rating.points != points_for(rating):
                yield f"player {player.pk} has {rating.points} points, which their skill does not give"
        if duels != counted and not player.erased_at:  # erasure takes the ratings away
            yield f"player {player.pk} has ratings that do not count the rated duels played"
