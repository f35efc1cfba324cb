"""Play against a site while its parts are killed, then check that every acknowledged write is there exactly once."""

import argparse
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed

from morigard_site.management.base import whole_number
from tests.support.providers.stripe import Stripe
from tests.support.providers.yookassa import YooKassa

from ..attempts import Broken
from ..servers import sandbox
from .client import Stopped
from .faults import set_up_embedded, set_up_scaled
from .goal import Goal
from .run import Plan, Soak

BACK_ENDS = {"scaled": set_up_scaled, "embedded": set_up_embedded}
ROWS = {
    "seconds": "Seconds",
    "writes": "Acknowledged writes",
    "faults": "Faults",
    "the neighbours": "Of which the neighbours",
    "stop every server": "Of which every server stopped",
    "fill the disk": "Of which a full disk",
    "kill the pooler": "Of which the pooler killed",
    "accounts": "Accounts",
    "purchases": "Boosters bought",
    "openings": "Boosters opened",
    "hands": "Hands saved",
    "payments": "Payments",
    "grants": "Grants by the operator's server",
    "matches": "Matches",
    "moves": "Players' moves",
    "answered": "Requests answered",
    "refused": "Attempts that found no server",
    "cut off": "Attempts cut off unanswered",
    "unavailable": "Attempts answered `unavailable`",
    "repeated": "Answered writes sent again",
    "replayed": "Answers replayed for a key",
    "wrong": "Lost, doubled, unended or against the audit",
}


def soak_back_end(back_end: str, plan: Plan, goal: Goal) -> Counter[str]:
    began = time.monotonic()
    with Stripe() as stripe, YooKassa() as yookassa, sandbox() as scratch:
        providers = {provider.name: provider for provider in (stripe, yookassa)}
        soak = Soak(back_end, BACK_ENDS[back_end](scratch, providers), providers, plan, goal)
        try:
            wrong = soak.run()
        except Stopped:
            print(f"{back_end}: stopped before its receipts were checked")
            wrong = []
        except (Broken, OSError) as error:
            wrong = [repr(error)]
        for finding in wrong:
            goal.abandoned.set()
            print(f"{back_end}: WRONG: {finding}")
        for log in scratch.folder.glob("*.log") if wrong else ():
            for line in [line for line in log.read_text().splitlines() if "Traceback" in line][-3:]:
                print(f"  {log.name}: {line}")
    return soak.figures() + Counter(seconds=round(time.monotonic() - began), wrong=len(wrong))


def soak_side_by_side(back_ends: list[str], plan: Plan, goal: Goal) -> dict[str, Counter[str]]:
    """A back end spends much of its time waiting for something to restart, so two take little longer than one."""
    with ThreadPoolExecutor() as threads:
        soaks = {back_end: threads.submit(soak_back_end, back_end, plan, goal) for back_end in back_ends}
        try:
            for soak in as_completed(soaks.values()):
                soak.result()
        finally:
            goal.abandoned.set()
    return {back_end: soak.result() for back_end, soak in soaks.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make soak", description=__doc__)
    parser.add_argument("--back-end", "--form", choices=BACK_ENDS, help="both by default")
    parser.add_argument("--players", type=int, choices=range(2, 65), default=12, metavar="2..64", help="at one time")
    parser.add_argument(
        "--rounds", type=int, choices=range(1, 21), metavar="1..20", help="at least; 5, or 1 with --writes or --faults"
    )
    parser.add_argument("--writes", type=whole_number(0, 200_000), default=0, help="acknowledged, at least, in all")
    parser.add_argument("--faults", type=whole_number(0, 2000), default=0, help="at least, in all")
    parser.add_argument("--seed", type=int, default=1, help="for the order of the faults and the players' choices")
    parser.add_argument("--sabotage", action="store_true", help="delete an acknowledged write, to see the checks fail")
    options = vars(parser.parse_args())
    chosen, writes, faults = options.pop("back_end"), options.pop("writes"), options.pop("faults")
    options["rounds"] = options["rounds"] or (1 if writes or faults else 5)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    try:
        figures = soak_side_by_side([chosen] if chosen else list(BACK_ENDS), Plan(**options), Goal(writes, faults))
    except KeyboardInterrupt:
        sys.exit("The soak was stopped.")

    if len(figures) > 1:
        longest = max(counts["seconds"] for counts in figures.values())
        figures["together"] = sum(figures.values(), Counter())
        figures["together"]["seconds"] = longest
    print(f"\n| | {' | '.join(map(str.title, figures))} |\n" + "|---" * (len(figures) + 1) + "|")
    for key, title in ROWS.items():
        print(f"| {title} | {' | '.join(f'{counts[key]:,}' for counts in figures.values())} |")
    if any(counts["wrong"] for counts in figures.values()):
        sys.exit("\nThe soak failed: see WRONG above.")
    print("\nEvery acknowledged write is there exactly once, every match has ended, and the audit is clean.")


if __name__ == "__main__":
    main()
