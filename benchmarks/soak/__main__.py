"""Play against a site while its parts are killed, then check that every acknowledged write is there exactly once."""

import argparse
import signal
import sys
import time
from collections import Counter

from tests.support.providers.stripe import Stripe
from tests.support.providers.yookassa import YooKassa

from ..servers import sandbox
from .faults import stage_embedded, stage_scaled
from .line import Broken
from .run import Plan, Soak

FORMS = {"scaled": stage_scaled, "embedded": stage_embedded}
ROWS = {
    "seconds": "Seconds",
    "faults": "Faults",
    "accounts": "Accounts",
    "purchases": "Boosters bought",
    "openings": "Boosters opened",
    "hands": "Hands saved",
    "payments": "Payments",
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


def soak_form(form: str, plan: Plan) -> Counter[str]:
    print(f"The {form} form", flush=True)
    began = time.monotonic()
    with Stripe() as stripe, YooKassa() as yookassa, sandbox() as scratch:
        providers = {provider.name: provider for provider in (stripe, yookassa)}
        soak = Soak(FORMS[form](scratch, providers), providers, plan)
        try:
            wrong = soak.run()
        except (Broken, OSError) as error:
            wrong = [repr(error)]
        for finding in wrong:
            print(f"  WRONG: {finding}")
        for log in scratch.folder.glob("*.log") if wrong else ():
            for line in [line for line in log.read_text().splitlines() if "Traceback" in line][-3:]:
                print(f"  {log.name}: {line}")
    return soak.figures() + Counter(seconds=round(time.monotonic() - began), wrong=len(wrong))


def main() -> None:
    parser = argparse.ArgumentParser(prog="make soak", description=__doc__)
    parser.add_argument("--form", choices=FORMS, help="both by default")
    parser.add_argument("--players", type=int, choices=range(2, 65), default=12, metavar="2..64", help="at one time")
    parser.add_argument(
        "--rounds", type=int, choices=range(1, 21), default=5, metavar="1..20", help="each has every fault once"
    )
    parser.add_argument("--seed", type=int, default=1, help="for the order of the faults and the players' choices")
    parser.add_argument("--sabotage", action="store_true", help="delete an acknowledged write, to see the checks fail")
    options = vars(parser.parse_args())
    chosen = options.pop("form")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    try:
        figures = {form: soak_form(form, Plan(**options)) for form in ([chosen] if chosen else FORMS)}
    except KeyboardInterrupt:
        sys.exit("The soak was stopped.")

    print(f"\n| | {' | '.join(map(str.title, figures))} |\n" + "|---" * (len(figures) + 1) + "|")
    for key, title in ROWS.items():
        print(f"| {title} | {' | '.join(f'{counts[key]:,}' for counts in figures.values())} |")
    if any(counts["wrong"] for counts in figures.values()):
        sys.exit("\nThe soak failed: see WRONG above.")
    print("\nEvery acknowledged write is there exactly once, every match has ended, and the audit is clean.")


if __name__ == "__main__":
    main()
