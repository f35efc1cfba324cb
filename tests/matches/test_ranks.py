import random

import pytest

from matches.ladder import ranks
from matches.ladder_audit import audit_rating_counts
from matches.models import Rating, RatingCount, SeasonRating
from matches.tasks import merge_rating_counts
from morigard_site.backoffice.bans import ban_player, unban_player
from morigard_site.backoffice.erasure import erase_player
from tests.support.client import Client
from tests.support.database import at_once, statements
from tests.support.factories import PlayerFactory, QueueDuelFactory, RatingFactory, SeasonFactory, SeasonRatingFactory
from tests.support.playing import resign


def rated(*points):
    return [RatingFactory(points=each).player for each in points]


def table(client, path="/leaderboard"):
    return [(row["rank"], row["rating"]) for row in client.get(path).ok["results"]]


def test_four_players_at_one_rating_share_one_rank_and_anyone_may_look(stranger):
    players = rated(1300, 1200, 1200, 1200, 1200, 1199)

    assert table(stranger) == [(1, 1300), *[(2, 1200)] * 4, (6, 1199)]
    assert [Client(player).get("/me/record").ok["modes"]["basic"]["rank"] for player in players] == [1, 2, 2, 2, 2, 6]


def test_ranks_agree_with_counting_while_ratings_move_and_counts_are_merged(game, monkeypatch):
    monkeypatch.setattr(ranks, "MERGED_AT_ONCE", 7)
    dice = random.Random(1)
    edges = [-51, -50, -1, 0, 49, 50, 999, 1000, 1049, 1050, 1051]
    ratings = [RatingFactory(points=dice.choice(edges)) for _ in range(12)]

    for _round in range(15):
        moved = dice.sample(ratings, 2)
        for rating in moved:
            rating.points = dice.choice(edges)
        ranks.save_ratings(moved)
        if dice.random() < 0.5:
            merge_rating_counts()
        page = list(ranks.listed(Rating.objects.all())[dice.randrange(12) :])
        expected = [1 + sum(other.points > rating.points for other in ratings) for rating in page]
        assert [rank for rank, _rating in ranks.with_ranks(page)] == list(map(ranks.rank_of, page)) == expected

    while merge_rating_counts():
        pass
    assert (
        RatingCount.objects.count()
        == RatingCount.objects.filter(merged=True).values("width", "points").distinct().count()
    )
    assert list(audit_rating_counts()) == []


@pytest.mark.parametrize(
    ("at", "shown"), [(0, range(6)), (3, range(9)), (8, range(3, 14)), (13, range(8, 15)), (14, range(9, 15))]
)
def test_a_player_sees_five_ranks_on_each_side(stranger, at, shown):
    players = rated(1500, 1400, 1300, *[1200] * 9, 1100, 1000, 900)
    everyone = stranger.everything("/leaderboard")

    assert Client(players[at]).get("/leaderboard/me").ok["results"] == [everyone[number] for number in shown]


def test_a_player_without_a_rating_in_the_mode_has_no_ranks_around_them(game):
    (player,) = rated(1200)

    assert table(Client(player), "/leaderboard/me?mode=extended") == []


def test_a_rank_reads_no_ratings(game):
    last = RatingFactory(points=900)

    with statements() as run:
        ranks.rank_of(last)

    assert ["matches_ratingcount" in sql and 'matches_rating"' not in sql for sql in run] == [True]


def test_bans_unbans_and_erasure_move_the_ranks_of_every_leaderboard(game):
    season = SeasonFactory()
    best, second, third = players = rated(1300, 1200, 1100)
    for player, points in zip(players, [1300, 1200, 1100], strict=True):
        SeasonRatingFactory(season=season, player=player, points=points)
    SeasonRatingFactory(points=2000)  # another season's

    def thirds_ranks():
        assert list(audit_rating_counts()) == []
        return [ranks.rank_of(model.objects.get(player=third)) for model in (Rating, SeasonRating)]

    assert thirds_ranks() == [3, 3]
    ban_player(best, "Cheating", staff=None, days=1)
    ban_player(best, "Cheating again", staff=None)
    assert thirds_ranks() == [2, 2]
    unban_player(best, staff=None)
    assert thirds_ranks() == [3, 3]
    ban_player(best, "Cheating", staff=None)
    erase_player(best)
    assert thirds_ranks() == [2, 2]
    erase_player(second)
    assert thirds_ranks() == [1, 1]


def test_duels_that_end_together_with_bans_and_merges_leave_the_counts_right(committing):
    duels = []
    for _ in range(4):
        host, guest = PlayerFactory.create_batch(2)
        duels.append((Client(host), guest, QueueDuelFactory(host=host, guest=guest, plies=2)))

    at_once(
        *[lambda host=host, duel=duel: resign(host, duel) for host, _guest, duel in duels[1:]],
        lambda: ban_player(duels[0][1], "Cheating", staff=None),
        lambda: (ban_player(duels[0][0].player, "Cheating", staff=None), merge_rating_counts()),
        merge_rating_counts,
        merge_rating_counts,
    )

    assert [rank for rank, _rating in table(Client())] == [1, 1, 1, 4, 4, 4]
    assert list(audit_rating_counts()) == []
