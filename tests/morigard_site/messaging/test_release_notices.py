import pytest
from django.core.management import CommandError, call_command

from collection.catalog.actions import publish_draft, roll_back
from collection.catalog.releases import live_catalog
from collection.inbox.models import Message
from morigard_site.management.commands import catalog
from morigard_site.messaging.tasks import sweep_messages
from tests.support.backoffice import Staff
from tests.support.curating import DRAFT, edit, fields_of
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


def test_the_command_sends_its_note_to_everyone_only_if_it_publishes(ivan, monkeypatch):
    monkeypatch.setattr(catalog, "prepare_site", lambda: None)
    call_command("catalog", "publish", "--player-note", "Nothing to publish")
    edit("fairy", lore_en="New lore.")
    with pytest.raises(CommandError, match="2000"):
        call_command("catalog", "publish", "--player-note", "x" * 2001)

    call_command("catalog", "publish", "--note", "For staff", "--player-note", "New lore!", "--player-note-ru", "Ура!")

    assert [message["body"] for message in ivan.everything("/inbox")] == ["New lore!"]
    assert ivan.get("/inbox", accept_language="ru").ok["results"][0]["body"] == "Ура!"


def test_a_curators_note_survives_a_refusal_and_is_sent_once(ivan):
    curator, note = Staff("Curator"), {"player_note_ru": "Фея стала\r\nсильнее"}
    edit("fairy", lore_en="First.")
    stale = fields_of(curator.get(f"{DRAFT}review/")) | note
    edit("fairy", lore_en="Second.")

    refused = curator.post(f"{DRAFT}publish/", stale, follow=True)
    assert ("Фея стала\nсильнее</textarea>" in refused.text, ivan.everything("/inbox")) == (True, [])
    form = fields_of(curator.get(f"{DRAFT}review/")) | note
    curator.post(f"{DRAFT}publish/", form)
    curator.post(f"{DRAFT}publish/", form)

    assert [message["body"] for message in ivan.everything("/inbox")] == ["Фея стала\nсильнее"]
    assert Message.objects.get().author == curator.player
