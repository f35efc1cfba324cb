from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, pgettext_lazy

from collection.core.due_work import DueWork
from matches.models import Match

MAX_TEXT_LENGTH = 500
MAX_NOTE_LENGTH = 200
MAX_REPORTS_BY_ONE_PLAYER = 5  # in one case


class ReportReason(models.TextChoices):
    NAME = "name", _("offensive name")
    FARMING = "farming", _("arranged duels")
    CHEATING = "cheating", _("cheating")
    STALLING = "stalling", _("stalling")
    OTHER = "other", _("something else")


class Decision(models.TextChoices):
    DISMISSED = "dismissed", pgettext_lazy("decision", "dismissed")
    RENAMED = "renamed", pgettext_lazy("decision", "renamed")
    BANNED = "banned", pgettext_lazy("decision", "banned")


class Case(models.Model):
    """An item of the moderation queue: the reports of one player, and their farming flag if they have one.

    The player's lock guards it. Of a flag it keeps the period and a summary; the evidence is the duels themselves.
    """

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="cases")
    opened_at = models.DateTimeField(default=timezone.now)

    signs = models.JSONField(default=list)  # values of Sign; empty if there is no flag
    suspect_wins = models.PositiveIntegerField(default=0)
    flagged_since = models.DateTimeField(null=True)
    flagged_until = models.DateTimeField(null=True)

    decision = models.CharField(pgettext_lazy("case", "decision"), max_length=16, choices=Decision, blank=True)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    note = models.CharField(_("note"), max_length=MAX_NOTE_LENGTH, blank=True)

    class Meta:
        verbose_name = _("moderation case")
        verbose_name_plural = _("moderation queue")
        default_permissions = ("view",)
        permissions = [("close_case", gettext_noop("Can decide on reports and flags"))]
        indexes = [models.Index(fields=["closed_at", "opened_at"], name="cases_by_closing")]
        constraints = [
            models.UniqueConstraint(fields=["player"], condition=models.Q(closed_at=None), name="one_open_case"),
            models.CheckConstraint(
                condition=models.Q(closed_at=None, decision="")
                | (models.Q(closed_at__isnull=False) & ~models.Q(decision="")),
                name="closed_by_a_decision",
            ),
        ]

    def __str__(self) -> str:
        return _("Case %(number)d") % {"number": self.pk}

    def count_reasons(self) -> list[tuple[str, int]]:
        """The reports' reasons in words, the commonest first."""
        counts = self.reports.values_list("reason").annotate(count=models.Count("pk")).order_by("-count", "reason")
        return [(str(ReportReason(reason).label), count) for reason, count in counts]


class Report(models.Model):
    """Erasing its reporter leaves only the reason and the time."""

    # The reporter is shown this, because a serial id would tell how many reports others have made.
    uuid = models.UUIDField(default=uuid4, editable=False)
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="reports_made")
    reason = models.CharField(max_length=16, choices=ReportReason)
    text = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"report {self.pk}"


class FarmingScan(DueWork):
    """How far the search for farming has got: one row."""

    LEASE = timedelta(minutes=1)
    METRIC_KIND = "farming_scan"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    scanned_until = models.DateTimeField()  # the winners of the duels that had ended by then have been judged

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_farming_scan")]

    def __str__(self) -> str:
        return f"scanned until {self.scanned_until}"
