"""A fake `timezone.now`, for this process only."""

from datetime import datetime, timedelta

from django.utils import timezone

from matches.actions.outages import record_web_process
from matches.tasks import sweep_clocks, sweep_queue


class Clock:
    """Stands still until it is moved, so a slow machine cannot look like an outage."""

    def __init__(self, monkeypatch):
        self.now = timezone.now()
        clock = self

        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return clock.now

        monkeypatch.setattr(timezone, "datetime", Stopped)

    def jump(self, **by):
        self.now += timedelta(**by)

    def run(self, seconds=0, *, web=True):
        """Run the site now, and again every five seconds for so long."""
        for step in [0] + [5] * (seconds // 5):
            self.jump(seconds=step)
            if web:
                record_web_process()
            sweep_clocks()
            sweep_queue()
