"""Builds the solver's input from a match, leaving out what the seat to move cannot see."""

from collections.abc import Sequence

from matches.engine import Card, Game, Series

from .messages import CatalogCard, MoveJson, PlacedJson, Record, View, card_json, cards_json, read_catalog


def view_of(series: Series, catalog: Sequence[CatalogCard], *, extended: bool, open_hands: bool) -> View:
    """What the seat to move sees. In extended mode its own hand is taken to be a chosen one."""
    game, earlier = series.game, series.games[:-1]
    seat, opponent = game.turn, 1 - game.turn
    # Two dealt hands come from one deck, while a chosen hand takes nothing out of it.
    taken = set() if extended else {*game.hands[seat], *_played(game, seat)}
    is_last = len(series.games) == len(series.deals)
    return View(
        seat=seat,
        board=[PlacedJson(card=card_json(at.card), owner=at.owner) if at else None for at in game.board],
        hand=cards_json(game.hands[seat]),
        opponent_hand=cards_json(game.hands[opponent]) if open_hands else None,
        shown=cards_json(_played(game, opponent)),
        shown_before=cards_json(card for past in earlier for card in _played(past, opponent)),
        dealt_from=cards_json(card for card in read_catalog(catalog, "starter") if card not in taken),
        chosen_from=cards_json(read_catalog(catalog)) if extended else [],
        lead=sum(past.score[seat] - past.score[opponent] for past in earlier) if is_last else None,
    )


def record_of(series: Series, forfeited_by: int | None = None) -> Record:
    return Record(
        deals=[[cards_json(hand) for hand in hands] for hands in series.deals],
        first=series.first,
        moves=[MoveJson(card=play.card.code, sector=play.sector) for play in series.plays],
        forfeited_by=forfeited_by,
    )


def _played(game: Game, seat: int) -> list[Card]:
    return [play.card for play in game.plays if play.seat == seat]
