from datetime import timedelta
from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from collection.core.due_work import DueWork
from collection.core.json import to_json
from collection.inbox.models import Message

MAX_URL_LENGTH = 500
RETRY_FOR = timedelta(days=1)
# After this many failures in a row the receiver counts as down, and is sent one delivery at a time until it answers.
DOWN_AFTER = 20


def validate_address(url: str) -> None:
    """Django's own validator refuses a host with no dot, which is how containers name each other."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and (parts.hostname or "").encode("idna") and parts.port != 0
    except ValueError:
        usable = False
    if not usable or " " in url or not url.isprintable():
        raise ValidationError(gettext("Give a whole address that begins with https:// or http://."))
    if "@" in parts.netloc or "#" in url:
        raise ValidationError(gettext("The address cannot hold a name, a password or a # part."))


class Webhook(models.Model):
    url = models.CharField(
        pgettext_lazy("webhook", "address"), max_length=MAX_URL_LENGTH, validators=[validate_address]
    )
    # Empty for all of them, including those that a later release adds.
    types = models.JSONField(pgettext_lazy("webhook", "events"), default=list, blank=True)
    secret = models.CharField(max_length=64, editable=False)  # signing needs it as it is, so it cannot be hashed
    # Replaced secrets, each with the Unix time until which it signs too.
    old_secrets = models.JSONField(default=dict, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    disabled_at = models.DateTimeField(null=True, editable=False)
    disabled_by_game = models.BooleanField(default=False, editable=False)
    failures = models.PositiveIntegerField(default=0, editable=False)  # in a row
    failing_since = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")
        # The game sends requests to this address from inside the operator's network, so only a superuser sets it.
        default_permissions = ("view",)

    def __str__(self) -> str:
        """Without the query, which may hold a token of the receiver's."""
        return self.url.partition("?")[0]

    @property
    def is_down(self) -> bool:
        return self.failures >= DOWN_AFTER

    @property
    def state(self) -> str:
        """As `webhook list` and the metrics name it."""
        if self.disabled_at:
            return "abandoned" if self.disabled_by_game else "disabled"
        return "failing" if self.failures else "working"

    @property
    def overlapping_secrets(self) -> dict[str, float]:
        return {secret: until for secret, until in self.old_secrets.items() if until > timezone.now().timestamp()}


def _webhook_field(related_name: str) -> "models.ForeignKey[Webhook, Webhook]":
    """A process may write for a webhook that was deleted a moment ago, and a constraint would fail a player's move."""
    return models.ForeignKey(
        Webhook,
        models.DO_NOTHING,
        db_constraint=False,
        db_index=False,
        related_name=related_name,
        verbose_name=_("webhook"),
    )


class WebhookDelivery(DueWork):
    """One event for one webhook. It is due while it waits, and `attempts` keeps its count afterwards."""

    LEASE = timedelta(seconds=30)
    METRIC_KIND = "webhook"

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("delivery", "waiting")
        DELIVERED = "delivered", pgettext_lazy("delivery", "delivered")
        FAILED = "failed", pgettext_lazy("delivery", "failed")

    class Fault(models.TextChoices):
        TIMEOUT = "timeout", _("No answer in time")
        UNKNOWN_HOST = "unknown_host", _("The host's name is not known")
        CERTIFICATE = "certificate", _("The certificate is not trusted")
        CONNECTION = "connection", _("The connection was refused or broken")
        MALFORMED = "malformed", _("The answer is not HTTP, or its headers are too large")

    uuid = models.UUIDField("webhook-id", default=uuid4, unique=True, editable=False)
    webhook = _webhook_field("deliveries")
    type = models.CharField(pgettext_lazy("webhook", "event"), max_length=32)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", verbose_name=_("player")
    )
    ids = models.JSONField(default=dict)  # the body's `data`, but for the player
    happened_at = models.DateTimeField(_("time"), default=timezone.now)
    queued_at = models.DateTimeField(default=timezone.now)  # when the day of retries began
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    # The last attempt. The answer's body is never stored.
    tried_at = models.DateTimeField(_("last attempt"), null=True)
    http_status = models.PositiveSmallIntegerField(null=True)
    fault = models.CharField(max_length=16, choices=Fault, blank=True)

    class Meta:
        verbose_name = _("webhook delivery")
        verbose_name_plural = _("webhook deliveries")
        default_permissions = ("view",)
        # Neither time has an index of its own, which PostgreSQL would take, and read through another webhook's backlog.
        indexes = [
            models.Index(
                fields=["webhook", "due_at"], condition=models.Q(due_at__isnull=False), name="deliveries_due_by_webhook"
            ),
            models.Index(fields=["webhook", "status", "queued_at", "id"], name="deliveries_by_webhook"),
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.uuid}"

    @property
    def data(self) -> dict[str, str]:
        return dict(sorted(self.ids.items())) | ({"player": str(self.player_id)} if self.player_id else {})

    @property
    def body(self) -> bytes:
        """The same for every attempt."""
        return to_json({"type": self.type, "timestamp": self.happened_at, "data": self.data})


class Broadcast(models.Model):
    """A message to many players, of which a webhook has yet to be told. Its deliveries are written as they are sent."""

    webhook = _webhook_field("broadcasts")
    message = models.ForeignKey(Message, models.CASCADE, related_name="+", db_index=False)
    last_player = models.UUIDField(null=True)  # recipients are taken in the order of their ids

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"message {self.message_id} to webhook {self.webhook_id}"
