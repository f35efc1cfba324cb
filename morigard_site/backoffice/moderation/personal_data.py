from typing import Any

from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json, each_serialized

from .actions import lock_reports
from .models import Case, Report
from .serializers import ReportSerializer


class ExportedCaseSerializer(serializers.Serializer[Any]):
    """A report's text, match or time could give its reporter away, so only its reason is here."""

    closed_at = serializers.DateTimeField()
    decision = serializers.CharField()
    reasons = serializers.SerializerMethodField()
    signs = serializers.ListField(child=serializers.CharField(), help_text="Of farming.")

    def get_reasons(self, case: Case) -> list[str]:
        return sorted(set(case.reports.values_list("reason", flat=True)))


def export(player: Player) -> Json:
    """An open case is left out: exporting after each duel would show which opponent had just reported."""
    made = player.reports_made.select_related("case").order_by("pk")
    closed = player.cases.exclude(closed_at=None).order_by("pk")
    return {
        "reports": each_serialized(ReportSerializer(), made),
        "moderation_cases": each_serialized(ExportedCaseSerializer(), closed),
    }


def erase(player: Player) -> None:
    """The reasons of the player's own reports stay, since they are about someone else."""
    lock_reports(player.reports_made.all(), Report.objects.filter(case__player=player))
    player.cases.all().delete()
    player.reports_made.update(reporter=None, text="", match=None)
