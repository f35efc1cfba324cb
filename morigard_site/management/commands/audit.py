from itertools import chain
from typing import Any

from django.core.management import CommandError

from ...backoffice.audit import auditing
from ...runtime.preparation import require_site
from ..base import SiteCommand


class Command(SiteCommand):
    help = "Check every stored invariant, also while serving. Exits 0 only if all hold."

    def handle(self, *args: Any, **options: Any) -> None:
        require_site()
        count = 0
        with self.showing_progress(), auditing() as findings:
            for invariant, faults in findings.items():
                first = next(faults, None)
                self.print_line(f"{'BROKEN' if first else 'ok':6} {invariant}")
                for fault in chain([first], faults) if first else ():
                    self.print_line(f"       - {fault}")
                    count += 1
        if count:
            raise CommandError(f"The audit found {count} fault{'s' * (count > 1)}.")
