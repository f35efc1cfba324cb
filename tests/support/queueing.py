"""Tickets that have waited, and hands of a known strength."""

from datetime import timedelta

from django.db.models import F

from matches.models import Ticket
from tests.support.client import Client
from tests.support.factories import BoosterFactory, HandFactory, PlayerFactory


def wait(seconds):
    Ticket.objects.update(created_at=F("created_at") - timedelta(seconds=seconds))


def collector():
    """Owns all 96 cards."""
    client = Client(PlayerFactory(coins=1200))
    BoosterFactory.create_batch(12, player=client.player, opened=True)
    return client


def hand_of(client, divine, others):
    cards = sorted(client.get("/cards").ok["results"], key=lambda card: card["tier"] != "divine")
    codes = [card["code"] for card in cards[:divine] + [card for card in cards if card["tier"] == others][: 5 - divine]]
    return str(HandFactory(player=client.player, cards=codes).pk)
