"""Streams in this process. tests/journeys/test_events.py has them on a real server."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from collection.catalog.actions import publish_draft
from collection.events.hub import SCOPE_KEY, hub
from collection.inbox.models import Audience
from morigard_site.api import streams
from morigard_site.messaging.actions import withdraw_message
from tests.support.backoffice import Staff
from tests.support.client import Browser, Client
from tests.support.clock import Clock
from tests.support.curating import edit
from tests.support.factories import InviteFactory, MessageFactory, PlayerFactory


@pytest.fixture
def listen(game, monkeypatch):
    """Opens a stream, and returns a function that gives the events that have come since it was last called."""
    monkeypatch.setattr(hub, "_loop", SimpleNamespace(call_soon_threadsafe=lambda call, *arguments: call(*arguments)))
    monkeypatch.setattr(streams, "_markers", {})
    admitted = []

    def open_stream(client, topics=None):
        headers, query = {"Authorization": f"Bearer {client.token}"}, {"topics": topics} if topics else {}
        Browser().get("/api/v1/events", query, headers=headers, **{"asgi.scope": {SCOPE_KEY: admitted}})
        listener = admitted[-1]

        def heard():
            listener.wake()
            with pytest.raises(StopIteration) as finished:
                listener.next_chunk().send(None)
            events = re.findall(r'event: (\w+)\ndata: {"id": "(.+)", "version": (\d+)}', finished.value.value.decode())
            return [(topic, id, int(version)) for topic, id, version in events]

        return heard

    yield open_stream
    for listener in admitted:
        hub.dismiss(listener)
    hub.pop_connected_players()


def test_a_stream_has_only_matches_unless_it_asks_for_more(ivan, listen):
    InviteFactory(host=ivan.player)
    MessageFactory()
    queries = [None, "catalog, wallet,wallet", "match,wallet,inbox,catalog"]

    opened = [listen(ivan, topics) for topics in queries]
    streams.catch_up()

    assert [[event[0] for event in heard()] for heard in opened] == [
        ["match"],
        ["catalog", "wallet"],
        ["match", "wallet", "inbox", "catalog"],
    ]
    assert "match, wallet, inbox, catalog" in ivan.get("/events?topics=match,gossip").body["errors"]["topics"][0]


def test_a_change_of_the_balance_is_told_at_once_or_else_by_the_check(committing, ivan, maria, listen, monkeypatch):
    his, hers, plain = listen(ivan, "wallet"), listen(maria, "wallet"), listen(ivan)
    opening, _ = his(), hers()

    ivan.post("/boosters", idempotency_key="first")
    at_once = his()
    monkeypatch.setattr(hub, "deliver", lambda event: None)
    ivan.post("/boosters")
    streams.catch_up()

    events = opening + at_once + his()
    assert [event[:2] for event in events] == [("wallet", str(ivan.player.pk))] * 3
    assert events[0][2] < events[1][2] < events[2][2]
    assert hers() == plain() == []


def test_a_personal_message_is_told_at_each_stage(committing, ivan, maria, listen):
    his, hers = listen(ivan, "inbox"), listen(maria, "inbox")

    message = MessageFactory(player=ivan.player, coins=5)
    events = his()
    for verb in ("read", "claim"):
        ivan.post(f"/inbox/{message.uuid}/{verb}")
        events += his()
    withdraw_message(message, None)
    streams.catch_up()

    assert events + his() == [("inbox", str(message.uuid), version) for version in (1, 2, 3, 4)]
    assert hers() == []


def test_a_change_for_many_publishes_nothing_and_reaches_just_its_recipients(committing, ivan, listen, monkeypatch):
    clerk, published = Staff("Support").player, []
    his, authors = listen(ivan, "inbox,catalog"), listen(Client(clerk), "inbox")
    streams.watch_markers()
    assert his() == [("catalog", "catalog", 1)]

    with monkeypatch.context() as patch:
        patch.setattr(hub, "deliver", published.append)
        gift = MessageFactory(author=clerk, coins=5)
        group = MessageFactory(author=clerk, coins=5, audience=Audience.ACTIVE, active_from=ivan.player.joined_at)
        edit("fairy", lore_en="New lore.")
        publish_draft()
    newcomers = listen(Client(PlayerFactory()), "inbox")
    streams.watch_markers()

    assert set(his()) == {("inbox", str(gift.uuid), 1), ("inbox", str(group.uuid), 1), ("catalog", "catalog", 2)}
    assert published == authors() == newcomers() == []


def test_the_check_finds_a_lost_reading_and_an_expiry(ivan, listen, monkeypatch):
    message = MessageFactory(expires_at=timezone.now() + timedelta(hours=2))
    his, clock = listen(ivan, "inbox"), Clock(monkeypatch)
    versions = his()

    clock.jump(hours=1)
    ivan.post(f"/inbox/{message.uuid}/read")  # the test's transaction never commits, so its event is lost
    streams.catch_up()
    versions += his()
    clock.jump(hours=1)
    streams.catch_up()

    assert [version for _topic, _id, version in versions + his()] == [1, 3, 4]


@pytest.mark.parametrize("lost", [False, True], ids=["sent", "lost"])
def test_the_challenged_player_is_told_only_on_asking(ivan, maria, listen, django_capture_on_commit_callbacks, lost):
    asking, older = listen(maria, "match,challenge"), listen(maria)

    def after(request, *arguments):
        with django_capture_on_commit_callbacks(execute=not lost):
            answer = request(*arguments).ok
        if lost:
            streams.catch_up()
        return answer, asking()

    sent, heard = after(ivan.post, "/challenges", {"username": "maria"})
    assert heard == listen(maria, "challenge")() == [("challenge", sent["id"], 1)]
    assert after(ivan.post, f"/matches/{sent['id']}/cancel")[1] == [("challenge", sent["id"], 2)]
    maria.post("/blocks", {"username": "Иван"})
    assert after(ivan.post, "/challenges", {"username": "maria"})[1] == older() == []
