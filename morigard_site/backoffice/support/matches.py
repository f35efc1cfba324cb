"""Describes a match for staff. They may be playing in it, so they see only what an onlooker would."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from collection.accounts.models import Player
from collection.core.json import Json
from matches.models import Ending, Format, Mode, Opponent, Seat, Status
from matches.models.stakes import why_unpaid, why_unrated
from matches.state import MatchState
from matches.visibility import show_match

BOTS = {
    "easy": pgettext_lazy("bot", "easy bot"),
    "normal": pgettext_lazy("bot", "normal bot"),
    "hard": pgettext_lazy("bot", "hard bot"),
}


def are_playing(staff: Player, player: Player) -> bool:
    """Whether the two are in a match together. Seeing the player's collection could then give away a chosen hand."""
    seats = Seat.objects.filter(player=staff, match__status=Status.PLAYING, match__seats__player=player)
    return staff != player and seats.exists()


def describe_match(state: MatchState, seat: int) -> dict[str, Any]:
    """`seat` only decides which side is listed first. It reveals no hidden card."""
    match = show_match(state, viewer=None)
    # A banned player's name is hidden from onlookers, but not from staff.
    names = {str(each.player_id): each.player.username for each in state.seats if each.player}
    seats = [{**each, "name": _name(each, names)} for each in match["seats"]]
    return {
        **match,
        "seat": seat,
        "seats": [seats[seat], seats[1 - seat]],
        "rival": seats[1 - seat],
        "score": [match["score"][seat], match["score"][1 - seat]],
        "terms": [Opponent(match["opponent"]).label, Format(match["format"]).label, Mode(match["mode"]).label],
        "outcome": _outcome(match, seat),
        **_stakes(state, seat),
        "moves": [
            {"by": seats[move["seat"]]["name"], "card": state.catalog.shown[move["card"]], "sector": move["sector"]}
            for move in match["moves"]
        ],
    }


def _stakes(state: MatchState, seat: int) -> dict[str, Any]:
    """Why a duel from the queue brought this seat no rating or no coins."""
    if state.match.opponent != Opponent.QUEUE or state.match.status != Status.FINISHED:
        return {}
    own = state.seats[seat]
    return {"unrated": why_unrated(state.match, state.seats, own), "unpaid": why_unpaid(state.match, own)}


def _name(seat: Json, names: dict[str, str]) -> str:
    if seat["player"]:
        return names[seat["player"]["id"]]
    return str(BOTS.get(seat["bot"], seat["bot"])) if seat["bot"] else _("nobody")


def _outcome(match: Json, seat: int) -> str:
    if (result := match["result"]) is None:
        return str(Status(match["status"]).label)
    verdicts = {
        seat: pgettext("outcome", "won"),
        1 - seat: pgettext("outcome", "lost"),
        None: pgettext("outcome", "draw"),
    }
    return f"{verdicts[result['winner']]} ({Ending(result['reason']).label})"
