import io

import pytest
from django.core.management import CommandError, call_command

from collection.accounts.models import Player
from tests.support.database import everything_stored
from tests.support.factories import MatchFactory, PlayerFactory
from tests.support.playing import view


@pytest.fixture
def erase(committing):
    def run(name):
        printed = io.StringIO()
        call_command("player", "erase", str(name), stdout=printed)
        return printed.getvalue()

    return run


def test_erasing_by_name_resigns_the_players_matches_and_ends_the_tokens(erase, ivan, maria):
    match = MatchFactory(host=ivan.player, guest=maria.player)

    assert erase("ИВАН") == f"Erased Иван ({ivan.player.pk}).\n"

    seen = view(maria, match)
    assert seen["result"] == {"winner": 1, "reason": "resignation"}
    assert seen["seats"][0]["player"]["username"].startswith("erased-")
    assert ivan.get("/me").status >= 400


def test_an_id_wins_over_a_name_that_looks_like_it_and_erasing_twice_is_harmless(erase, ivan):
    PlayerFactory(username=str(ivan.player.pk))

    erase(ivan.player.pk)

    assert "erased already" in erase(ivan.player.pk)
    assert list(Player.objects.exclude(erased_at=None)) == [ivan.player]


@pytest.mark.parametrize(
    ("name", "words"),
    [("nobody", "No player has"), ("", "No player has"), ("\udcff", "No player has"), ("clerk", "staff")],
)
def test_an_unknown_player_and_staff_are_refused(erase, name, words):
    PlayerFactory(username="clerk", staff=True)
    before = everything_stored()

    with pytest.raises(CommandError, match=words):
        erase(name)

    assert everything_stored() == before
