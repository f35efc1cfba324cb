from datetime import timedelta
from threading import Thread

import pytest
from django.contrib.auth.models import Permission

from collection.accounts.bans import ban, unban
from collection.accounts.models import Ban, Player
from morigard_site.backoffice.support import moderating, views
from tests.support.backoffice import Staff, page_of, question_on, say_yes
from tests.support.client import Client
from tests.support.database import at_once
from tests.support.factories import MatchFactory, PlayerFactory


@pytest.fixture
def support(game):
    return Staff("Support", username="olga")


def send(staff, player, action, **fields):
    values = {f"{action}-{name}": value for name, value in fields.items()}
    return staff.post(page_of(player), {"action": action, **values}, follow=True)


def test_a_timed_ban_asks_before_it_ends_matches_and_staff_still_see_the_name(support, ivan, maria):
    MatchFactory(host=ivan.player, guest=maria.player)

    asked = send(support, ivan.player, "ban", reason="Spam", days=7)

    assert question_on(asked)[:2] == [
        "End this player's matches?",
        "Running matches that the player loses by resignation: 1.",
    ]
    assert ivan.get("/me").status == 200
    assert "The ban ends on" in say_yes(asked).text
    made = Ban.objects.get()
    assert made.ends_at - made.player.banned_at == timedelta(days=7)
    assert "Until" in support.read(page_of(ivan.player) + "history/")
    assert "Иван" in support.read(page_of(maria.player))


@pytest.mark.parametrize("days", [0, -1, 3651, "soon"])
def test_a_bad_term_bans_nobody(support, ivan, days):
    assert "errorlist" in send(support, ivan.player, "ban", reason="Spam", days=days).text
    assert ivan.get("/me").status == 200


def test_a_guest_is_banned_for_a_time_unasked_and_for_good_only_after_the_warning(support):
    guest = PlayerFactory(guest=True)

    assert question_on(send(support, guest, "ban", reason="Spam", days=1)) is None
    asked = send(support, guest, "change_ban")

    assert question_on(asked)[0] == "Ban this guest for good?"
    assert "The ban is for good." in say_yes(asked).text


def test_a_ban_can_be_shortened_but_a_change_never_bans_anew(support, ivan, maria):
    ban(ivan.player, "Spam", staff=support.player)

    send(support, ivan.player, "change_ban", days=2)

    problem = ivan.get("/me").body
    assert (problem["reason"], bool(problem["ends_at"])) == ("Spam", True)
    assert "for good →" in support.read(page_of(ivan.player) + "history/")
    assert "has ended meanwhile" in send(support, maria.player, "change_ban", days=2).text
    assert maria.get("/me").status == 200


def test_a_ban_that_begins_or_ends_while_the_form_is_checked_is_left_so(support, ivan, monkeypatch):
    # A colleague acts after the view has read the player, at the moment when it looks for questions to ask.
    colleague = [lambda: ban(ivan.player, "First", staff=None, days=1), lambda: unban(ivan.player, staff=None)]
    monkeypatch.setattr(views, "unanswered", lambda *questions: colleague.pop(0)() and None)

    send(support, ivan.player, "ban", reason="Second")
    assert ivan.get("/me").body["reason"] == "First"

    assert "The ban has ended meanwhile" in send(support, ivan.player, "change_ban", days=2).text


def test_a_ban_that_a_colleague_has_just_lifted_is_not_put_back_by_changing_it(committing, support, ivan, monkeypatch):
    ban(ivan.player, "Spam", staff=None, days=1)
    monkeypatch.setattr(views, "unanswered", lambda *questions: None)
    real_ban, lifting = moderating.ban_player, []

    # The colleague acts between the form's last look and its change, and must wait for the form's transaction.
    def ban_after_a_colleague(*args, **kwargs):
        lifting.append(Thread(target=at_once, args=[lambda: unban(ivan.player, staff=None)]))
        lifting[0].start()
        lifting[0].join(timeout=0.5)
        return real_ban(*args, **kwargs)

    monkeypatch.setattr(moderating, "ban_player", ban_after_a_colleague)
    send(support, ivan.player, "change_ban", days=2)
    lifting[0].join()

    assert not Ban.objects.exists()


def test_a_rename_asks_then_tells_the_player_once_and_is_logged(support, ivan):
    asked = send(support, ivan.player, "rename", name="", reason="100% rude")
    name = f"player-{ivan.player.pk.hex[:8]}"

    assert question_on(asked)[1] == f"Иван becomes {name} everywhere, also in past matches."
    assert ivan.get("/me").ok["username"] == "Иван"
    say_yes(asked)
    assert "done already" in say_yes(asked).text

    assert ivan.get("/me").ok["username"] == name
    (message,) = ivan.get("/inbox", accept_language="ru").ok["results"]
    assert f"Теперь вас зовут {name}." in message["body"]
    assert "«100% rude»" in message["body"]
    assert "Renamed" in support.read(page_of(ivan.player) + "history/")


@pytest.mark.parametrize(
    ("name", "error"), [("MARIA", "is taken"), ("a b", "letters and digits"), ("admin", "reserved")]
)
def test_a_bad_name_says_why(support, ivan, maria, name, error):
    assert error in send(support, ivan.player, "rename", name=name).text
    assert Player.objects.get(pk=ivan.player.pk).username == "Иван"


def test_renaming_is_a_right_of_its_own_and_only_a_superuser_renames_staff(support, ivan):
    curator = Staff("Curator", username="anna")
    curator.player.user_permissions.add(*Permission.objects.filter(codename__in=["view_player", "ban_player"]))

    assert send(curator, ivan.player, "rename", name="Пётр").status_code == 403
    assert 'id="rename"' not in support.read(page_of(curator.player))
    assert "Only a superuser can rename" in say_yes(send(support, curator.player, "rename", name="Пётр")).text
    assert Client(curator.player).get("/me").ok["username"] == "anna"
