"""The one place that decides what a viewer may see of a match. Every way out of the server goes through here."""

from collections.abc import Iterable, Mapping

from django.conf import settings

from collection.accounts.serializers import show_player
from collection.core.json import Json
from collection.draws.stream import PROOF_VERSION

from .engine import EMPTY_BOARD, Board, Clash, Series
from .models import Block, Match, Mode, Opponent, Status
from .models.formats import show_breach
from .models.stakes import why_unpaid, why_unrated
from .state import MatchState, is_weak


def visible_hand(state: MatchState, owner: int, viewer: int | None) -> list[str] | None:
    """The codes of a seat's unplayed cards, or None while the viewer may not know them."""
    match = state.match
    if state.series is None:
        return state.seats[owner].chosen if owner == viewer else None
    if owner == viewer or match.open_hands or match.status == Status.FINISHED:
        return [card.code for card in state.series.game.hands[owner]]
    return None


def show_match(state: MatchState, viewer: int | None, *, lore: bool = True) -> Json:
    """`viewer` is a seat, or None for an onlooker."""
    match, series, cards = state.match, state.series, state.catalog.shown
    games = _show_games(series, cards) if series else []
    invite_code = match.invite_code if match.status == Status.WAITING and viewer == 0 else None
    shown = {
        "id": str(match.pk),
        "version": match.version,
        "status": match.status,
        "opponent": match.opponent,
        "mode": match.mode,
        "format": match.format,
        "open_hands": match.open_hands,
        "turn_seconds": match.turn_seconds,
        "rated": match.rated,
        **_show_stakes(state, viewer),
        "release": match.release_id,
        "moved_to": match.moved_to_id and str(match.moved_to_id),
        "dropped": show_breach(match.dropped, state.catalog),
        "invite_code": invite_code,
        "invite_url": invite_code and f"{settings.PUBLIC_URL}/#/join/{invite_code}",
        "created_at": match.created_at,
        "you": viewer,
        "first": match.first,
        "turn": series.game.turn if series and match.status == Status.PLAYING else None,
        "ply": match.ply,
        "deadline": match.deadline,
        "seats": [_show_seat(state, number, viewer) for number in (0, 1)],
        "board": games[-1]["board"] if games else list(EMPTY_BOARD),
        "score": series.score if series else (0, 0),
        "moves": [
            {"seat": seat, "card": card.code, "sector": sector, "clashes": show_clashes(clashes)}
            for seat, card, sector, clashes in (series.plays if series else ())
        ],
        "result": None,
        "games": games,
        "deals": None,
        "proof": None,
        "reward": None,
        "rematch": None,
        "challenge": _show_challenged(match) if match.challenged_id and not series else None,
    }
    if match.status == Status.FINISHED:
        shown |= _reveal(state, len(games))
        if viewer is not None:
            shown |= _show_reward_and_rematch(state, viewer)
    return shown if lore else {name: _without_lore(value) for name, value in shown.items()}


def _without_lore(shown: object) -> object:
    """A copy, since the cards in it are shared."""
    if isinstance(shown, list):
        return [_without_lore(each) for each in shown]
    if isinstance(shown, dict):
        return shown | {"lore": ""} if "lore" in shown else {name: _without_lore(each) for name, each in shown.items()}
    return shown


def show_invite(state: MatchState) -> Json:
    match = state.match
    return {
        "host": _show_seat(state, 0, viewer=None)["player"],
        "mode": match.mode,
        "format": match.format,
        "open_hands": match.open_hands,
        "turn_seconds": match.turn_seconds,
    }


def show_challenge(state: MatchState) -> Json:
    """To the challenged player."""
    return {"id": str(state.match.pk), **show_invite(state), "expires_at": state.match.due_at}


def _show_challenged(match: Match) -> Json:
    return {"to": match.challenged and show_player(match.challenged), "declined": bool(match.declined)}


def show_block(block: Block) -> Json:
    return {"player": show_player(block.blocked), "created_at": block.created_at}


def show_board(board: Board, cards: Mapping[str, Json]) -> list[Json | None]:
    return [placed and {"card": cards[placed.card.code], "owner": placed.owner} for placed in board]


def show_clashes(clashes: Iterable[Clash]) -> list[Json]:
    return [{**clash._asdict(), "captured": clash.captured} for clash in clashes]


def _show_stakes(state: MatchState, viewer: int | None) -> Json:
    if viewer is None:
        return {"unrated_reason": None, "unpaid_reason": None, "weak_hand": False}
    match, seat = state.match, state.seats[viewer]
    meets_chosen_hands = (match.opponent, match.mode, match.ended_at) == (Opponent.QUEUE, Mode.EXTENDED, None)
    return {
        "unrated_reason": why_unrated(match, state.seats, seat),
        "unpaid_reason": why_unpaid(match, seat),
        "weak_hand": meets_chosen_hands and is_weak(state.catalog, seat.chosen),
    }


def _show_games(series: Series, cards: Mapping[str, Json]) -> list[Json]:
    return [
        {"first": series.first_in(number), "board": show_board(game.board, cards), "score": game.score}
        for number, game in enumerate(series.games)
    ]


def _show_seat(state: MatchState, number: int, viewer: int | None) -> Json:
    if number >= len(state.seats):
        return {"player": None, "erased": False, "bot": None, "hand": None}
    seat, hand = state.seats[number], visible_hand(state, number, viewer)
    return {
        "player": seat.player and show_player(seat.player),
        "erased": bool(seat.player and seat.player.erased_at),
        "bot": seat.bot or None,
        "hand": None if hand is None else state.catalog.show(hand),
    }


def _reveal(state: MatchState, games_begun: int) -> Json:
    match, catalog = state.match, state.catalog
    return {
        "result": {"winner": match.winner, "reason": match.ending},
        "deals": [[catalog.show(hand) for hand in hands] for hands in match.deals[:games_begun]],
        "proof": {
            "version": PROOF_VERSION,
            "kind": "match",
            "contributions": [contribution.reveal() for contribution in state.contributions],
            "deck": catalog.starters,
            "chosen": [seat.chosen is not None for seat in state.seats],
        },
    }


def _show_reward_and_rematch(state: MatchState, viewer: int) -> Json:
    match, seat = state.match, state.seats[viewer]
    return {
        "reward": {"coins": seat.coins, "rating_before": seat.rating_before, "rating_after": seat.rating_after},
        "rematch": match.rematch and _show_rematch(match.rematch, match.rematch_by, viewer),
    }


def _show_rematch(offer: Match, offered_by: int | None, viewer: int) -> Json | None:
    if offer.muted and offer.status == Status.WAITING and viewer != offered_by:
        return None
    expires_at = offer.due_at if offer.status == Status.WAITING else None
    return {"id": str(offer.pk), "offered_by": offered_by, "expires_at": expires_at}
