import pytest
from django.contrib.auth.hashers import make_password

from collection.accounts.bans import ban
from collection.accounts.models import Player
from collection.signup.actions import create_guest, upgrade_guest
from tests.support.factories import PASSWORD, PlayerFactory


def test_a_stale_copy_saves_its_own_change_and_undoes_no_other(game):
    created = create_guest().player
    loaded = Player.objects.get(pk=created.pk)
    upgrade_guest(created, "Иван", PASSWORD)
    ban(created, "spam", staff=PlayerFactory())

    created.save()
    loaded.email = "ivan@example.com"
    loaded.save()

    player = Player.objects.get(pk=created.pk)
    assert (player.username, player.is_guest, player.is_active) == ("Иван", False, False)
    assert player.email == "ivan@example.com"
    assert player.check_password(PASSWORD)


def test_a_refreshed_copy_can_put_an_earlier_value_back(game):
    player = PlayerFactory(email="old@example.com")
    Player.objects.filter(pk=player.pk).update(email="new@example.com")

    player.refresh_from_db()
    player.email = "old@example.com"
    player.save()

    assert Player.objects.get(pk=player.pk).email == "old@example.com"


def test_a_change_left_out_of_one_save_goes_with_the_next(game):
    player = PlayerFactory()
    player.email, player.is_staff = "ivan@example.com", True

    player.save(update_fields=["email"])
    player.save()

    assert Player.objects.get(pk=player.pk).is_staff


@pytest.mark.parametrize("replaced", [False, True])
def test_a_stronger_hash_is_kept_but_does_not_bring_back_a_replaced_password(game, settings, replaced):
    stale = PlayerFactory()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher", *settings.PASSWORD_HASHERS]
    if replaced:
        Player.objects.update(password=make_password("a newer one"))

    assert stale.check_password(PASSWORD)

    stored = Player.objects.get(pk=stale.pk)
    assert stored.password.startswith("argon2")
    assert stored.check_password(PASSWORD) is not replaced
