from datetime import timedelta

from django.utils import timezone

from matches.live.hub import Listener, hub
from matches.live.upkeep import hold_tickets
from matches.models import Ticket
from matches.tasks import sweep_queue
from tests.support.playing import enter_queue


def test_an_open_stream_holds_its_players_ticket_up_to_the_moment_that_it_closes(ivan, maria):
    enter_queue(ivan)
    enter_queue(maria, mode="extended")
    listener = Listener(str(ivan.player.pk), "digest")

    def tickets_left_after_a_long_wait():
        Ticket.objects.update(seen_at=timezone.now() - timedelta(seconds=31))
        hold_tickets()
        sweep_queue()
        return [ticket.player for ticket in Ticket.objects.all()]

    hub.admit(listener)
    assert tickets_left_after_a_long_wait() == [ivan.player]
    hub.dismiss(listener)
    assert tickets_left_after_a_long_wait() == [ivan.player]
    assert tickets_left_after_a_long_wait() == []
