import pytest
from django.core.exceptions import ValidationError

from collection.accounts.models import Player
from collection.core.staff_log.models import StaffAction
from collection.usernames.actions import StaffName, rename_player
from collection.usernames.availability import NameTaken
from collection.usernames.models import FormerName
from collection.usernames.tasks import forget_former_names
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.database import at_once
from tests.support.factories import PASSWORD, PlayerFactory


def rename(client, name, **headers):
    return client.post("/me/username", {"username": name}, **headers)


def log_in(name):
    return Client().post("/auth/login", {"username": name, "password": PASSWORD})


def register(name):
    return Client().post("/auth/register", {"username": name, "password": PASSWORD})


def test_the_old_name_is_held_and_signs_in_for_thirty_days(ivan, maria, monkeypatch):
    clock = Clock(monkeypatch)
    renamed = rename(ivan, " Ваня ").ok

    clock.jump(days=29, hours=23)
    assert ivan.get("/me").ok["username"] == renamed["username"] == "Ваня"
    assert ivan.get("/me/username").ok == renamed
    assert log_in("иван").ok["player"]["username"] == log_in("ваня").ok["player"]["username"] == "Ваня"
    assert register("Иван").code == register("Ив\u0061н").code == rename(maria, "ИВАН").code == "name_taken"
    too_soon = rename(ivan, "Иоанн")
    assert (too_soon.code, too_soon.body["next_change_at"]) == ("renamed_recently", renamed["next_change_at"])

    clock.jump(hours=2)
    assert log_in("Иван").code == "bad_credentials"
    assert ivan.get("/me/username").ok["next_change_at"] is None
    assert rename(ivan, "Иоанн").status == 200
    assert register("Иван").status == 201


def test_a_name_that_is_no_longer_held_is_forgotten(ivan, maria):
    rename(ivan, "Ваня")
    rename(maria, "Маша")
    FormerName.objects.filter(player=ivan.player).update(held_until=ivan.player.joined_at)

    forget_former_names()

    assert [former.username for former in FormerName.objects.all()] == ["maria"]


@pytest.mark.parametrize("headers", [{}, {"idempotency_key": "k"}], ids=str)
def test_a_retry_gets_the_same_answer(ivan, headers):
    assert rename(ivan, "Ваня", **headers).ok == rename(ivan, "Ваня", **headers).ok
    assert FormerName.objects.count() == 1


def test_a_refused_or_unchanged_name_costs_nothing_and_ones_own_may_be_respelled(ivan, maria):
    assert rename(ivan, "MARIA").code == "name_taken"
    assert rename(ivan, "two words").code == "invalid"
    assert rename(ivan, "Иван").ok["next_change_at"] is None
    assert rename(ivan, "ИВАН").ok["username"] == "ИВАН"


def test_guests_and_staff_cannot_rename_themselves(game):
    assert rename(Client(PlayerFactory(guest=True)), "Гостья").code == "registration_required"
    assert rename(Client(PlayerFactory(staff=True)), "Начальник").code == "staff_account"


def test_of_two_changes_at_once_one_is_made(committing, ivan):
    codes = at_once(lambda: rename(ivan, "Ваня").code, lambda: rename(ivan, "Иоанн").code)

    assert set(codes) == {200, "renamed_recently"}


def test_a_name_cannot_be_snatched_while_it_is_given_up(committing, ivan, maria):
    codes = at_once(
        lambda: rename(ivan, "Ваня").code, lambda: rename(maria, "Иван").code, lambda: register("Иван").code
    )

    assert codes == [200, "name_taken", "name_taken"]


def test_staff_rename_at_any_time_and_the_name_cannot_be_taken_back(ivan, maria):
    clerk = PlayerFactory(staff=True)
    rename(maria, "Маша")

    rename_player(ivan.player, "Игрок", staff=clerk, reason="Rude")
    rename_player(maria.player, "Мария", staff=None)

    assert log_in("Иван").ok["player"]["username"] == "Игрок"
    assert rename(ivan, "иван").code == "name_taken"
    assert rename(ivan, "Ваня").status == 200
    assert StaffAction.objects.get(player=ivan.player).staff == clerk
    assert Player.objects.get(pk=maria.player.pk).username == "Мария"


def test_staff_are_held_to_the_rules_of_names(ivan, maria):
    for name, error in [("m\u0430ria", NameTaken), ("Admin", NameTaken), ("two words", ValidationError)]:
        with pytest.raises(error):
            rename_player(ivan.player, name, staff=None)
    with pytest.raises(StaffName):
        rename_player(PlayerFactory(superuser=True), "Никто", staff=PlayerFactory(staff=True))


def test_erasure_frees_a_held_name(ivan):
    rename(ivan, "Ваня")

    ivan.delete("/me", {"password": PASSWORD})

    assert register("Иван").status == 201
