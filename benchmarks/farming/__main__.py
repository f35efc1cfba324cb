"""Simulates seasons with honest players and colluders, and counts whom the farming flags catch.

python -m benchmarks.farming [--first-seed 1000] [--seasons 50] [--careful]

The thresholds were chosen on seeds 0 to 99, so measure on others.
"""

import argparse
from typing import Any

from ..servers import call, run, sandbox

HONEST = ("honest", "quiet hours")
MAX_HONEST_FLAGGED = 0.02

Row = dict[str, Any]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--seasons", type=int, default=50)
    parser.add_argument("--careful", action="store_true", help="colluders who go to more trouble to hide")
    options = parser.parse_args()
    seeds = list(range(options.first_seed, options.first_seed + options.seasons))
    with sandbox() as scratch:
        site = scratch.site("site")
        run(site, "manage.py", "migrate")
        seasons = call(site, "farming.trial.run_trials", seeds, options.careful)

    players = [player for season in seasons for player in season["players"]]
    print(f"{len(seasons)} seasons, {sum(season['duels'] for season in seasons):,} duels. Flagged:")
    for plan in sorted({player["plan"] for player in players if player["plan"]}):
        own = [player for player in players if player["plan"] == plan]
        print(f"  {plan}: {_flagged(own)}; of those who would win a prize, {_flagged(_winning_colluders(own))}")
    print(f"  all colluders who would win a prize: {_flagged(_winning_colluders(players))}")
    for kind in (*HONEST, "throwaway"):
        print(f"  {kind}: {_flagged([player for player in players if player['kind'] == kind])}")
    print(f"  all the honest: {_flagged(_honest(players))}")
    print(f"  the honest who would win a prize: {_flagged([each for each in _honest(players) if each['prize']])}")
    worst = max(sum(player["flagged"] for player in _honest(season["players"])) for season in seasons)
    print(f"  the most honest players in one season: {worst}")
    missed = [seed for seed, season in zip(seeds, seasons, strict=True) if not _meets_the_goal(season["players"])]
    print(f"Seasons that meet the goal: {len(seeds) - len(missed)}. Seeds of the others: {missed}")


def _honest(players: list[Row]) -> list[Row]:
    return [player for player in players if player["kind"] in HONEST]


def _winning_colluders(players: list[Row]) -> list[Row]:
    return [player for player in players if player["kind"] == "colluder" and player["prize"]]


def _flagged(players: list[Row]) -> str:
    count = sum(player["flagged"] for player in players)
    return f"{count:,} of {len(players):,} ({count / max(len(players), 1):.1%})"


def _meets_the_goal(players: list[Row]) -> bool:
    honest = _honest(players)
    few_honest = sum(player["flagged"] for player in honest) <= MAX_HONEST_FLAGGED * len(honest)
    return few_honest and all(player["flagged"] for player in _winning_colluders(players))


if __name__ == "__main__":
    main()
