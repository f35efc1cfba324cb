from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from uuid import UUID

import orjson
from django.db.models import Count, F

from collection.accounts.audit import player_batches
from collection.accounts.models import Player
from collection.core.batches import grouped, in_batches
from collection.draws.models import Secret
from collection.draws.stream import Stream
from collection.wallet.audit import Posting, missing_entries, unexplained_entries
from collection.wallet.models import Reason

from .actions.settlement import outcome_for
from .engine.deal import deal_match
from .ladder.ratings import points_for
from .ladder.totals import count_outcomes
from .models import Match, Move, Outcome, Rating, Seat, Status, Subtotal
from .models.stakes import RATED
from .state import MatchState, load_matches
from .verify import verify_match
from .visibility import show_match

_UNREPLAYABLE = (AssertionError, LookupError, TypeError, ValueError)


def audit_seats() -> Iterator[str]:
    """Every seat spent a secret of its own player's."""
    seats = Seat.objects.filter(player__isnull=False, match__moved_to=None)
    for seat in seats.exclude(secret__player=F("player"), secret__used_for=Secret.Use.MATCH).iterator():
        yield f"{seat} has a secret that was not meant for it"


def audit_challenges() -> Iterator[str]:
    """Only the challenged player has taken a challenge."""
    seats = Seat.objects.filter(number=1, match__in=Match.objects.filter(challenged__isnull=False))
    for seat in seats.exclude(player=F("match__challenged")).iterator():
        yield f"{seat} was meant for another player"


def audit_subtotals() -> Iterator[str]:
    """The subtotals of players' results agree with their matches."""
    for subtotals in in_batches(Subtotal.objects.all()):
        for each in subtotals:
            counted = count_outcomes(Seat.objects.filter(player=each.pk, pk__lte=each.last_seat))
            if [counted[outcome] for outcome in Outcome] != [each.wins, each.draws, each.losses]:
                yield f"player {each.pk} has a subtotal that their matches do not add up to"


def audit_matches() -> Iterator[str]:
    """Deals recompute from their proofs, and matches replay to their results."""
    for matches in in_batches(Match.objects.select_related("ticket")):
        stored = dict(Move.objects.filter(match__in=matches).values_list("match").annotate(Count("pk")))
        states = {}
        # One match that does not replay fails its whole batch, which is then loaded a match at a time.
        with suppress(*_UNREPLAYABLE):
            states = {state.match.pk: state for state in load_matches(matches)}
        for match in matches:
            if (moves := stored.get(match.pk, 0)) != match.ply:
                yield f"match {match.pk} is at ply {match.ply}, but has {moves} moves"
            try:
                if fault := _fault(states.get(match.pk) or load_matches([match])[0]):
                    yield f"match {match.pk} {fault}"
            except _UNREPLAYABLE as error:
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
    for player_id, cause, coins in _disputed_rewards():
        yield f"player {player_id}: the reward of {coins} for {cause} is not both earned and paid"


def _disputed_rewards() -> Iterator[Posting]:
    rewarded = Seat.objects.exclude(coins=0).only("player", "match", "number", "coins")
    for seats in in_batches(rewarded):
        yield from missing_entries(Reason.MATCH, _due_for(seats))
    yield from unexplained_entries(Reason.MATCH, lambda posted: _due_for(rewarded.filter(match__in=_named_in(posted))))


def _due_for(seats: Iterable[Seat]) -> list[Posting]:
    return [Posting(seat.player_id, seat.cause, seat.coins) for seat in seats]


def _named_in(rewards: list[Posting]) -> set[UUID]:
    """The ids of the matches that these entries give as their causes."""
    match_ids = set()
    for reward in rewards:
        with suppress(ValueError):
            match_ids.add(UUID(reward.cause.partition("/")[0]))
    return match_ids


def audit_ratings() -> Iterator[str]:
    """Ratings count every rated duel once."""
    results = Seat.objects.filter(RATED).values_list("player", "match__mode", "outcome")
    for player_ids in player_batches():
        played = grouped(results.filter(player__in=player_ids).annotate(Count("pk")))
        ratings = grouped((rating.player_id, rating) for rating in Rating.objects.filter(player__in=player_ids))
        for player_id in player_ids:
            duels = Counter({(mode, outcome): count for mode, outcome, count in played[player_id]})
            counted: Counter[tuple[str, str]] = Counter()
            for rating in ratings[player_id]:
                counts = {Outcome.WIN: rating.wins, Outcome.DRAW: rating.draws, Outcome.LOSS: rating.losses}
                counted.update({(rating.mode, outcome): count for outcome, count in counts.items()})
                if rating.points != points_for(rating):
                    yield f"player {player_id} has {rating.points} points, which their skill does not give"
            # Erasure takes the ratings away.
            if duels != counted and Player.objects.filter(pk=player_id, erased_at=None).exists():
                yield f"player {player_id} has ratings that do not count the rated duels played"
