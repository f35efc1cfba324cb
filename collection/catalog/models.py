from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Release(models.Model):
    """A published catalog. Immutable, so a process may keep one for good."""

    version = models.PositiveIntegerField(_("version"), primary_key=True)
    cards = models.JSONField(editable=False)  # a list with the fields of each Card
    note = models.CharField(_("note"), max_length=200, blank=True)
    published_at = models.DateTimeField(_("published"), default=timezone.now)

    class Meta:
        verbose_name = _("release")
        verbose_name_plural = _("releases")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return str(self.version)


class CatalogState(models.Model):
    """The one row that publishing and the first sale both lock."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    live = models.ForeignKey(Release, models.PROTECT, related_name="+")
    # Set by the first sale. From then on codes, races and tiers are fixed.
    frozen = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_catalog_state")]

    def __str__(self) -> str:
        return f"release {self.live_id}"
