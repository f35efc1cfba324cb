from datetime import timedelta

import pytest
from django.db.models import F
from openskill.models import PlackettLuce

from collection.accounts.bans import ban
from collection.wallet.actions import set_economy
from collection.wallet.models import Economy
from matches.ladder.ratings import skills_after
from matches.models import Rating, Seat
from tests.support.client import Client
from tests.support.factories import MatchFactory, PlayerFactory, QueueDuelFactory, RatingFactory
from tests.support.playing import view


def play_a_duel(seated):
    return view(seated[0], QueueDuelFactory(host=seated[0].player, guest=seated[1].player, finished=True))


def test_a_queue_duel_played_to_the_end_pays_by_its_outcome(ivan, maria):
    ended = play_a_duel([ivan, maria])

    prizes = {0: [25, 2], 1: [2, 25], None: [8, 8]}[ended["result"]["winner"]]
    assert [ivan.balance - 300, maria.balance - 300] == prizes
    assert [view(player, ended)["reward"]["coins"] for player in (ivan, maria)] == prizes
    assert ivan.get("/wallet/entries").ok["results"][0]["reason"] == "match"


def test_an_invite_and_a_walkover_pay_nothing(ivan, maria):
    MatchFactory(host=ivan.player, guest=maria.player, format="duel", finished=True)
    assert not Rating.objects.exists()
    QueueDuelFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player)

    assert ivan.balance == maria.balance == 300


def test_the_daily_cap_is_filled_exactly_and_starts_again_tomorrow(ivan, maria):
    set_economy(queue_win_coins=30, queue_draw_coins=30, queue_loss_coins=30, daily_reward_cap=50)

    paid = [play_a_duel([ivan, maria])["reward"]["coins"] for _ in range(3)]
    Seat.objects.update(ended_at=F("ended_at") - timedelta(days=1))

    assert [*paid, play_a_duel([ivan, maria])["reward"]["coins"]] == [30, 20, 0, 30]


def test_about_40_wins_buy_the_collection():
    economy = Economy()

    assert 35 <= (12 * economy.booster_price - economy.welcome_coins) / economy.queue_win_coins <= 45


def test_a_resigned_duel_is_rated_in_its_own_mode(ivan, maria):
    model = PlackettLuce()
    (winner,), (loser,) = model.rate([[model.rating()], [model.rating()]])
    up, down = (round(1000 + 40 * rating.ordinal()) for rating in (winner, loser))

    ended = view(ivan, QueueDuelFactory(host=ivan.player, guest=maria.player, plies=2, resigned_by=ivan.player))

    assert up > 1000 > down
    assert ended["reward"] == {"coins": 0, "rating_before": 1000, "rating_after": down}
    assert [(row["rank"], row["player"]["username"], row["rating"]) for row in ivan.everything("/leaderboard")] == [
        (1, "maria", up),
        (2, "Иван", down),
    ]
    assert ivan.everything("/leaderboard?mode=extended") == []
    assert ivan.get("/me/record").ok == {
        "modes": {
            "basic": {"rating": down, "rank": 2, "wins": 0, "draws": 0, "losses": 1},
            "extended": {"rating": 1000, "rank": None, "wins": 0, "draws": 0, "losses": 0},
        },
        "total": {"wins": 0, "draws": 0, "losses": 1},
    }


def test_a_draw_moves_the_weaker_player_up_and_the_stronger_down():
    (weaker, _sigma), (stronger, _sigma) = skills_after([Rating(), Rating(mu=35)], winner=None)

    assert Rating().mu < weaker < stronger < 35


@pytest.mark.parametrize("limit", [1, 2, 100])
def test_the_leaderboard_ranks_across_pages_and_ties_and_leaves_out_the_banned(ivan, limit):
    players = [PlayerFactory() for _ in range(6)]
    for player, points in zip(players, [900, 1200, 1200, -50, 1200, 5000], strict=True):
        RatingFactory(player=player, points=points)
    ban(players[5], "Cheating", staff=PlayerFactory(superuser=True))

    rows = ivan.everything(f"/leaderboard?mode=basic&limit={limit}")

    assert [(row["rank"], row["player"]["id"]) for row in rows] == [
        (rank, str(players[number].pk)) for rank, number in [(1, 1), (1, 2), (1, 4), (4, 0), (5, 3)]
    ]
    assert Client(players[4]).get("/me/record").ok["modes"]["basic"]["rank"] == 1
