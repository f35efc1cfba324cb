from datetime import timedelta

from django.utils import timezone

from collection.catalog.models import CardSet
from tests.support.factories import BoosterFactory
from tests.support.sets import release_set


def packs(client, code):
    return [pack["code"] for pack in client.get(f"/shop?set={code}").ok["coin_packs"]]


def test_a_player_who_has_the_base_set_is_offered_packs_for_an_expansion(stripe, rich):
    BoosterFactory.create_batch(12, player=rich.player)
    release_set("winter", price=2000)

    offered = packs(rich, "winter")

    assert offered
    assert packs(rich, "base") == []
    assert rich.post("/payments", {"pack": offered[0]}).status == 201


def test_no_pack_is_sold_while_no_set_on_sale_needs_coins(stripe, ivan):
    (pack, *_) = packs(ivan, "base")
    release_set("cheap", price=150)
    release_set("later", price=2000)

    CardSet.objects.exclude(pk="cheap").update(on_sale_from=timezone.now() + timedelta(days=1))

    assert packs(ivan, "base") == packs(ivan, "cheap") == packs(ivan, "later") == []
    assert ivan.post("/payments", {"pack": pack}).code == "invalid"
