from datetime import timedelta

from django.utils import timezone

from collection.events.hub import SCOPE_KEY, Listener, hub
from matches.api import streams
from matches.api.streams import keep_tickets_alive
from matches.models import Seat, Ticket
from matches.tasks import sweep_queue
from tests.support.client import Browser
from tests.support.factories import InviteFactory, QueuedMatchFactory, QueueDuelFactory
from tests.support.playing import resign, view


def test_an_open_stream_holds_its_players_ticket_up_to_the_moment_that_it_closes(ivan, maria):
    QueuedMatchFactory(host=ivan.player)
    QueuedMatchFactory(host=maria.player, mode="extended")
    listener = Listener(str(ivan.player.pk), "digest")

    def tickets_left_after_a_long_wait():
        Ticket.objects.update(seen_at=timezone.now() - timedelta(seconds=31))
        keep_tickets_alive()
        sweep_queue()
        return [ticket.player for ticket in Ticket.objects.all()]

    hub.admit(listener)
    assert tickets_left_after_a_long_wait() == [ivan.player]
    hub.dismiss(listener)
    assert tickets_left_after_a_long_wait() == [ivan.player]
    assert tickets_left_after_a_long_wait() == []


def test_a_stream_can_be_opened_without_holding_a_ticket(ivan, maria):
    admitted = []
    for client, query in [(ivan, "?keep_ticket=false"), (maria, "")]:
        headers = {"Authorization": f"Bearer {client.token}"}
        Browser().get(f"/api/v1/events{query}", headers=headers, **{"asgi.scope": {SCOPE_KEY: admitted}})
    hub.pop_connected_players()

    while_open = hub.pop_connected_players()
    for listener in admitted:
        hub.dismiss(listener)

    assert len(admitted) == 2
    assert while_open == hub.pop_connected_players() == {str(maria.player.pk)}


def test_a_rematch_offered_long_after_the_end_is_told_though_its_event_was_lost(ivan, maria, monkeypatch):
    finished = QueueDuelFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player)
    Seat.objects.update(ended_at=timezone.now() - timedelta(hours=1))
    player = ivan.player.pk
    monkeypatch.setattr(streams, "OPENING_ENDED", 0)

    before = streams.current_versions([player])
    maria.post(f"/matches/{finished.pk}/rematch")

    offered = {str(finished.pk): view(ivan, finished)["version"]}
    assert (before, streams.current_versions([player])[player]) == ({}, offered)
    assert streams.opening_versions(player) == offered


def test_only_each_players_newest_matches_are_checked_for_lost_events(ivan, maria, monkeypatch):
    hers = InviteFactory(host=maria.player)
    his = InviteFactory.create_batch(4, host=ivan.player)
    resign(ivan, his[3])
    monkeypatch.setattr(streams, "MAX_FOLLOWED_MATCHES", 2)

    assert streams.current_versions([ivan.player.pk, maria.player.pk]) == {
        ivan.player.pk: {str(his[2].pk): 1, str(his[3].pk): 2},
        maria.player.pk: {str(hers.pk): 1},
    }
