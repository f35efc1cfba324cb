from uuid import uuid4

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language, gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from collection.catalog.models import CardSet, Release
from collection.core.due_work import DueWork, due_index
from collection.wallet.models import MAX_COINS_AT_ONCE

MAX_TITLE_LENGTH = 100
MAX_BODY_LENGTH = 2000

_AT_MOST = [MaxValueValidator(MAX_COINS_AT_ONCE)]


class Audience(models.TextChoices):
    EVERYONE = "everyone", _("Everyone")
    PLAYER = "player", _("One player")
    ACTIVE = "active", _("Those who were active in a period")
    PAID = "paid", _("Those who have paid")
    COMPLETED = "completed", _("Those who have completed a set")
    HANDS = "hands", _("Those whose saved hand has a changed card")


class Message(DueWork):
    """One row, however many players it is for. It is due while it waits to be sent, and is never edited."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)  # its id in the API
    title_en = models.CharField(_("English title"), max_length=MAX_TITLE_LENGTH, blank=True)
    body_en = models.TextField(_("English text"), max_length=MAX_BODY_LENGTH, blank=True)
    title_ru = models.CharField(_("Russian title"), max_length=MAX_TITLE_LENGTH, blank=True)
    body_ru = models.TextField(_("Russian text"), max_length=MAX_BODY_LENGTH, blank=True)

    coins = models.PositiveIntegerField(_("coins"), default=0, validators=_AT_MOST)
    boosters = models.PositiveSmallIntegerField(_("sealed boosters"), default=0)
    card_set = models.ForeignKey(CardSet, models.PROTECT, null=True, related_name="+", verbose_name=_("boosters' set"))
    # Null until the message is sent, if it is to be the set's lowest price.
    booster_value = models.PositiveIntegerField(
        _("coins in place of a booster"), null=True, blank=True, validators=_AT_MOST
    )

    audience = models.CharField(_("recipients"), max_length=16, choices=Audience, default=Audience.EVERYONE)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False, verbose_name=_("player")
    )
    active_from = models.DateTimeField(_("active from"), null=True, blank=True)
    active_until = models.DateTimeField(_("active until"), null=True, blank=True)
    completed_set = models.ForeignKey(
        CardSet, models.PROTECT, null=True, related_name="+", verbose_name=_("completed set")
    )
    release = models.ForeignKey(Release, models.PROTECT, null=True, related_name="+")  # for `Audience.HANDS`
    cause = models.CharField(max_length=100, blank=True)  # if set, a player gets one message for it

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False, verbose_name=_("author")
    )
    leaves_out_author = models.BooleanField(default=False)
    send_at = models.DateTimeField(_("time of sending"), null=True, blank=True)  # as asked for; null for at once
    sent_at = models.DateTimeField(null=True)
    recipient_count = models.PositiveIntegerField(_("number of recipients"), null=True)  # when it was sent
    expires_at = models.DateTimeField(_("expiry"), null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("message")
        verbose_name_plural = _("messages")
        default_permissions = ()
        permissions = [
            ("view_message", gettext_noop("Can view messages to players")),
            ("add_message", gettext_noop("Can send messages to players")),
            ("withdraw_message", gettext_noop("Can withdraw messages to players")),
        ]
        indexes = [
            due_index("messages_due"),
            models.Index(fields=["audience", "sent_at"], name="messages_by_audience"),
            models.Index(fields=["player"], name="messages_to_player"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "cause"], condition=~Q(cause=""), name="one_message_per_cause"),
            models.CheckConstraint(
                condition=Q(audience=Audience.PLAYER) ^ Q(player=None), name="only_a_personal_message_has_a_player"
            ),
            models.CheckConstraint(
                condition=Q(boosters=0)
                | Q(card_set__isnull=False) & (Q(sent_at=None) | Q(booster_value__isnull=False)),
                name="given_boosters_have_a_set_and_a_value",
            ),
        ]

    def __str__(self) -> str:
        """Not the title, which may be personal."""
        return gettext("Message %(number)s") % {"number": self.pk}

    def title(self, language: str | None = None) -> str:
        return _in_language(language, self.title_en, self.title_ru)

    def body(self, language: str | None = None) -> str:
        return _in_language(language, self.body_en, self.body_ru)

    @property
    def has_gift(self) -> bool:
        return bool(self.coins or self.boosters)

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def is_gone(self) -> bool:
        return self.withdrawn_at is not None or self.has_expired


def _in_language(language: str | None, english: str, russian: str) -> str:
    return russian or english if (language or get_language()) == "ru" else english or russian


class Stage(models.IntegerChoices):
    """How far a player has got with a message. It only grows, so it is also the version in the `inbox` events."""

    UNREAD = 1
    GIFT_WAITING = 2
    DONE = 3
    GONE = 4  # withdrawn or expired; never stored


class Delivery(models.Model):
    """A message in one player's inbox. For a message to everyone, it is made when the player reads that."""

    message = models.ForeignKey(Message, models.PROTECT, related_name="deliveries")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="deliveries", db_index=False)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.UNREAD)
    changed_at = models.DateTimeField(null=True)  # when `stage` last changed
    cards = models.JSONField(default=list)  # the codes of the changed cards that were in the player's hands

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "message"], name="one_delivery_of_a_message")]

    def __str__(self) -> str:
        return f"message {self.message_id} to {self.player_id}"


class Claim(models.Model):
    """What a player got from a message's gift. Immutable."""

    message = models.ForeignKey(Message, models.PROTECT, related_name="claims")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="claims", db_index=False)
    coins = models.PositiveBigIntegerField()  # including those given in place of boosters
    boosters = models.JSONField(default=list)  # the ids of those that were handed over
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "message"], name="one_claim_of_a_gift")]

    def __str__(self) -> str:
        return f"claim {self.pk}"

    @property
    def cause(self) -> str:
        """Names this claim's entry in the ledger."""
        return f"{self.message.uuid}:{self.player_id}"
