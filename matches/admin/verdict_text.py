"""A finished report's verdict and suggestion in words, for the admin and the command line."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from collection.catalog.card import Card, Race
from collection.catalog.changes import Change
from collection.catalog.wording import some_of

from ..actions.suggested_values import suggested_changes
from ..models import BalanceReport
from ..solver.balance.verdict import FAIR_CARD, FAIR_RACE, FAIR_SET, FairRange, Style, card_effects, judge
from ..solver.messages import Estimate, Figures
from .charts import percent
from .report_text import tier_titles


class Line(NamedTuple):
    text: str
    alarm: bool = False


class Culprit(NamedTuple):
    card: Card
    charge: str
    effects: list[Line]


class SuggestedChange(NamedTuple):
    change: Change
    effects: list[Line]  # before and after


class VerdictText:
    """Of the draft's figures, or of the `tiers` given."""

    def __init__(self, report: BalanceReport, tiers: Mapping[str, Figures] | None = None) -> None:
        assert report.result is not None
        self._report, self._suggestion = report, report.result.get("suggestion")
        self._tiers: Mapping[str, Figures] = tiers or report.result["draft"]["tiers"]
        self._cards = {card.code: card for card in report.cards}
        self._effects = card_effects(self._tiers)
        self._verdict = judge(self._tiers)

    @property
    def lines(self) -> list[Line]:
        return [*self._card_lines(), *self._set_lines(), *self._race_lines()]

    @property
    def fair_range(self) -> str:
        """What the cards' figures mean. A report from release 1.0.0 has none for greedy play."""
        measured = {style for effects in self._effects.values() for style in effects}
        ranges = [
            f"{_in_style(style)} {_span(fair, signed=True)}" for style, fair in FAIR_CARD.items() if style in measured
        ]
        message = _("A card’s figure is the points, out of 100, that a hand gains by holding it. Fair: %(ranges)s.")
        return message % {"ranges": "; ".join(ranges)}

    @property
    def culprits(self) -> list[Culprit]:
        charges = {_("Too strong"): self._verdict.too_strong, _("Too weak"): self._verdict.too_weak}
        return [
            Culprit(self._cards[code], charge, [_effect_line(*effect) for effect in self._effects[code].items()])
            for charge, codes in charges.items()
            for code in codes
        ]

    @property
    def confirmed(self) -> "VerdictText | None":
        """The verdict as it would be with the suggested values."""
        return VerdictText(self._report, {**self._tiers, **self._suggestion["tiers"]}) if self._suggestion else None

    @property
    def changes(self) -> list[SuggestedChange]:
        after = card_effects(self._suggestion["tiers"]) if self._suggestion else {}
        return [
            SuggestedChange(
                change,
                [
                    _effect_line(style, before, after[change.card.code][style])
                    for style, before in self._effects[change.card.code].items()
                ],
            )
            for change in suggested_changes(self._report)
        ]

    def _card_lines(self) -> list[Line]:
        too_strong, too_weak, doubtful = (
            {"cards": some_of([self._cards[code].name(get_language()) for code in codes])} if codes else None
            for codes in (self._verdict.too_strong, self._verdict.too_weak, self._verdict.doubtful)
        )
        lines = []
        if too_strong:
            lines.append(Line(_("Too strong: %(cards)s.") % too_strong, alarm=True))
        if too_weak:
            lines.append(Line(_("Too weak: %(cards)s.") % too_weak, alarm=True))
        if doubtful:
            lines.append(Line(_("Just outside the fair range, perhaps by chance: %(cards)s.") % doubtful))
        return lines or [Line(_("Every card is in the fair range."))]

    def _set_lines(self) -> list[Line]:
        points, excess = self._verdict.against_base, self._verdict.set_excess
        if points is None:
            return []
        if excess > 0:
            finding = _("The set outclasses the base set’s boosters.")
        elif excess < 0:
            finding = _("The base set’s boosters outclass this set.")
        else:
            finding = _("The set is on a level with the base set’s boosters.")
        detail = _("Its hands take %(points)s%% of the points from theirs; fair is %(range)s.")
        return [
            Line(f"{finding} {detail % {'points': percent(points['mean']), 'range': _span(FAIR_SET)}}", bool(excess))
        ]

    def _race_lines(self) -> list[Line]:
        lines = []
        for tier, title in tier_titles(self._report).items():
            points = self._tiers[tier]["round_robin"]
            ranked = sorted(points, key=lambda race: -points[race]["mean"])
            figures = ", ".join(f"{Race(race).label} {percent(points[race]['mean'])}%" for race in ranked)
            uneven = any(FAIR_RACE.sure_excess(share) for share in points.values())
            if not points:
                message = _("%(tier)s: no two races have five cards each, so the races were not compared.")
            elif uneven:
                message = _("%(tier)s: the races are uneven. %(figures)s; fair is %(range)s.")
            elif any(FAIR_RACE.excess(share["mean"]) for share in points.values()):
                message = _("%(tier)s: the races differ, perhaps by chance. %(figures)s; fair is %(range)s.")
            else:
                message = _("%(tier)s: the races are even. %(figures)s.")
            lines.append(Line(message % {"tier": title, "figures": figures, "range": _span(FAIR_RACE)}, uneven))
        return lines


def _in_style(style: Style) -> str:
    return _("in careful play") if style == "careful" else _("in greedy play")


def _effect_line(style: Style, *effects: Estimate) -> Line:
    """One figure, or one before a change and one after it."""
    figures = " → ".join(percent(effect["mean"], signed=True) for effect in effects)
    return Line(f"{figures} {_in_style(style)}", bool(FAIR_CARD[style].sure_excess(effects[-1])))


def _span(fair: FairRange, *, signed: bool = False) -> str:
    """A gain in points has a sign, and a share is in percent."""
    low, high = (f"{100 * bound:+.0f}".replace("-", "−") if signed else f"{bound:.0%}" for bound in fair)
    return _("from %(low)s to %(high)s") % {"low": low, "high": high}
