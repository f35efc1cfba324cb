import json

import pytest

from collection.events.hub import MAX_STREAMS
from tests.support.factories import PASSWORD
from tests.support.playing import move, resign, start_match, view
from tests.support.sites import Site, wait_for
from tests.support.streams import EventStream


@pytest.fixture(scope="module")
def server(tmp_path_factory, site_template):
    with Site(tmp_path_factory.mktemp("site"), site_template) as site:
        yield site.serve()


def test_both_players_and_nobody_else_hear_of_a_change_and_hear_no_state(server):
    seated = [server.register(name) for name in ("host", "guest")]
    outsider = server.register("outsider")

    with EventStream(seated[0]) as hosts, EventStream(seated[1]) as guests, EventStream(outsider) as outsiders:
        match = start_match(*seated)
        hosts.wait_for(match)
        moved = move(seated, match)
        own = outsider.post("/matches", {"opponent": "invite"}).ok

        assert hosts.response.headers["Content-Type"] == "text/event-stream"
        assert next(hosts.events()) == {"id": match["id"], "version": moved["version"]}
        guests.wait_for(moved)
        assert next(outsiders.events())["id"] == own["id"]


def test_a_client_that_reconnects_is_told_what_it_missed(server):
    seated = [server.register(name) for name in ("away", "present")]
    running, ended = move(seated, start_match(*seated)), resign(seated[1], start_match(*seated))

    with EventStream(seated[0]) as stream:
        events = stream.events()
        told = [next(events), next(events)]

    assert {event["id"]: event["version"] for event in told} == {
        match["id"]: view(seated[0], match)["version"] for match in (running, ended)
    }


def test_an_idle_stream_has_heartbeats(server):
    with EventStream(server.register("idle")) as stream:
        blocks = stream.blocks()

        assert next(blocks) == next(blocks) == [": heartbeat"]


def test_a_stream_needs_a_token_and_takes_none_from_the_url(server):
    token = server.register("careless").token

    assert server.client().get(f"/events?token={token}&access_token={token}").code == "unauthenticated"


def test_streams_are_capped_and_closing_one_makes_room(server):
    player = server.register("many-tabs")
    streams = [EventStream(player) for _ in range(MAX_STREAMS)]

    with EventStream(player) as refused:
        assert (refused.response.status, refused.response.headers["Retry-After"]) == (429, "10")
        assert json.load(refused.response)["code"] == "rate_limited"
    for stream in streams:
        assert stream.response.status == 200
        stream.close()

    def admitted():
        with EventStream(player) as stream:
            return stream.response.status == 200

    wait_for(admitted)


def test_logging_out_closes_the_streams_of_that_token_only(server):
    laptop = server.register("two-devices")
    phone = server.client(laptop.post("/auth/login", {"username": "two-devices", "password": PASSWORD}).ok["token"])

    with EventStream(laptop) as laptops, EventStream(phone) as phones:
        laptop.post("/auth/logout")

        assert list(laptops.events()) == []
        phones.wait_for(phone.post("/matches", {"opponent": "invite"}).ok)


def test_stopping_the_server_ends_its_streams_cleanly(site):
    server = site.serve()

    with EventStream(server.register("night-owl")) as stream:
        assert server.stop() == 0
        assert list(stream.events()) == []
    assert "ERROR" not in server.output
