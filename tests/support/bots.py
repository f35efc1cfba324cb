from matches.tasks import sweep_hard_bots, sweep_quick_bots
from tests.support.playing import first_legal_move, view


def sweep_bots():
    sweep_quick_bots()
    sweep_hard_bots()


def challenge(client, level="normal", **terms):
    return client.post("/matches", {"opponent": "bot", "level": level, **terms}).ok


def play_against_bot(client, match, choose=first_legal_move):
    """In this process, with the sweep standing in for the job."""
    while (match := view(client, match))["status"] == "playing":
        if match["turn"] == 0:
            client.post(f"/matches/{match['id']}/moves", choose(match)).ok  # noqa: B018
        else:
            sweep_bots()
    return match


def bots_turn(client, **terms):
    """A new match in which the bot is to move."""
    match = challenge(client, **terms)
    if match["turn"] == 0:
        match = client.post(f"/matches/{match['id']}/moves", first_legal_move(match)).ok
    return match
