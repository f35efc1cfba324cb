"""The part of `benchmarks.messages` that runs inside the site. It times the admin's own requests."""

import time
from collections.abc import Callable

from django.test import Client

from collection.accounts.models import Player
from collection.accounts.tokens import issue_token
from collection.inbox.models import Message
from morigard_site.messaging.tasks import sweep_messages

from .population import ask

COMPOSE = "/admin/inbox/message/add/"
GIFT = {"title_en": "Sorry", "coins": 50, "boosters": 1}


def time_sending() -> dict[str, tuple[float, float]]:
    """The seconds of each step: by the clock, and of this process's CPU."""
    staff = Client(headers={"Host": "localhost"})
    staff.force_login(Player.objects.create_superuser("sender"))
    staff.get(COMPOSE)  # loads the templates
    token = issue_token(Player.objects.filter(erased_at=None).earliest("joined_at"))
    ask(token, "/inbox")
    seconds = {}

    def timed(step: str, work: Callable[[], object]) -> None:
        began, cpu = time.perf_counter(), time.process_time()
        work()
        seconds[step] = time.perf_counter() - began, time.process_time() - cpu

    def post(status: int, **fields: str) -> None:
        assert staff.post(COMPOSE, GIFT | fields).status_code == status

    send = {"confirmed": "Send this message?"}
    active = {"audience": "active", "active_from": "2000-01-01T00:00"}
    timed("sending to everyone", lambda: post(302, audience="everyone", **send))
    timed("previewing the active of a past period", lambda: post(200, **active, active_until="2100-01-01T00:00"))
    timed(
        "previewing those with a complete set",
        lambda: post(200, audience="completed", completed_set="base", _preview="1"),
    )
    timed("sending to a group of all players: the request", lambda: post(302, **active, **send))
    timed("sending to a group of all players: the job", sweep_messages)
    assert (
        list(Message.objects.values_list("recipient_count", flat=True))
        == [Player.objects.filter(erased_at=None).count()] * 2
    )
    timed("one player's inbox", lambda: ask(token, "/inbox"))
    return seconds
