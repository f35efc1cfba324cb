from django import test

from collection.accounts.models import Player
from tests.support.database import at_once
from tests.support.factories import PlayerFactory


def test_editing_a_profile_while_its_player_buys_does_not_restore_spent_coins(committing, ivan):
    browser = test.Client()
    browser.force_login(PlayerFactory(superuser=True))
    page = f"/admin/accounts/player/{ivan.player.pk}/change/"
    assert browser.get(page).status_code == 200

    answers = at_once(
        lambda: browser.post(page, {"email": "ivan@example.com"}).status_code,
        *[lambda: ivan.post("/boosters").status] * 3,
    )

    assert answers == [302, 201, 201, 201]
    assert Player.objects.get(pk=ivan.player.pk).email == "ivan@example.com"
    assert ivan.balance == 0
