import sys
from datetime import timedelta

from django.utils import timezone

from matches import solver_pool
from matches.actions import solver_jobs
from matches.models import SolverJob
from matches.tasks import clean_up_solver_jobs, sweep_solver_jobs
from tests.support.factories import BoosterFactory, HandFactory, MatchFactory
from tests.support.playing import resign, view
from tests.support.solver import worked_out


def test_a_finished_match_is_analysed_once_for_both_players_and_the_replay(ivan, maria, stranger):
    ended = view(maria, MatchFactory(host=ivan.player, guest=maria.player, format="duel", finished=True))
    path = f"/matches/{ended['id']}/analysis"

    analysis = worked_out(ivan, path)

    code = ivan.post(f"/matches/{ended['id']}/share").ok["code"]
    assert maria.get(path).ok == stranger.get(f"/replays/{code}/analysis").ok == analysis
    assert SolverJob.objects.count() == 1
    assert [analysed["ply"] for analysed in analysis["moves"]] == list(range(18))
    for analysed, made in zip(analysis["moves"], ended["moves"], strict=True):
        was_best = {"card": made["card"], "sector": made["sector"]} in analysed["best"]
        assert was_best == (analysed["value"] == analysed["best_value"])
    for game, last in zip(ended["games"], (8, 17), strict=True):
        assert analysis["moves"][last]["value"] == game["score"][game["first"]]


def test_a_running_match_is_never_analysed_and_a_resigned_one_as_far_as_it_went(ivan, maria, rich):
    match = MatchFactory(host=ivan.player, guest=maria.player, plies=1)
    path = f"/matches/{match.pk}/analysis"

    assert (ivan.get(path).code, SolverJob.objects.count()) == ("match_not_finished", 0)

    resign(ivan, match)

    assert rich.get(path).code == "not_found"
    assert len(worked_out(ivan, path)["moves"]) == 1


def test_advice_is_for_ones_own_hand_and_is_kept_for_a_day(ivan, maria):
    hand = HandFactory(player=ivan.player)
    path = f"/hands/{hand.pk}/advice"

    advice = worked_out(ivan, path)

    assert sorted(advice["cards"]) == sorted(hand.cards)
    assert 0 < advice["points"]["low"] < advice["points"]["mean"] < advice["points"]["high"] < 1
    assert maria.get(path).code == "not_found"
    clean_up_solver_jobs()
    assert ivan.get(path).status == 200
    SolverJob.objects.update(keep_until=timezone.now() - timedelta(seconds=1))
    clean_up_solver_jobs()
    assert worked_out(ivan, path) == advice


def test_a_suggested_hand_can_be_saved_and_taken_into_the_queue(rich):
    assert rich.get("/hands/suggestion").code == "too_few_cards"
    BoosterFactory.create_batch(12, player=rich.player, opened=True)

    cards = worked_out(rich, "/hands/suggestion")["cards"]

    hand = rich.post("/hands", {"name": "Suggested", "cards": cards}).ok
    assert rich.post("/matches", {"opponent": "queue", "mode": "extended", "hand": hand["id"]}).status == 201


def test_a_job_that_keeps_failing_says_so_and_recovers_with_the_search(ivan, monkeypatch):
    path = f"/hands/{HandFactory(player=ivan.player).pk}/advice"
    ivan.get(path)

    def sweep():
        SolverJob.objects.update(due_at=timezone.now())
        sweep_solver_jobs()

    with monkeypatch.context() as broken:
        broken.setattr(solver_jobs, "ANALYSIS_POOL", solver_pool.SolverPool(size=1, niceness=0, seconds=20))
        broken.setattr(sys, "executable", "/bin/false")
        for _ in range(4):
            sweep()
    assert ivan.get(path).code == "unavailable"

    sweep()

    assert ivan.get(path).status == 200
