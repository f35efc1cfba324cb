"""Recomputes a saved match: the lot and the deal from its proof, and the outcome from its moves. Needs no database."""

from typing import Any

from collection.catalog.card import SIDES
from collection.core.rules import HAND_SIZE, STARTER_DECK_SIZE
from collection.draws.proofs import ProofError, codes_of, expect, expect_sorted, part, read_contributions
from collection.draws.stream import Contribution, Stream

from .engine import HOSTILE, Board, Card, Hand, IllegalMoveError, Placed, Series
from .engine.deal import Deal, deal_match
from .visibility import show_clashes


def verify_match(saved: dict[str, Any]) -> list[Contribution]:
    """Raise ProofError unless all of it agrees. Return what went into the draw."""
    proof = part(saved, "proof", dict)
    contributions = read_contributions(proof, most=2)
    deals = part(saved, "deals", list)
    if len(deals) not in (1, 2) or any(not isinstance(hands, list) or len(hands) != 2 for hands in deals):
        raise ProofError('"deals" is not one or two games with two hands each')

    deal = _deal_again(proof, contributions, deals)
    expect("the lot", part(saved, "first", int), deal.first)
    for game, (saved_hands, hands) in enumerate(zip(deals, deal.hands, strict=True), start=1):
        for seat in (0, 1):
            expect(f"the hand of seat {seat} in game {game}", codes_of(saved_hands[seat] or []), hands[seat])
    if saved.get("mode") == "basic":
        expect("the chosen hands of a basic match", proof["chosen"], [False, False])
    # A file may hold only the draw. If it has any part of the play, all of the play is checked.
    if not saved.keys().isdisjoint(("moves", "board", "score", "result")):
        series = _replay(saved, deal.first)
        _check_play(saved, series)
        _check_result(saved, series)
    return contributions


def _deal_again(proof: dict[str, Any], contributions: list[Contribution], deals: list[Any]) -> Deal:
    deck = codes_of(proof.get("deck"))
    expect_sorted("deck", deck)
    if len(deck) != STARTER_DECK_SIZE:
        raise ProofError(f"the deck has {len(deck)} cards, not {STARTER_DECK_SIZE}")
    flags = part(proof, "chosen", list)
    if [type(flag) for flag in flags] != [bool, bool]:
        raise ProofError('"chosen" is not true or false for each of the two seats')
    # A chosen hand is no part of the draw, and may be left out as null. It must stay the same in a duel.
    chosen = [codes_of(hand or []) if flag else None for flag, hand in zip(flags, deals[0], strict=True)]
    if any(hand and not len(hand) == len(set(hand)) == HAND_SIZE for hand in chosen):
        raise ProofError("a chosen hand is not five different cards")
    return deal_match(Stream("match", contributions), deck, chosen, len(deals))


def _read_card(card: Any) -> Card:
    for side in SIDES:
        part(card, side, int)
    if part(card, "race", str) not in HOSTILE:
        raise ProofError(f"{card['race']!r} is not a race")
    return Card.from_json(card)


def _read_hand(hand: Any) -> Hand:
    return tuple(_read_card(card) for card in hand or ())


def _read_board(holder: Any) -> Board:
    return tuple(
        None if spot is None else Placed(_read_card(part(spot, "card", dict)), part(spot, "owner", int))
        for spot in part(holder, "board", list)
    )


def _replay(saved: dict[str, Any], first: int) -> Series:
    series = Series.replay([(_read_hand(zero), _read_hand(one)) for zero, one in saved["deals"]], first)
    for ply, move in enumerate(part(saved, "moves", list)):
        expect(f"the seat of move {ply}", part(move, "seat", int), series.game.turn)
        try:
            series = series.play(part(move, "card", str), part(move, "sector", int))
        except IllegalMoveError as error:
            raise ProofError(f"move {ply} is illegal: {error}") from None
        if move.get("clashes") != show_clashes(series.plays[-1].clashes):
            raise ProofError(f"the clashes of move {ply} are not what the rules give")
    return series


def _check_play(saved: dict[str, Any], series: Series) -> None:
    games = part(saved, "games", list)
    expect("the number of games", len(games), len(series.games))
    for number, (saved_game, game) in enumerate(zip(games, series.games, strict=True)):
        expect(f"the first seat of game {number + 1}", part(saved_game, "first", int), series.first_in(number))
        expect(f"the score of game {number + 1}", saved_game.get("score"), list(game.score))
        if _read_board(saved_game) != game.board:
            raise ProofError(f"the board of game {number + 1} is not what its moves give")
    if _read_board(saved) != series.game.board:
        raise ProofError("the board is not what the moves give")
    expect("the score", saved.get("score"), list(series.score))
    expect("the ply", saved.get("ply"), len(series.plays))
    hands = tuple(_read_hand(part(seat, "hand", list)) for seat in part(saved, "seats", list))
    if hands != series.game.hands:
        raise ProofError("the unplayed cards are not what the moves leave")


def _check_result(saved: dict[str, Any], series: Series) -> None:
    result = part(saved, "result", dict)
    games = 2 if saved.get("format") == "duel" else 1
    if len(series.games) > games or (series.is_over and len(series.games) < games):
        raise ProofError(f"a match of the format {saved.get('format')!r} cannot end as this one does")
    if series.is_over:
        expect("the result", result, {"winner": series.leader, "reason": "board"})
    elif result.get("reason") == "timeout":
        expect("the winner", result.get("winner"), 1 - series.game.turn)
    elif result.get("reason") != "resignation" or result.get("winner") not in (0, 1):
        raise ProofError("the board is not full, and the result is neither a resignation nor a time-out")
