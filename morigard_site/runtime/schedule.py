"""The queues, and the chores that sweep for each. Queues share no thread, so none can delay another.

The schedule runs on threads rather than through Celery's beat, so that it goes on while Redis is away.
"""

from typing import NamedTuple

from collection.accounts.tasks import forget_dead_tokens
from matches.tasks import sweep_clocks, sweep_queue

from ..tasks import forget_old_keys, forget_old_sessions
from .threads import Chore

MINUTE = 60
HOUR = 60 * MINUTE


class Queue(NamedTuple):
    threads: int  # for nudges; the chores have one more
    chores: list[Chore]


QUEUES = {
    "clocks": Queue(1, [Chore(sweep_clocks, 1), Chore(sweep_queue, 1)]),
    "errands": Queue(
        4, [Chore(forget_old_keys, MINUTE), Chore(forget_dead_tokens, HOUR), Chore(forget_old_sessions, HOUR)]
    ),
}
