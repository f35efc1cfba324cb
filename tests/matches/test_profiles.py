from urllib.parse import quote

from collection.accounts.models import Player
from matches.audit import audit_subtotals
from matches.ladder import totals
from matches.models import Award, Subtotal
from morigard_site.backoffice.bans import ban_player, unban_player
from tests.support.client import Client
from tests.support.factories import (
    PASSWORD,
    BoosterFactory,
    MatchFactory,
    PlayerFactory,
    QueueDuelFactory,
    SeasonFactory,
)
from tests.support.playing import resign
from tests.support.sets import release_set


def profile(name, **headers):
    return Client().get(f"/players/{quote(str(name))}", **headers)


def test_anyone_reads_the_record_and_the_badges_and_nothing_else(ivan, maria):
    QueueDuelFactory(host=ivan.player, guest=maria.player, finished=True)
    for code, opened in [("winter", 2), ("spring", 1)]:
        release_set(code, size=10, price=1)
        BoosterFactory.create_batch(opened, player=ivan.player, set=code, opened=True)
    season = SeasonFactory()
    Award.objects.create(season=season, player=ivan.player, mode="basic", place=2, points=1500, coins=0, boosters=0)

    shown = profile("иВАН").ok

    winter = next(each["name"] for each in ivan.get("/sets").ok["results"] if each["code"] == "winter")
    assert shown == {
        "id": str(ivan.player.pk),
        "username": "Иван",
        "record": ivan.get("/me/record").ok,
        "badges": {
            "sets": [{"set": "winter", "name": winter}],
            "seasons": [{"season": season.pk, "name": season.name, "mode": "basic", "place": 2}],
        },
    }
    assert shown["record"]["modes"]["basic"]["rank"]
    assert profile("maria").ok["badges"] == {"sets": [], "seasons": []}


def test_an_id_outlasts_a_change_of_name_and_the_old_name_leads_nowhere(ivan):
    ivan.post("/me/username", {"username": "ivan.petrov"})

    assert profile(ivan.player.pk).ok == profile("ivan.petrov").ok
    assert profile("Иван").code == "not_found"


def test_the_banned_the_erased_and_staff_who_never_played_look_like_nobody(ivan, maria):
    ban_player(ivan.player, "Rude", staff=None)
    maria.delete("/me", {"password": PASSWORD})
    Player.objects.create_superuser("boss")
    names = ["Иван", ivan.player.pk, maria.player.pk, Player.objects.get(pk=maria.player.pk).username, "boss"]

    assert [profile(name).body for name in [*names, "a\0b", "я" * 500]] == [profile("nobody").body] * 7
    unban_player(ivan.player, staff=None)
    assert profile("Иван").status == profile(PlayerFactory(guest=True).username).status == 200


def test_a_long_history_is_counted_once_and_a_running_match_when_it_ends(ivan, maria, monkeypatch):
    monkeypatch.setattr(totals, "MAX_UNCOUNTED", 1)
    two = {"host": ivan.player, "guest": maria.player}
    MatchFactory.create_batch(2, **two, resigned_by=maria.player)
    running = MatchFactory(**two)
    MatchFactory(**two, resigned_by=maria.player)

    assert [profile("Иван").ok["record"]["total"] for _ in range(2)] == [{"wins": 3, "draws": 0, "losses": 0}] * 2
    assert Subtotal.objects.get().wins == 2

    resign(ivan, running)
    assert [profile("Иван").ok["record"]["total"] for _ in range(2)] == [{"wins": 3, "draws": 0, "losses": 1}] * 2
    assert Subtotal.objects.get().last_seat == ivan.player.seats.latest("pk").pk
    assert ivan.get("/me/record").ok == profile("Иван").ok["record"]
    assert list(audit_subtotals()) == []
