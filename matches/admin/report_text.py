"""Turns a finished report's numbers into charts, labelled with the names of cards and races."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from collection.catalog.card import BASE_SET, Card, Race, Tier
from collection.catalog.releases import catalog_at

from ..models import BalanceReport
from ..solver import messages
from .charts import Chart, Row, chart


class Section(NamedTuple):
    title: str
    charts: list[Chart]


def tier_titles(report: BalanceReport) -> dict[str, str]:
    if report.set_code == BASE_SET:
        return {Tier.STARTER: _("Starter cards"), Tier.BOOSTER: _("Booster cards")}
    return {Tier.BOOSTER: _("This set with the base set’s boosters")}


class ReportText:
    def __init__(self, report: BalanceReport) -> None:
        assert report.result is not None
        self.result: messages.BalanceReport = report.result
        self._cards: dict[str, Card] = catalog_at(report.live_id).cards | {card.code: card for card in report.cards}
        self._titles = tier_titles(report)

    def name(self, code: str) -> str:
        return self._cards[code].name(get_language())

    @property
    def dominated(self) -> list[tuple[str, list[tuple[str, list[str]]]]]:
        """For the draft and the live release: each dominated card, with those that dominate it."""
        return [
            (title, [(self.name(card["card"]), [self.name(code) for code in card["by"]]) for card in of["dominated"]])
            for title, of in ((_("Draft"), self.result["draft"]), (_("Live"), self.result["live"]))
        ]

    @property
    def sections(self) -> list[Section]:
        return [
            Section(title, self._charts(self.result["draft"]["tiers"][tier], self.result["live"]["tiers"][tier]))
            for tier, title in self._titles.items()
        ]

    def _charts(self, draft: messages.TierBalance, live: messages.TierBalance) -> list[Chart]:
        first_mover = [
            Row(_("Hidden hands, the normal bot"), draft["first_mover_wins"], live["first_mover_wins"]),
            Row(_("Open hands, perfect play"), draft["perfect_first_mover_wins"], live["perfect_first_mover_wins"]),
        ]
        charts = [
            chart(
                _("Race against race"),
                _("The points, in percent, that a race takes in duels of single-race hands. From 48 to 52 is fair."),
                _rows(draft["round_robin"], live["round_robin"], _race),
                even=0.5,
            ),
            chart(
                _("Each pairing"),
                _("The points, in percent, that the first race takes from the second."),
                _rows(_pairings(draft), _pairings(live), lambda pair: " – ".join(map(_race, pair.split()))),
                even=0.5,
            ),
            chart(
                _("The first mover"),
                _("The games, in percent, won by moving first. A duel evens this out."),
                first_mover,
                even=0.5,
            ),
            chart(
                _("Each race in a mixed hand"),
                _("The points, in percent, gained by holding one more card of the race than the opponent."),
                _rows(draft["race_effects"], live["race_effects"], _race),
                even=0,
            ),
            chart(
                _("Each card"),
                _("The points, in percent, gained by being dealt the card. The strongest come first."),
                self._card_rows(draft["card_effects"], live["card_effects"]),
                even=0,
            ),
        ]
        if "greedy_effects" in draft:
            note = _("The same, when both players take what they can at once and give no thought to the reply.")
            rows = self._card_rows(draft["greedy_effects"], live["greedy_effects"])
            charts.append(chart(_("Each card, in greedy play"), note, rows, even=0))
        return charts

    def _card_rows(self, draft: Mapping[str, messages.Estimate], live: Mapping[str, messages.Estimate]) -> list[Row]:
        return sorted(_rows(draft, live, self.name), key=lambda row: -row.draft["mean"] if row.draft else 1)


def _race(race: str) -> str:
    return str(Race(race).label)


def _pairings(tier: messages.TierBalance) -> dict[str, messages.Estimate]:
    met = tier["pairings"]
    return {f"{race} {rival}": met[race][rival] for race in met for rival in met[race] if race < rival}


def _rows(
    draft: Mapping[str, messages.Estimate], live: Mapping[str, messages.Estimate], label: Callable[[str], str]
) -> list[Row]:
    return [Row(label(key), draft.get(key), live.get(key)) for key in sorted({*draft, *live})]
