import io
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from collection.accounts.models import Player
from collection.core.staff_log.models import StaffAction
from collection.inbox.models import Message
from tests.support.database import everything_stored
from tests.support.factories import MatchFactory, PlayerFactory
from tests.support.playing import view


def run(*arguments):
    printed = io.StringIO()
    call_command("player", *map(str, arguments), stdout=printed)
    return printed.getvalue()


@pytest.fixture
def erase(committing):
    return partial(run, "erase")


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


def test_ban_unban_and_rename_do_as_the_support_page_does(committing, ivan, maria):
    match, who = MatchFactory(host=ivan.player, guest=maria.player), f"Иван ({ivan.player.pk})"

    assert run("ban", "иван", "--reason", "Spam", "--days", 3).startswith(f"Banned {who} until 20")
    assert (view(maria, match)["status"], ivan.get("/me").body["reason"]) == ("finished", "Spam")
    assert "Nothing changed" in run("ban", "иван", "--reason", "Spam", "--days", 1)
    assert run("ban", ivan.player.pk, "--reason", "More spam") == f"Banned {who} for good.\n"
    assert [run("unban", "Иван") for _twice in range(2)] == [f"Unbanned {who}.\n", f"{who} is not banned.\n"]
    assert run("rename", "Иван", "Пётр") == f"Renamed {who} to Пётр.\n"
    assert "has that name already" in run("rename", "Пётр", "Пётр")

    assert Message.objects.filter(player=ivan.player).count() == 1
    logged = StaffAction.objects.filter(player=ivan.player, staff=None).order_by("pk")
    assert list(map(str, logged)) == ["Ban imposed", "Ban changed", "Ban lifted", "Renamed"]


def test_a_guest_is_not_renamed(game):
    guest = PlayerFactory(is_guest=True)

    with pytest.raises(CommandError, match="A guest cannot be renamed"):
        run("rename", guest.pk, "Пётр")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ban", "maria"], "--reason"),
        (["ban", "maria", "--reason", " "], "needs a reason"),
        (["ban", "maria", "--reason", "x" * 201], "at most 200"),
        (["ban", "maria", "--reason", "\udcff"], "UTF-8"),
        (["ban", "maria", "--reason", "Spam", "--days", "0"], "from 1 to 3650"),
        (["rename", "maria", "ИВАН"], "is taken"),
        (["rename", "maria", "a b"], "letters and digits"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(ivan, maria, arguments, words):
    before = everything_stored()

    with pytest.raises(CommandError, match=words):
        run(*arguments)

    assert everything_stored() == before
