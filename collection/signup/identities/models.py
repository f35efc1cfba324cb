import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

# The issuers that are not OpenID Connect ones, which go by their URLs.
TELEGRAM = "telegram"
OPERATOR = "operator"

MAX_ISSUER_LENGTH = MAX_SUBJECT_LENGTH = 255


class Identity(models.Model):
    """An account elsewhere that signs in as this player. `subject` is its id at the issuer."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="identities", db_index=False)
    issuer = models.CharField(max_length=MAX_ISSUER_LENGTH)
    subject = models.CharField(max_length=MAX_SUBJECT_LENGTH)
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["subject", "issuer"], name="one_player_per_identity"),
            models.UniqueConstraint(fields=["player", "issuer"], name="one_identity_per_issuer"),
        ]

    def __str__(self) -> str:
        return f"identity {self.pk}"


class SpentNonce(models.Model):
    """A nonce that has been used, kept until it would be refused for its age. Unused ones are signed, not stored."""

    nonce = models.CharField(primary_key=True, max_length=128)
    retry_digest = models.CharField(max_length=64, blank=True)  # tells a retry of that request from a replay
    spent_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"nonce spent at {self.spent_at}"


class BannedIdentity(models.Model):
    """What is kept of an identity whose player was erased while banned: a keyed hash of its issuer and subject."""

    digest = models.CharField(primary_key=True, max_length=64)
    key_id = models.CharField(max_length=16)  # shows when the site no longer has the key that made the hash
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="banned_identities")
    ends_at = models.DateTimeField(null=True)  # null for a ban for good

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"banned identity of {self.player_id}"
