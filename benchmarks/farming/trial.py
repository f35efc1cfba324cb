"""Stores a simulated season, and asks the game who would win its prizes and whom it flags."""

from datetime import timedelta
from random import Random
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from collection.accounts.models import Player
from collection.catalog.actions import install_shipped_catalog
from collection.catalog.releases import live_catalog
from matches.ladder.prizes import winners_of
from matches.models import Match, Season, SeasonRating, Seat
from matches.models.seasons import OPPONENTS_FOR_A_PRIZE
from morigard_site.backoffice.moderation.farming import flags_for

from .people import CAREFUL_PLANS, DAYS, PLANS, make_season
from .season import Simulation

PRIZES = 10


def store_season(seed: int, *, careful: bool = False) -> Simulation:
    """It ended at the last midnight. Its matches have no moves, so the site no longer passes `audit`."""
    random = Random(seed)
    end = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    season = Season.objects.create(name_en="Simulated", starts_at=end - timedelta(days=DAYS), ends_at=end)
    season.prizes.create(first_place=1, last_place=PRIZES, coins=100)
    people, entries = make_season(random, CAREFUL_PLANS if careful else PLANS)
    ids = {person: UUID(int=random.getrandbits(128)) for person in people}
    simulation = Simulation(season, live_catalog().version, ids, random)
    simulation.play(entries)

    names = {person: f"{person.kind.split()[0]}{number}" for number, person in enumerate(people)}
    Player.objects.bulk_create(Player(id=ids[person], username=name, name_key=name) for person, name in names.items())
    Match.objects.bulk_create(simulation.matches)
    Seat.objects.bulk_create(simulation.seats)
    for person, rating in simulation.ratings.items():
        rating.opponents = min(len(simulation.credited[person]), OPPONENTS_FOR_A_PRIZE)
    SeasonRating.objects.bulk_create(simulation.ratings.values())
    return simulation


def judge_season(simulation: Simulation) -> dict[str, Any]:
    winners = {award.player_id for award in winners_of(simulation.season)}
    flags = flags_for(simulation.people, simulation.season)
    players = [
        {
            "kind": person.kind,
            "plan": person.plan and person.plan.name,
            "prize": player_id in winners,
            "flagged": player_id in flags,
        }
        for player_id, person in simulation.people.items()
    ]
    return {"duels": len(simulation.matches), "players": players}


def run_trials(seeds: list[int], careful: bool) -> list[dict[str, Any]]:
    """Each is rolled back, so that all start from an empty site."""
    install_shipped_catalog()
    results = []
    for seed in seeds:
        with transaction.atomic():
            results.append(judge_season(store_season(seed, careful=careful)))
            transaction.set_rollback(True)
    return results
