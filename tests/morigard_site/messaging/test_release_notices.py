from collection.catalog.actions import publish_draft, roll_back
from collection.catalog.releases import live_catalog
from collection.inbox.models import Message
from morigard_site.messaging.tasks import sweep_messages
from tests.support.curating import edit
from tests.support.factories import HandFactory


def test_a_changed_card_is_shown_before_and_after_to_those_with_it_in_a_saved_hand(ivan, maria):
    hand = HandFactory(player=ivan.player)
    HandFactory(player=ivan.player, cards=hand.cards)
    held, retold = hand.cards[:2]
    old = live_catalog().cards[held]
    edit(held, name_en="Renamed")
    edit(retold, lore_en="Only the lore.")
    edit("fairy", name_en="In nobody's hand")

    publish_draft()
    sweep_messages()
    roll_back()
    sweep_messages()

    back, forth = ivan.everything("/inbox")
    names = [[(each["before"]["name"], each["after"]["name"]) for each in m["changed_cards"]] for m in (forth, back)]
    assert names == [[(old.name_en, "Renamed")], [("Renamed", old.name_en)]]
    assert f"{old.name_en} → Renamed" in forth["body"]
    assert maria.everything("/inbox") == []


def test_a_publish_with_no_note_and_no_change_to_a_face_tells_nobody(ivan):
    edit(HandFactory(player=ivan.player).cards[0], lore_en="Only the lore.")

    publish_draft("For staff")

    assert not Message.objects.exists()
