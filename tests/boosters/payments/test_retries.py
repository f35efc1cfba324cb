import threading
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from boosters.payments.providers import retries
from boosters.payments.providers.interface import ProviderError


class Turn(threading.Condition):
    """Does `meanwhile` in place of waiting."""

    def wait(self, timeout):
        self.meanwhile()


def test_a_queue_that_never_clears_is_turned_away_although_each_call_is_quick(monkeypatch):
    clock, turn, calls = SimpleNamespace(now=0, monotonic=lambda: clock.now), Turn(), []
    monkeypatch.setattr(retries, "time", clock)
    monkeypatch.setattr(retries, "_slot_freed", turn)

    def call():
        place = ExitStack()
        place.enter_context(retries.call_slot("busy", retries.new_deadline()))
        calls.append(place)

    def finish_the_oldest():
        clock.now += retries.MAX_WAIT_SECONDS / 8
        calls.pop(0).close()

    turn.meanwhile = finish_the_oldest
    for _ in range(retries.MAX_CONCURRENT_CALLS + 8):
        call()

    with pytest.raises(ProviderError):
        call()

    finish_the_oldest()
    call()  # a free place is anyone's
    while calls:
        finish_the_oldest()
