"""Playing matches through the API."""


def start_match(host, guest, guest_brings=(), **terms):
    """The match as the guest sees it on joining."""
    invite = host.post("/matches", {"opponent": "invite", **terms}).ok
    return guest.post("/matches/join", {"invite_code": invite["invite_code"], **dict(guest_brings)}).ok


def view(client, match):
    return client.get(f"/matches/{match['id']}").ok


def first_legal_move(seen):
    """For the player who sees the match so."""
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
