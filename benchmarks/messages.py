"""The time that it takes to send a message on a large site, to everyone and to a group."""

import argparse

from .servers import call, sandbox

# Sending reads no other table, and copying the matches would take most of the time.
TABLES = ["accounts.Player", "wallet.Wallet", "wallet.Entry", "draws.Secret", "cards.Hand", "boosters.Booster"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], help="both, if not given")
    options = parser.parse_args()
    for database in [options.database] if options.database else ["sqlite", "postgresql"]:
        with sandbox() as scratch:
            if database == "postgresql":
                scratch.start_postgres()
                site = scratch.scaled_site("site", scratch.start_redis())
            else:
                site = scratch.site("site")
            call(site, "population.populate", options.players, TABLES)
            for step, (seconds, cpu) in call(site, "sending.time_sending").items():
                print(f"{database}, {options.players:,} players: {step}: {seconds:.3f} s, CPU {cpu:.3f} s", flush=True)


if __name__ == "__main__":
    main()
