"""Playing online with real servers, a real worker and a real Redis."""

import json
import signal

import psycopg
import pytest
from redis import Redis

from collection.core.redis import events_channel
from tests.support.bots import bots_turn
from tests.support.playing import enter_queue, move, pair, resign, start_match, view
from tests.support.sites import wait_for
from tests.support.streams import EventStream

CUT_CONNECTIONS = """
SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity
WHERE datname = current_database() AND pid <> pg_backend_pid() AND state = 'idle'
"""


def test_a_rated_duel_between_players_on_different_servers(scaled):
    scaled.work()  # a second worker, with a second sweep
    seated = [scaled.serve().register("Иван"), scaled.serve("--workers", "2").register("maria")]

    with EventStream(seated[0]) as his, EventStream(seated[1]) as hers:
        match = pair(*seated)
        while match["status"] == "playing":
            [his, hers][match["turn"]].wait_for(match)
            match = move(seated, match)
        his.wait_for(match)
        hers.wait_for(match)

        scaled.succeed("player", "ban", "maria", "--reason", "Cheating")
        assert list(hers.events()) == []

    assert (match["rated"], match["ply"], match["result"]["reason"]) == (True, 18, "board")
    assert seated[0].get("/me/record").ok["modes"]["basic"]["rank"] == 1
    assert seated[0].balance > 300
    assert "BROKEN" not in scaled.succeed("audit")


def test_a_clock_outlives_the_processes_that_started_it(either_backend):
    server = either_backend.serve()
    ivan, maria = server.register("Иван"), server.register("maria")
    match = start_match(ivan, maria, turn_seconds=3)

    for process in either_backend.processes:
        process.kill()
    if "REDIS_URL" in either_backend.env:
        either_backend.work()
    ivan = either_backend.serve().client(ivan.token)

    assert wait_for(lambda: view(ivan, match)["result"]) == {"winner": 1 - match["turn"], "reason": "timeout"}


@pytest.mark.parametrize("fault", ["freeze", "kill"])
def test_without_redis_requests_succeed_and_the_sweep_does_the_work(scaled, redis, fault):
    seated = [scaled.serve().register("Иван"), scaled.serve().register("maria")]
    resign(seated[0], pair(*seated))  # now their ratings are too far apart to pair at once

    with EventStream(seated[0]) as stream:
        getattr(redis, fault)()
        timed = start_match(*seated, turn_seconds=2)
        ticket = enter_queue(seated[0])
        younger = enter_queue(seated[1])
        against_bot = bots_turn(seated[0], level="easy")

        wait_for(lambda: view(seated[0], against_bot)["ply"] > against_bot["ply"])
        assert wait_for(lambda: view(seated[1], younger)["moved_to"]) == ticket["id"]
        assert wait_for(lambda: view(seated[1], timed)["result"])["reason"] == "timeout"
        stream.wait_for(view(seated[1], timed))

        redis.thaw() if fault == "freeze" else redis.start()
        stream.wait_for(resign(seated[1], ticket))
    assert all(process.process.poll() is None for process in scaled.processes)


def test_a_workers_jobs_outlive_their_connections_to_the_database(scaled):
    (worker,) = scaled.processes
    ivan = scaled.serve().register("Иван")

    def play_some_bots():
        for _ in range(8):
            match = bots_turn(ivan, level="easy")
            wait_for(lambda match=match: view(ivan, match)["ply"] > match["ply"])

    play_some_bots()
    if url := scaled.env.get("DATABASE_URL"):  # SQLite has no server to lose
        with psycopg.connect(url, autocommit=True) as postgres:
            postgres.execute(CUT_CONNECTIONS)
    play_some_bots()

    assert "ERROR" not in worker.output


def test_a_web_process_keeps_giving_signs_of_life(site):
    site.serve()
    script = """
import time
signs = set()
while len(signs) < 2:
    signs.update(NamedLock.objects.filter(name="web").values_list("touched_at"))
    time.sleep(0.05)
print("signs:", len(signs))
"""

    assert "signs: 2" in site.succeed("shell", "--command", script)


def test_a_worker_stops_when_told_to(scaled):
    (worker,) = scaled.processes
    wait_for(lambda: "True" in scaled.succeed("shell", "--command", "print(NamedLock.objects.exists())"))

    assert worker.stop() == 0


def test_a_worker_stops_cleanly_while_it_is_still_starting(scaled):
    (worker,) = scaled.processes

    assert worker.stop() in (0, -signal.SIGTERM)  # the second before it has started any child
    assert "Traceback" not in worker.output


def test_events_cross_between_servers_by_redis_not_only_by_the_database(redis, site):
    site.env["REDIS_URL"] = redis.url
    player = site.serve().register("Иван")

    with Redis.from_url(redis.url) as client, client.pubsub() as channel, EventStream(player) as stream:
        channel.subscribe(events_channel())
        wait_for(lambda: client.pubsub_numsub(events_channel())[0][1] == 2)
        invite = player.post("/matches", {"opponent": "invite"}).ok
        sent = json.loads(wait_for(lambda: channel.get_message(ignore_subscribe_messages=True))["data"])
        client.publish(events_channel(), json.dumps(sent | {"version": 77}))

        stream.wait_for(invite | {"version": 77})
