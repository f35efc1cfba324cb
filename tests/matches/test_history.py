import pytest
from django.db import connection

from matches.history import seats_of
from tests.support.database import statements
from tests.support.factories import InviteFactory, MatchFactory, QueueDuelFactory
from tests.support.playing import move, view


@pytest.fixture
def finished(ivan, maria):
    return view(ivan, QueueDuelFactory(host=ivan.player, guest=maria.player, plies=2, resigned_by=ivan.player))


def ids(client, query):
    return [match["id"] for match in client.everything(f"/matches?limit=1&{query}")]


def test_the_history_can_be_filtered(ivan, maria, finished):
    won = MatchFactory(host=ivan.player, guest=maria.player, mode="extended", resigned_by=maria.player)
    running = MatchFactory(host=ivan.player, guest=maria.player)

    assert ids(ivan, "") == [str(running.pk), str(won.pk), finished["id"]]
    assert ids(ivan, "status=playing") == [str(running.pk)]
    for query in ["outcome=win", "mode=extended", "status=finished&rated=false"]:
        assert ids(ivan, query) == [str(won.pk)], query
    for query in ["outcome=loss", "rated=true", "opponent=queue", "format=duel"]:
        assert ids(ivan, query) == [finished["id"]], query
    assert ivan.get("/matches?outcome=victory").code == "invalid"


def test_a_repeated_filter_keeps_every_value_on_every_page(ivan, maria, finished):
    won = str(MatchFactory(host=ivan.player, guest=maria.player, mode="extended", resigned_by=maria.player).pk)
    running = str(MatchFactory(host=ivan.player, guest=maria.player).pk)
    waiting = str(InviteFactory(host=ivan.player).pk)

    assert ids(ivan, "status=playing&status=waiting") == [waiting, running]
    assert ids(ivan, "status=finished&status=playing") == [running, won, finished["id"]]
    assert ids(ivan, "outcome=win&outcome=loss") == [won, finished["id"]]
    assert ids(ivan, "outcome=win&outcome=loss&mode=basic") == [finished["id"]]
    for query in [
        "mode=basic&mode=extended",
        "format=duel&format=single",
        "opponent=queue&opponent=invite",
        "rated=true&rated=false",
        "status=&rated=&turn=",
        "rated=null",
    ]:
        assert ids(ivan, query) == [waiting, running, won, finished["id"]], query
    assert ivan.get("/matches?status=over&status=playing").body["errors"] == {
        "status": ['"over" is not a valid choice.']
    }


def test_a_parameter_that_takes_one_value_keeps_the_last(ivan, finished):
    assert len(ivan.get("/leaderboard?mode=extended&mode=basic").ok["results"]) == 2
    assert ivan.get("/leaderboard?mode=basic&mode=extended").ok["results"] == []


def test_turn_mine_follows_the_turn_through_both_games_of_a_duel(ivan, maria):
    InviteFactory(host=ivan.player)
    seated = [ivan, maria]
    match = view(ivan, MatchFactory(host=ivan.player, guest=maria.player, format="duel"))

    while match["status"] == "playing":
        assert ids(seated[match["turn"]], "turn=mine") == [match["id"]]
        assert ids(seated[1 - match["turn"]], "turn=mine") == []
        match = move(seated, match)

    assert (match["ply"], ids(ivan, "turn=mine"), ids(maria, "turn=mine")) == (18, [], [])


def test_turn_mine_lists_the_soonest_deadline_first(ivan, maria):
    for seconds in (3600, 60, 86400, 300):
        match = view(ivan, MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=seconds))
        if match["turn"] == 1:
            move([ivan, maria], match)

    waiting = ivan.everything("/matches?turn=mine&limit=1")

    assert [match["turn_seconds"] for match in waiting] == [60, 300, 3600, 86400]
    assert ids(ivan, "turn=mine&status=finished") == []
    for query in ["turn=theirs", "turn=mine&cursor=5", f"turn=mine&cursor={'9' * 18}_1"]:
        assert ivan.get(f"/matches?{query}").code == "invalid"


def test_turn_mine_reads_no_ended_match(ivan, finished):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")

    plan = seats_of(ivan.player, turn="mine").explain()

    assert "ended_at IS NULL" in plan or "seats_by_end (player_id=? AND ended_at=?)" in plan


def test_a_rematch_is_listed_as_offered_only_for_the_one_who_must_answer(ivan, maria, finished):
    path = f"/matches/{finished['id']}/rematch"

    maria.post(path)
    assert (ids(ivan, "rematch=offered"), ids(maria, "rematch=offered")) == ([finished["id"]], [])
    ivan.post(path)
    assert ids(ivan, "rematch=offered") == []


def test_rematches_in_a_list_take_one_query_however_many(ivan, maria):
    def count():
        maria.post(f"/matches/{MatchFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player).pk}/rematch")
        with statements() as run:
            ivan.get("/matches")
        return len(run)

    assert count() == count() == count()
