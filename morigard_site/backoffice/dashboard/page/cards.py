"""The cards' figures. They cover a release's whole life, since a few days are seldom enough to judge a card."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from collection.catalog.releases import catalog_at, live_catalog
from matches.actions.reports import latest_card_effects

from ..models import Counts, DailyTotal
from .tables import Cell, Column, Interval, Table, interval
from .totals import Topic, Totals

RELEASES_BESIDE_A_CARD = 6


def releases_played() -> list[int]:
    """Newest first."""
    totals = DailyTotal.objects.filter(topic=Topic.CARDS)
    return list(totals.order_by("-release").values_list("release", flat=True).distinct())


def counts_by_release(releases: Iterable[int]) -> defaultdict[int, Counts]:
    counts: defaultdict[int, Counts] = defaultdict(Counter)
    for total in DailyTotal.objects.filter(topic=Topic.CARDS, release__in=releases).iterator(100):
        counts[total.release].update(total.counts)
    return counts


def simulated_points() -> dict[str, Interval]:
    """For the live release's cards. The report gives each card's gain over the half that an even hand takes."""
    simulated = latest_card_effects()
    effects = simulated.effects if simulated else {}
    return {code: Interval(0.5 + gain["mean"], 0.5 + gain["low"], 0.5 + gain["high"]) for code, gain in effects.items()}


def figure_columns() -> list[Column]:
    return [
        Column(_("Chosen"), _("How many of the hands that players chose for themselves held the card.")),
        Column(_("Share of chosen hands"), _("The same, as a share of all chosen hands."), has_intervals=True),
        Column(
            _("Points when chosen"),
            _("The share of the points that those hands took. A win is one point and a draw is half."),
            has_intervals=True,
        ),
        Column(_("Dealt"), _("How many times a player was dealt the card, in either game of a match.")),
        Column(_("Points when dealt"), _("The share of the points that those players took."), has_intervals=True),
        Column(
            _("Points in simulation"),
            _("The share that bots take with the card in the latest balance report. For the live release only."),
            has_intervals=True,
        ),
    ]


def figures_of(code: str, counts: Counts, simulated: Interval | None) -> list[Cell]:
    chosen, dealt = counts[code, "chosen", "hands"], counts[code, "dealt", "hands"]
    return [
        chosen,
        interval(chosen, counts["", "chosen", "hands"]),
        interval(counts[code, "chosen", "half_points"] / 2, chosen),
        dealt,
        interval(counts[code, "dealt", "half_points"] / 2, dealt),
        simulated,
    ]


def note() -> str:
    return _(
        "From all of a release's finished matches between people, except those that ran out of time. "
        "In brackets is the 95 percent confidence interval."
    )


def by_card(totals: Totals) -> Table:
    """The most often chosen card comes first."""
    release, columns = totals.release, [Column(_("Card")), *figure_columns()]
    if release is None:
        return Table(_("Cards in real matches"), columns, [], note=note())
    counts = counts_by_release([release])[release]
    simulated = simulated_points() if release == live_catalog().version else {}
    cards = sorted(catalog_at(release).cards.values(), key=lambda card: -counts[card.code, "chosen", "hands"])
    rows = [[card.name(get_language()), *figures_of(card.code, counts, simulated.get(card.code))] for card in cards]
    title = _("Cards of release %(release)d in real matches") % {"release": release}
    return Table(title, columns, rows, note=note())


def card_by_release(code: str) -> Table:
    """One card in the live release, and in the latest ones that were played."""
    live = live_catalog().version
    releases = sorted({live, *releases_played()[:RELEASES_BESIDE_A_CARD]}, reverse=True)
    counts, simulated = counts_by_release(releases), {live: simulated_points().get(code)}
    rows = [
        [str(release), *figures_of(code, counts[release], simulated.get(release))]
        for release in releases
        if code in catalog_at(release).cards
    ]
    return Table(_("In real matches"), [Column(_("Release")), *figure_columns()], rows, note=note())


def glances() -> dict[str, list[str]]:
    """The lines that fit under each live card in the draft's list. Points are of dealt hands if nobody chose it."""
    catalog, simulated = live_catalog(), simulated_points()
    counts = counts_by_release([catalog.version])[catalog.version]
    labels = [pgettext("card", "chosen"), pgettext("card", "points"), pgettext("card", "simulated")]
    lines = {}
    for code in catalog.cards:
        chosen, share, points, _dealt, dealt_points, bots = figures_of(code, counts, simulated.get(code))
        lines[code] = [
            f"{label}: {cell.share:.0%} ± {50 * (cell.high - cell.low):.0f}"
            for label, cell in zip(labels, (chosen and share, points or dealt_points, bots), strict=True)
            if isinstance(cell, Interval)
        ]
    return lines
