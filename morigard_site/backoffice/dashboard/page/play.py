from django.utils.text import capfirst
from django.utils.translation import gettext as _

from matches.models import Ending, Level, Mode, Opponent

from ..counting.play import RATED
from ..counting.waits import LIMITS
from .tables import Cell, Column, Table, chart_of, column_sums, interval, over_time, share
from .totals import Topic, Totals


def _kinds() -> dict[str, str]:
    return {
        RATED: _("Queue, rated"),
        Opponent.QUEUE: _("Queue, unrated"),
        Opponent.INVITE: _("By invite"),
        Level.EASY: _("Easy bot"),
        Level.NORMAL: _("Normal bot"),
        Level.HARD: _("Hard bot"),
    }


def matches(totals: Totals) -> Table:
    kinds = _kinds()
    columns = [totals.step_column, *map(Column, kinds.values())]
    rows = [
        [first, *(sum(counts[kind, ending] for ending in Ending) for kind in kinds)]
        for first, counts in totals.by_step(Topic.MATCHES).items()
    ]
    note = _(
        "Matches on the day that they finished. A duel is one match, and a cancelled match is none. "
        "A duel from the queue is unrated if a guest plays, or past a pair’s third of the day."
    )
    return over_time(_("Matches by kind"), columns, rows, charts=[chart_of(columns, rows, stacked=True)], note=note)


def endings(totals: Totals) -> Table:
    ways = {
        Ending.BOARD: Column(_("Played out"), _("Matches that went on to the last move.")),
        Ending.RESIGNATION: Column(_("Resigned"), _("Matches in which a player gave up.")),
        Ending.TIMEOUT: Column(_("Out of time"), _("Matches in which a player did not move in time.")),
    }
    counts = totals.summed(Topic.MATCHES)
    by_kind = {title: [counts[kind, ending] for ending in ways] for kind, title in _kinds().items()}
    rows: list[list[Cell]] = [[title, *ended, sum(ended)] for title, ended in by_kind.items() if any(ended)]
    columns = [Column(_("Kind")), *ways.values(), Column(_("In all"))]
    return Table(_("How matches end"), columns, rows, column_sums(_("In all"), rows))


def first_mover(totals: Totals) -> Table:
    columns = [
        Column(_("Mode")),
        Column(_("Games"), _("Games in the matches between people that were played out. A duel has two.")),
        Column(
            _("Won by the first mover"),
            _("The share of those games, with its 95 percent confidence interval."),
            has_intervals=True,
        ),
    ]
    counts = totals.summed(Topic.FIRST_MOVER)
    rows: list[list[Cell]] = [
        [capfirst(mode.label), games, interval(counts[mode, "won"], games)]
        for mode in Mode
        if (games := counts[mode, "games"])
    ]
    return Table(_("The first mover's share"), columns, rows)


def waits(totals: Totals) -> Table:
    columns = [
        Column(_("Wait")),
        Column(_("Times"), _("How often a player entered the queue and waited this long for the duel to begin.")),
        Column(_("Share"), _("Of all the times that players entered the queue.")),
    ]
    counts = totals.summed(Topic.WAITS)
    times = {
        _("%(low)d to %(high)d seconds") % {"low": low, "high": high}: counts["under", high]
        for low, high in zip((0, *LIMITS), LIMITS, strict=False)
    }
    times[_("%(low)d seconds or more") % {"low": LIMITS[-1]}] = counts["under", None]
    times[_("Left with no opponent")] = counts["left",]
    whole = sum(times.values())
    rows: list[list[Cell]] = [[title, count, share(count, whole)] for title, count in times.items() if whole]
    return Table(_("Waits in the queue"), columns, rows, with_meters=True)
