"""A search process: `python -m matches.solver.process NICENESS`.

It reads `{"job", "arguments"}` a line from standard input and answers each with a line of `{"result"}`
or `{"error"}`, after any of `{"progress"}`. It ends when its input does, so it never outlives its parent for long.
"""

import json
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from .analysis import analyse
from .balance.advice import advise, strongest_hands, suggest_hand
from .balance.suggestions import report_with_suggestion
from .bots.levels import choose_move


def _say(**message: object) -> None:
    try:
        print(json.dumps(message), flush=True)
    except BrokenPipeError:
        os._exit(0)


JOBS: dict[str, Callable[..., Any]] = {
    "move": choose_move,
    "analysis": analyse,
    "advice": advise,
    "suggestion": suggest_hand,
    "strongest_hands": strongest_hands,
    "balance": partial(report_with_suggestion, progress=lambda share: _say(progress=share)),
}


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches the whole group, and needs no traceback from here
    if hasattr(os, "nice"):
        os.nice(niceness)
    for line in sys.stdin:
        try:
            request = json.loads(line)
            result = JOBS[request["job"]](**request["arguments"])
        except Exception as error:
            _say(error=f"{type(error).__name__}: {error}")
        else:
            _say(result=result)


if __name__ == "__main__":
    main(int(sys.argv[1]))
