"""Time two players and a bot while other clients do their worst, one kind at a time."""

import argparse
import http.client
import sys
import time
from collections.abc import Iterator, Sequence

from ..attempts import PATIENCE, Broken
from ..servers import Server, children_of, sandbox, take_peak_megabytes
from .client import Client
from .crowd import NEIGHBOURS, Crowd, Sizes
from .players import Players, Timings
from .report import HEADER, Report

BACK_ENDS = ("embedded", "scaled")
SETTINGS = {"MORIGARD_RATE_LIMITS": "on", "MORIGARD_PROXY_COUNT": "1"}
LEAST_SECONDS = 2  # of play, however soon a neighbour is done
LARGEST = Sizes(200, 50, 50_000, 300, 100, 100, 500, 4, 60)


def measure(back_end: str, neighbours: Sequence[str], sizes: Sizes) -> Iterator[Report]:
    with sandbox() as scratch:
        if back_end == "scaled":
            scratch.start_postgres()
            site = scratch.scaled_site(back_end, scratch.start_redis()) | SETTINGS
        else:
            site = scratch.site(back_end, **SETTINGS)
        crowd = Crowd(site, sizes if "exports" in neighbours else sizes._replace(duels=0))
        if back_end == "scaled":
            scratch.work(site)
        server = scratch.serve(site, workers=2 if back_end == "scaled" else 1)
        players = Players(server.port)
        _warm_up(server.port, players)
        for name in ["nobody", *neighbours]:
            yield _beside(Report(back_end, name), server, players, crowd)


def _warm_up(port: int, players: Players) -> None:
    """A new site starts its solver processes and compiles their code, which is no neighbour's doing."""
    guest, deadline = Client.guest(port), time.monotonic() + PATIENCE
    match = guest.request("/matches", {"opponent": "bot", "level": "hard"})
    guest.request(f"/boosters/{guest.request('/boosters', {})['id']}/open", {})
    while match["ply"] < 2 or guest.ask("/hands/suggestion").status == 202:
        if time.monotonic() > deadline:
            raise TimeoutError("the solver did not come up")
        time.sleep(0.5)
        match = guest.move(match) if match["turn"] == match["you"] and match["ply"] < 2 else guest.look(match)
    guest.resign(match)
    with players.playing(Timings()):
        time.sleep(1)


def _beside(report: Report, server: Server, players: Players, crowd: Crowd) -> Report:
    # The web processes are the children of `serve`. Their own children solve, and read uploads.
    processes = [server.process.pid, *children_of(server.process.pid)]
    began = time.monotonic()
    try:
        with players.playing(report.timings):
            if report.neighbour in NEIGHBOURS:
                report.got = NEIGHBOURS[report.neighbour](crowd, server.port)
            time.sleep(max(began + LEAST_SECONDS - time.monotonic(), 0))
    except (Broken, OSError, http.client.HTTPException) as error:
        report.errors.append(repr(error))
    try:
        report.megabytes = max(map(take_peak_megabytes, processes))
    except (FileNotFoundError, ProcessLookupError):
        report.errors.append("a web process ended")
    return report


def main() -> None:
    parser = argparse.ArgumentParser(prog="make neighbours", description=__doc__)
    parser.add_argument("--back-end", choices=BACK_ENDS, help="both by default")
    parser.add_argument("--neighbours", nargs="+", choices=NEIGHBOURS, default=list(NEIGHBOURS), help="all by default")
    for name, default, most in zip(Sizes._fields, Sizes(), LARGEST, strict=True):
        option, allowed = f"--{name.replace('_', '-')}", range(1, most + 1)
        parser.add_argument(
            option, type=int, choices=allowed, default=default, metavar=f"1..{most}", help=f"{default} by default"
        )
    options = vars(parser.parse_args())
    chosen, neighbours = options.pop("back_end"), options.pop("neighbours")

    print(HEADER, flush=True)
    wrong = []
    try:
        for back_end in [chosen] if chosen else BACK_ENDS:
            for report in measure(back_end, neighbours, Sizes(**options)):
                print(report.row(), flush=True)
                wrong += [f"WRONG: {back_end}, {report.neighbour}: {finding}" for finding in report.findings()]
    except KeyboardInterrupt:
        sys.exit("The benchmark was stopped.")
    if wrong:
        sys.exit("\n" + "\n".join(wrong))
    print("\nEvery figure is within its limit, nobody lost on time, and every refusal said when to come back.")


if __name__ == "__main__":
    main()
