from typing import Any

from django.core.management import CommandError

from ...backoffice.audit import audit_site
from ...runtime.preparation import require_site
from ..base import SiteCommand


class Command(SiteCommand):
    help = "Check every stored invariant, also while serving. Exits 0 only if all hold."

    def handle(self, *args: Any, **options: Any) -> None:
        require_site()
        findings = audit_site()
        for invariant, faults in findings.items():
            self.stdout.write(f"{'BROKEN' if faults else 'ok':6} {invariant}")
            for fault in faults:
                self.stdout.write(f"       - {fault}")
        if count := sum(map(len, findings.values())):
            raise CommandError(f"The audit found {count} fault{'s' * (count > 1)}.")
