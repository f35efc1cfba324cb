from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.catalog.card import BASE_SET, MAX_CODE_LENGTH, Card
from collection.catalog.models import Release
from collection.core.due_work import DueWork, due_index


class SolverJob(DueWork):
    """A request to the solver, and its result once there is one. A finished one holds no personal data."""

    METRIC_KIND = "study"  # its name in the metrics since release 1.0.0

    class Kind(models.TextChoices):
        ANALYSIS = "analysis"
        ADVICE = "advice"
        SUGGESTION = "suggestion"
        STRONGEST_HANDS = "strongest_hands"

    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.CharField(max_length=64)  # a match's id, or a digest of a release and cards
    arguments = models.JSONField()
    # Whose share of the solver it counts against: a keyed digest of a player or an address, until there is a result.
    asked_by = models.CharField(max_length=64, default="", db_default="")
    result = models.JSONField(null=True)
    keep_until = models.DateTimeField(null=True, db_index=True)

    class Meta:
        default_permissions = ()
        indexes = [due_index("studies_due")]
        constraints = [models.UniqueConstraint(fields=["kind", "subject"], name="one_study_per_subject")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.subject}"


class BalanceReport(DueWork):
    class Standing(models.TextChoices):
        QUEUED = "queued", _("Waiting to start")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        INTERRUPTED = "interrupted", _("Interrupted")

    # Not a foreign key, since a report outlives a set that is deleted in preparation.
    set_code = models.CharField(_("card set"), max_length=MAX_CODE_LENGTH, default=BASE_SET, db_default=BASE_SET)
    draft = models.JSONField()  # the cards of that set and of the base set, when the report was ordered
    live = models.ForeignKey(Release, models.PROTECT, related_name="+", verbose_name=_("live release"))
    seed = models.PositiveIntegerField(_("seed"))
    duels = models.PositiveIntegerField(_("duels"))
    standing = models.CharField(_("status"), max_length=16, choices=Standing, default=Standing.QUEUED)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    result = models.JSONField(null=True)
    ordered_at = models.DateTimeField(_("started"), default=timezone.now)
    applied_at = models.DateTimeField(null=True)  # when its suggested values went into the draft

    class Meta:
        verbose_name = _("balance report")
        verbose_name_plural = _("balance reports")
        default_permissions = ()  # those of the draft apply
        indexes = [due_index("reports_due")]

    def __str__(self) -> str:
        return _("Balance report %(number)s") % {"number": self.pk}

    @property
    def cards(self) -> list[Card]:
        return [Card(**card) for card in self.draft]
