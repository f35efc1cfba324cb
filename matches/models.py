import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.catalog.card import LONGEST_CODE
from collection.catalog.models import Release
from collection.draws.models import Secret

SHORTEST_TURN_SECONDS = 2
DEFAULT_TURN_SECONDS = 24 * 60 * 60
LONGEST_TURN_SECONDS = 3 * DEFAULT_TURN_SECONDS


class Opponent(models.TextChoices):
    INVITE = "invite", _("invite")


class Mode(models.TextChoices):
    BASIC = "basic", _("basic")
    EXTENDED = "extended", _("extended")


class Format(models.TextChoices):
    SINGLE = "single", _("single game")
    DUEL = "duel", _("duel")


class Status(models.TextChoices):
    WAITING = "waiting", _("waiting")
    PLAYING = "playing", _("playing")
    FINISHED = "finished", _("finished")
    CANCELLED = "cancelled", _("cancelled")


class Ending(models.TextChoices):
    BOARD = "board", _("full board")
    RESIGNATION = "resignation", _("resignation")
    TIMEOUT = "timeout", _("time-out")


class Match(models.Model):
    """The terms, the deal and the outcome. Boards are not stored: they are replayed from the moves."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    version = models.PositiveIntegerField(default=1)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)

    opponent = models.CharField(_("opponent"), max_length=16, choices=Opponent)
    mode = models.CharField(_("mode"), max_length=16, choices=Mode)
    format = models.CharField(_("format"), max_length=16, choices=Format)
    open_hands = models.BooleanField(_("open hands"))
    turn_seconds = models.PositiveIntegerField(_("seconds a turn"))
    invite_code = models.CharField(max_length=16, unique=True, null=True)  # noqa: DJ001  (nulls are not duplicates)
    release = models.ForeignKey(Release, models.PROTECT, related_name="+", db_index=False)

    first = models.PositiveSmallIntegerField(null=True)  # the lot
    deals = models.JSONField(default=list, editable=False)  # codes, per game and seat; secret while playing
    ply = models.PositiveSmallIntegerField(default=0)  # the moves made

    winner = models.PositiveSmallIntegerField(null=True)  # a seat; none in a draw
    ending = models.CharField(_("ending"), max_length=16, choices=Ending, blank=True)

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def game_count(self) -> int:
        return 2 if self.format == Format.DUEL else 1


class Seat(models.Model):
    match = models.ForeignKey(Match, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats", db_index=False)
    secret = models.OneToOneField(Secret, models.PROTECT)
    chosen = models.JSONField(null=True, editable=False)  # the codes of a chosen hand, as they were on sitting down

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["player", "id"], name="seats_of_player")]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_player_per_seat"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_per_player"),
            models.CheckConstraint(condition=models.Q(number__lte=1), name="two_seats"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of {self.match_id}"


class Move(models.Model):
    """Immutable."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="moves", db_index=False)
    ply = models.PositiveSmallIntegerField()
    card = models.CharField(max_length=LONGEST_CODE)
    sector = models.PositiveSmallIntegerField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "ply"], name="one_move_per_ply")]

    def __str__(self) -> str:
        return f"{self.card} on {self.sector}"
