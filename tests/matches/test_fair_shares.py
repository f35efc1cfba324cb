import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice
from pathlib import Path

import pytest
from django.db import connections

from collection.cards.holdings import holdings_of
from matches.models import Move, SolverJob
from matches.solver_pool import HARD_BOT_POOL, QUICK_BOT_POOL
from matches.tasks import HARD_TURNS, QUICK_TURNS, SOLVER_JOBS, move_bot
from morigard_site.runtime.jobs import QUEUES, periodic_tasks_of
from morigard_site.runtime.threads import Sweeper
from tests.support.bots import bots_turn
from tests.support.factories import BoosterFactory, HandFactory, MatchFactory
from tests.support.playing import first_legal_move, view
from tests.support.sites import wait_for


def has_moved(client, match):
    return view(client, match)["ply"] > match["ply"]


@pytest.mark.parametrize(("level", "turns"), [("easy", QUICK_TURNS), ("hard", HARD_TURNS)])
def test_players_take_turns_at_a_bot_however_many_matches_each_has(ivan, maria, rich, level, turns):
    waiting = [(client, bots_turn(client, level=level, open_hands=True)) for client in [ivan] * 3 + [maria] * 2]
    turns.process(most=1)
    waiting.append((rich, bots_turn(rich, level=level, open_hands=True)))

    turns.process()

    owners = {match["id"]: client for client, match in waiting}
    latest = dict.fromkeys(str(match) for match in Move.objects.order_by("-pk").values_list("match", flat=True))
    assert [owners[match] for match in reversed(latest)] == [ivan, maria, ivan, rich, maria, ivan]


@pytest.mark.parametrize("found_by", ["job", "sweep"])
def test_quick_bots_answer_while_hard_searches_are_stuck(committing, ivan, maria, monkeypatch, found_by):
    searching, release = threading.Event(), threading.Event()

    def search_until_released(job, view, **asked):
        searching.set()
        release.wait()
        return {"card": view["hand"][0]["code"], "sector": view["board"].index(None)}

    def job(match):
        move_bot(match["id"])
        connections.close_all()

    monkeypatch.setattr(HARD_BOT_POOL, "run", search_until_released)
    pile = [bots_turn(ivan, level="hard") for _ in range(QUEUES["bots"] + 1)]
    sweeper = Sweeper("bots", [task for task in periodic_tasks_of("bots") if found_by == "sweep" and not task.after])
    with ThreadPoolExecutor(QUEUES["bots"]) as jobs:
        try:
            sweeper.start()
            for match in pile if found_by == "job" else []:
                jobs.submit(job, match)
            assert searching.wait(60)
            quick = [bots_turn(maria, level=level) for level in ("easy", "normal")]
            for match in quick if found_by == "job" else []:
                jobs.submit(job, match)

            wait_for(lambda: all(has_moved(maria, match) for match in quick))
            assert not any(has_moved(ivan, match) for match in pile)
        finally:
            sweeper.stop()
            release.set()
            sweeper.join()


def test_the_quick_bots_process_plays_as_compiled_code_does_without_loading_the_compiler(ivan, monkeypatch):
    asked, search = [], QUICK_BOT_POOL.run
    monkeypatch.setattr(QUICK_BOT_POOL, "run", lambda job, **given: asked.append(given) or search(job, **given))
    match = bots_turn(ivan, level="normal", mode="extended")
    for _ in range(3):
        QUICK_TURNS.process()
        ivan.post(f"/matches/{match['id']}/moves", first_legal_move(view(ivan, match))).ok  # noqa: B018

    for given in [given | {"level": level} for given in asked for level in ("easy", "greedy", "normal")]:
        assert search("move", **given) == HARD_BOT_POOL.run("move", **given)
    assert len(asked) == 3
    assert QUICK_BOT_POOL._idle
    for child in QUICK_BOT_POOL._idle:
        maps = Path(f"/proc/{child.process.pid}/maps")
        assert not maps.exists() or "llvmlite" not in maps.read_text()


def ask_for_advice(client, times):
    BoosterFactory.create_batch(2, player=client.player, opened=True)
    for cards in islice(combinations(holdings_of(client.player).selectable, 5), times):
        assert client.get(f"/hands/{HandFactory(player=client.player, cards=list(cards)).pk}/advice").status == 202


def test_an_analysis_waits_for_one_of_another_players_many_requests(ivan, maria, rich, stranger):
    own, shared = (MatchFactory(host=maria.player, guest=ivan.player, plies=1, resigned_by=ivan.player) for _ in "12")
    code = ivan.post(f"/matches/{shared.pk}/share").ok["code"]
    ask_for_advice(rich, 5)
    requests = [(maria, f"/matches/{own.pk}/analysis"), (stranger, f"/replays/{code}/analysis")]
    assert [client.get(path).status for client, path in requests] == [202, 202]

    SOLVER_JOBS.process(most=3)

    assert [client.get(path).status for client, path in requests] == [200, 200]
    assert list(SolverJob.objects.filter(due_at=None).values_list("asked_by", flat=True)) == [""] * 3


def test_an_analysis_is_not_held_up_because_a_busy_opponent_asked_for_it_first(rich, maria):
    match = MatchFactory(host=rich.player, guest=maria.player, plies=1, resigned_by=rich.player)
    ask_for_advice(rich, 5)
    for client in (rich, maria, rich):
        assert client.get(f"/matches/{match.pk}/analysis").status == 202

    SOLVER_JOBS.process(most=2)

    assert maria.get(f"/matches/{match.pk}/analysis").status == 200
