"""Fills a site whose players have completed every expansion, which is the worst case for the base set's routes."""

from morigard_site.runtime.preparation import prepare_site
from tests.support.sets import release_set

from .clones import Original
from .population import ask, copy_players, live_a_history


def populate(players: int, expansions: int, size: int) -> Original:
    prepare_site()
    original = live_a_history()
    for number in range(expansions):
        code = f"expansion{number}"
        release_set(code, size, price=1)
        for token in original["tokens"]:
            for _ in range(ask(token, f"/shop?set={code}")["booster"]["left"]):
                ask(token, f"/boosters/{ask(token, '/boosters', {'set': code})['id']}/open", {})
    copy_players(original, players)
    return original
