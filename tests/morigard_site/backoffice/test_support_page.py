import html
import json
import re

import pytest

from boosters.models import Booster
from collection.catalog.releases import live_catalog
from collection.draws.models import Secret
from collection.wallet.actions import post_entry
from collection.wallet.models import Reason
from matches.models import Match
from tests.support.backoffice import Staff, page_of
from tests.support.client import Client
from tests.support.factories import (
    BoosterFactory,
    BotMatchFactory,
    HandFactory,
    InviteFactory,
    MatchFactory,
    QueueDuelFactory,
)
from tests.support.playing import view
from tests.support.sets import release_set


def section(page, name):
    return html.unescape(re.search(rf'<section id="{name}".*?</section>', page, re.DOTALL)[0])


def test_the_page_shows_the_collection_and_each_booster_with_its_proof(ivan):
    opened = BoosterFactory(player=ivan.player, opened=True, nonce="my-nonce")
    booster = ivan.get(f"/boosters/{opened.pk}").ok
    BoosterFactory(player=ivan.player)

    page = Staff("Support").read(page_of(ivan.player))

    for card in booster["cards"]:
        assert card["name"] in section(page, "collection")
        assert card["name"] in section(page, "boosters")
    for part in booster["proof"]["contributions"][0].values():
        assert part in section(page, "boosters")
    assert "still sealed" in section(page, "boosters")
    assert section(page, "ledger").count(">-100<") == 2


def test_the_page_shows_each_expansion_and_pages_through_its_boosters(owner, ivan):
    release_set("winter", size=120, price=1)
    first = BoosterFactory(player=ivan.player, set="winter", opened=True)
    BoosterFactory.create_batch(21, player=ivan.player, set="winter")

    page = owner.read(page_of(ivan.player))
    older = owner.read(page_of(ivan.player) + re.search(r'href="(\?boosters=\d+)', page)[1])

    assert re.search(r"Set winter</b>\s*<span[^>]*>5 / 120", section(page, "collection"))
    assert live_catalog().cards[first.cards[0]].name_en in section(page, "collection")
    numbers = [re.findall(r"Set winter ·\s*<b>Booster (\d+)", section(each, "boosters")) for each in (page, older)]
    assert numbers == [[str(number) for number in range(22, 2, -1)], ["2", "1"]]


def test_downloaded_proofs_verify(owner, ivan, maria, empty_site):
    BoosterFactory(player=ivan.player, opened=True)
    MatchFactory(host=ivan.player, guest=maria.player, finished=True)

    links = re.findall(r'href="([^"]+\.json)"', owner.read(page_of(ivan.player)))

    assert len(links) == 2
    for link in links:
        (empty_site.folder / "proof.json").write_text(owner.read(link), encoding="utf-8")
        empty_site.succeed("verify", "proof.json")


def test_a_match_is_told_from_the_side_of_the_page_s_player(owner, ivan, maria):
    MatchFactory(host=ivan.player, guest=maria.player, resigned_by=maria.player)

    assert "Won (resignation)" in section(owner.read(page_of(ivan.player)), "matches")
    assert "Lost (resignation)" in section(owner.read(page_of(maria.player)), "matches")


def test_a_full_board_numbers_the_sectors_that_the_moves_name(owner, ivan, maria):
    match = MatchFactory(host=ivan.player, guest=maria.player, finished=True)

    shown = section(owner.read(page_of(ivan.player)), "matches")

    sectors = dict(re.findall(r'"sector-number">(\d)<(.*?)(?=<span class="sector-number"|<ol)', shown, re.DOTALL))
    assert list(sectors) == list("012345678")
    for move in view(ivan, match)["moves"]:
        name = live_catalog().cards[move["card"]].name("en")
        assert f"{name} on sector {move['sector']}" in shown
        assert name in sectors[str(move["sector"])]


def test_a_bot_is_named_and_keeps_its_hand_hidden_and_a_rated_match_is_marked(owner, ivan, maria):
    QueueDuelFactory(host=ivan.player, guest=maria.player, resigned_by=maria.player)
    BotMatchFactory(host=ivan.player, level="hard")

    with_bot, rated = section(owner.read(page_of(ivan.player)), "matches").split("<details>")[1:]

    assert "opponent: hard bot" in with_bot
    assert with_bot.count("The hand is hidden.") == 2
    assert ("rated match" in with_bot, "rated match" in rated) == (False, True)


def test_a_superuser_sees_no_live_secret_no_hidden_hand_and_no_invite_code(owner, ivan, maria):
    invite = InviteFactory(host=ivan.player)
    sealed = BoosterFactory(player=ivan.player)
    match = MatchFactory(host=ivan.player, guest=maria.player, plies=1)
    hands = [view(client, match)["seats"][seat]["hand"] for seat, client in enumerate([ivan, maria])]
    played = view(ivan, match)["moves"][0]["card"]

    page = page_of(ivan.player)
    downloads = [f"{page}matches/{each.pk}.json" for each in (match, invite)]
    seen = "".join(map(owner.read, [page, page_of(maria.player), f"{page}boosters/{sealed.pk}.json", *downloads]))

    assert f"({played})" in seen
    for code in {card["code"] for hand in hands for card in hand} - {played}:
        assert f"({code})" not in seen
        assert json.dumps(code) not in seen
    assert invite.invite_code not in seen
    assert [secret for secret in Secret.objects.all() if secret.value in seen] == []


def test_staff_do_not_see_the_cards_of_a_player_whom_they_are_playing(owner, ivan):
    hand = HandFactory(player=ivan.player)
    rival = Client(owner.player)
    match = MatchFactory(host=owner.player, guest=ivan.player, guest_hand=hand, mode="extended")
    page = page_of(ivan.player)

    assert not any(f"({code})" in owner.read(page) for code in hand.cards)
    assert owner.get(f"{page}boosters/{Booster.objects.get().pk}.json").status_code == 403

    rival.post(f"/matches/{match.pk}/resign")
    assert f"({hand.cards[0]})" in section(owner.read(page), "collection")


def test_long_histories_are_paged_with_nothing_lost_or_repeated(owner, ivan):
    for number in range(44):
        post_entry(ivan.player, 1, Reason.SUPPORT, number, note=f"note-{number}")
    InviteFactory.create_batch(21, host=ivan.player, cancelled=True)

    def walk(name):
        query = ""
        while query is not None:
            shown = section(owner.read(page_of(ivan.player) + query), name)
            yield shown
            query = (re.search(r'href="([^"#]+)#\w+" rel="next"', shown) or [None, None])[1]

    ledger, matches = list(walk("ledger")), list(walk("matches"))
    assert (len(ledger), len(matches)) == (3, 2)
    assert re.findall(r"note-(\d+)", "".join(ledger)) == [str(number) for number in reversed(range(44))]
    assert all("".join(matches).count(str(match.pk)) == 1 for match in Match.objects.all())


@pytest.mark.parametrize("cursor", ["", "x", "-1", "9" * 5000, "²"])
def test_a_mangled_cursor_starts_at_the_newest(owner, ivan, cursor):
    assert "welcome coins" in section(owner.read(page_of(ivan.player), ledger=cursor), "ledger")
