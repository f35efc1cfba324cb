"""Playing matches through the API."""

from uuid import UUID

from matches.actions.queue import pair_tickets
from tests.support.client import id_of


def start_match(host, guest, guest_brings=(), **terms):
    """The match as the guest sees it on joining."""
    invite = host.post("/matches", {"opponent": "invite", **terms}).ok
    return guest.post("/matches/join", {"invite_code": invite["invite_code"], **dict(guest_brings)}).ok


def view(client, match):
    return client.get(f"/matches/{id_of(match)}").ok


def first_legal_move(seen):
    """`seen` is the match as the API showed it to the player who is to move."""
    card = seen["seats"][seen["you"]]["hand"][0]["code"]
    return {"card": card, "sector": seen["board"].index(None), "ply": seen["ply"]}


def move(seated, match):
    """Make the next move. `seated` holds the clients by seat. Return the match as the mover then sees it."""
    mover = seated[match["turn"]]
    return mover.post(f"/matches/{match['id']}/moves", first_legal_move(view(mover, match))).ok


def play_out(seated, match):
    while match["status"] == "playing":
        match = move(seated, match)
    return match


def enter_queue(client, **terms):
    return client.post("/matches", {"opponent": "queue", **terms}).ok


def pair(older, younger):
    """A queue duel between two players, with nobody else waiting. On a real site they must be paired at once."""
    ticket = enter_queue(older)
    match = enter_queue(younger)
    if match["status"] == "waiting":  # as the sweep would after a wait
        pair_tickets(UUID(ticket["id"]), UUID(match["id"]))
        match = view(younger, ticket)
    assert (match["id"], match["status"]) == (ticket["id"], "playing")
    return match


def resign(client, match):
    return client.post(f"/matches/{id_of(match)}/resign").ok
