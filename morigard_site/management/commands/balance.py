import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.urls import reverse

from collection.catalog.card import BASE_SET, Card
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.sheets.writing import WRITERS
from collection.catalog.text import as_code
from collection.catalog.wording import card_label
from collection.core.progress import report_progress
from matches.actions.reports import DEFAULT_SEED, MAX_SEED, make_report, order_report
from matches.actions.suggested_values import suggested_changes, with_suggested_values
from matches.admin.report_text import ReportText
from matches.admin.verdict_text import Line, VerdictText
from matches.models import BalanceReport
from matches.solver.messages import DEFAULT_DUELS, MAX_DUELS, MIN_DUELS

from ...runtime.preparation import prepare_site
from ..base import SiteCommand, whole_number

Writer = Callable[[Sequence[Card]], bytes]


class Command(SiteCommand):
    help = "Judge the balance of a set's draft, and suggest values. The report is kept, with charts, in the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--set", metavar="CODE", type=as_code, default=BASE_SET, help="The base set if left out.")
        parser.add_argument(
            "--suggest", metavar="FILE", help="Also write the set with the suggested values, as .csv or .xlsx."
        )
        parser.add_argument("--seed", type=whole_number(0, MAX_SEED), default=DEFAULT_SEED)
        parser.add_argument(
            "--duels", type=whole_number(MIN_DUELS, MAX_DUELS), default=DEFAULT_DUELS, help="per tier and trial"
        )

    def handle(self, *args: Any, seed: int, duels: int, suggest: str | None, **options: Any) -> None:
        write = None if suggest is None else _writer_for(suggest)
        prepare_site()
        try:
            report = order_report(seed, duels, options["set"], as_job=False)
        except CatalogRefusal as refusal:
            raise CommandError(refusal) from None
        with self.showing_progress():
            make_report(report, lambda share: report_progress(f"Playing: {share:.0%}"))
        if report.result is None:
            raise CommandError(f"The report failed, and can be run again: {report.error}")
        self._print_verdict(VerdictText(report))
        self._print_figures(ReportText(report))
        self.stderr.write(f"With charts: {reverse('admin:matches_balancereport_change', args=[report.pk])}", str)
        if suggest and write:
            self._write_suggestion(report, suggest, write)

    def _print_verdict(self, verdict: VerdictText) -> None:
        self.stdout.write("\n".join([*(line.text for line in verdict.lines), verdict.fair_range]))
        for card, charge, effects in verdict.culprits:
            self.stdout.write(f"  {card_label(card)}, {_values(card)}, {charge.lower()}: {_joined(effects)}")
        if confirmed := verdict.confirmed:
            self.stdout.write("\nSuggested values (top/right/bottom/left):")
            for (before, after), effects in verdict.changes:
                assert before
                assert after
                self.stdout.write(f"  {card_label(after)}, {_values(before)} → {_values(after)}: {_joined(effects)}")
            self.stdout.write("With them, on a fresh seed:")
            for line in confirmed.lines:
                self.stdout.write(f"  {line.text}")

    def _print_figures(self, text: ReportText) -> None:
        self.stdout.write("\nEach figure is in percent, with half of its 95% interval.")
        for section in text.sections:
            for chart in section.charts:
                self.stdout.write(f"\n{section.title}: {chart.title.lower()}\n{chart.note}")
                self.stdout.write(f"{'':42}{'draft':>14}{'live':>14}")
                for line in chart.lines:
                    figures = {mark.kind: mark.figure for mark in line.marks}
                    self.stdout.write(f"  {line.label:40}{figures.get('draft', ''):>14}{figures.get('live', ''):>14}")
        for title, cards in text.dominated:
            listed = "; ".join(f"{card} (by {', '.join(betters)})" for card, betters in cards)
            self.stdout.write(f"\nDominated cards, {title.lower()}: {listed or 'none'}")

    def _write_suggestion(self, report: BalanceReport, file: str, write: Writer) -> None:
        """The file has the whole set, so it can be imported with or without `--replace`, and with no change at all."""
        cards = [card for card in with_suggested_values(report, report.cards) if card.set == report.set_code]
        try:
            Path(file).write_bytes(write(cards))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        option = "" if report.set_code == BASE_SET else f" --set {report.set_code}"
        if count := len(suggested_changes(report)):
            news = (
                f"Wrote {file}, with new values for {count} of its cards. To take them: catalog import {file}{option}"
            )
        else:
            news = f"Wrote {file}. No new values are suggested, so it holds the draft as it is."
        self.stderr.write(news, str)


def _writer_for(file: str) -> Writer:
    """Refuses a bad name now, and not after a minute of duels."""
    path = Path(file)
    if (write := WRITERS.get(path.suffix.lower().removeprefix("."))) is None:
        raise CommandError(f"The name {file!r} must end in .csv or .xlsx.")
    if not os.access(path.parent, os.W_OK):
        raise CommandError(f"Cannot write {file}: its folder is missing or read-only.")
    return write


def _values(card: Card) -> str:
    return "/".join(map(str, card.values))


def _joined(lines: list[Line]) -> str:
    return ", ".join(line.text for line in lines)
