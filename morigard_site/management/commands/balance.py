from typing import Any

from django.core.management import CommandError, CommandParser
from django.urls import reverse

from matches.actions.reports import DEFAULT_SEED, MAX_SEED, DraftUnplayable, make_report, order_report
from matches.admin.report_text import ReportText
from matches.solver.messages import DEFAULT_DUELS, MAX_DUELS, MIN_DUELS

from ...runtime.preparation import prepare_site
from ..base import SiteCommand, whole_number


class Command(SiteCommand):
    help = "Measure the balance of the draft against the live release. The report is kept, with charts, in the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=whole_number(0, MAX_SEED), default=DEFAULT_SEED)
        parser.add_argument(
            "--duels", type=whole_number(MIN_DUELS, MAX_DUELS), default=DEFAULT_DUELS, help="per tier and trial"
        )

    def handle(self, *args: Any, seed: int, duels: int, **options: Any) -> None:
        prepare_site()
        try:
            report = order_report(seed, duels, as_job=False)
        except DraftUnplayable as refusal:
            raise CommandError(refusal.detail) from None
        make_report(report, self._show_progress)
        if report.result is None:
            raise CommandError(f"The report failed, and can be run again: {report.error}")
        self._print(ReportText(report))
        self.stderr.write(f"\rWith charts: {reverse('admin:matches_balancereport_change', args=[report.pk])}", str)

    def _show_progress(self, progress: float) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"\rPlaying: {progress:.0%}", str, ending="")
            self.stderr.flush()

    def _print(self, text: ReportText) -> None:
        self.stdout.write("Each figure is in percent, with half of its 95% interval.")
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
