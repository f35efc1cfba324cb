"""Matches against a bot."""

import logging
import secrets
from collections.abc import Iterable

from django.db import transaction

from collection.accounts.models import Player
from collection.cards.holdings import all_holdings, selectable_in
from collection.catalog.card import BASE_SET, Card
from collection.catalog.releases import Catalog, live_catalog
from collection.core.rules import HAND_SIZE

from ..engine import Series
from ..models import Level, Match, Mode, Opponent, Status
from ..models.terms import Terms
from ..solver.bots.hand import bot_hand
from ..solver.messages import MoveJson, View
from ..solver.view import view_of
from ..solver_pool import HARD_BOT_POOL, QUICK_BOT_POOL, SolverError, for_solver
from ..state import MatchState, engine_hand, load_matches, lock_matches
from .play import make_move
from .seating import Entrant, add_seat, chosen_cards, create_match, start_match, take_seat
from .short_clocks import lock_for_start

logger = logging.getLogger(__name__)

SEARCHES_TRIED = 3


@transaction.atomic
def challenge_bot(entrant: Entrant, terms: Terms, level: str) -> MatchState:
    """Locks as `lock_for_start` does."""
    lock_for_start(entrant.player, terms.turn_seconds)
    state = create_match(Opponent.BOT, terms)
    take_seat(state, entrant, chosen_cards(entrant, terms.mode))
    add_seat(state, bot=level, chosen=_hand_against(entrant.player) if terms.mode == Mode.EXTENDED else None)
    start_match(state)
    return state


def _hand_against(player: Player) -> list[str] | None:
    """The bot's hand, matched to the cards that the player could select. With too few of those, it is dealt."""
    sets = all_holdings(player)
    if len(selectable := selectable_in(sets)) < HAND_SIZE:
        return None
    return bot_hand(for_solver(_sets_of(sets[0].catalog, selectable)), set(selectable), secrets.randbits(64))


def _sets_of(catalog: Catalog, codes: Iterable[str]) -> list[Card]:
    """The cards of the base set, and of every set that has one of these."""
    wanted = {BASE_SET, *(catalog.cards[code].set for code in codes)}
    return [card for card_set in catalog.sets.values() if card_set.code in wanted for card in card_set.cards.values()]


def play_for_bot(match: Match) -> None:
    """Search with no lock held, then make the move if the match is still there. Locks the match, then its player."""
    (state,) = load_matches([match])
    assert state.series is not None
    bot = state.seats[state.series.game.turn]
    # The bot suspects only the sets that its opponent has shown, so its search does not grow with the catalog.
    shown = (play.card.code for play in state.series.plays if play.seat != bot.number)
    catalog = for_solver(_sets_of(state.catalog, shown))
    view = view_of(state.series, catalog, extended=bot.chosen is not None, open_hands=match.open_hands)
    move = _search(bot.bot, view)
    with transaction.atomic():
        (state,) = lock_matches(match.pk)
        if (state.match.status, state.match.ply) == (Status.PLAYING, match.ply):
            make_move(state, move["card"], move["sector"])


def warm_up(level: str) -> None:
    """Have a search process started and compiled, so that the first player does not wait for that."""
    catalog = live_catalog()
    hands = engine_hand(catalog, catalog.starters[:HAND_SIZE]), engine_hand(catalog, catalog.starters[-HAND_SIZE:])
    series = Series.replay([hands], first=0)
    for _ in range(HAND_SIZE):
        card, sector = series.game.legal_moves()[0]
        series = series.play(card.code, sector)
    _search(level, view_of(series, for_solver(catalog.base.cards.values()), extended=False, open_hands=False))


def _search(level: str, view: View) -> MoveJson:
    pool = HARD_BOT_POOL if level == Level.HARD else QUICK_BOT_POOL
    for _ in range(SEARCHES_TRIED):
        try:
            # A seed that the player could work out would let them infer the bot's hand from its moves.
            move: MoveJson = pool.run("move", level=level, view=view, seed=secrets.randbits(64))
            return move
        except SolverError as error:
            logger.warning("A bot's search failed: %s", error)
    return MoveJson(card=view["hand"][0]["code"], sector=view["board"].index(None))
