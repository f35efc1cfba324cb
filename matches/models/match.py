import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.catalog.card import MAX_CODE_LENGTH
from collection.catalog.models import Release
from collection.core.due_work import DueWork, due_index
from collection.draws.models import Secret

from .choices import Ending, Format, Level, Mode, Opponent, Outcome, Status


class Match(DueWork):
    """The terms, the deal and the outcome. Boards are not stored: they are replayed from the moves.

    It falls due when an invite expires, when a turn runs out, and at once when a bot is to move.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    version = models.PositiveIntegerField(default=1)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)

    opponent = models.CharField(_("opponent"), max_length=16, choices=Opponent)
    mode = models.CharField(_("mode"), max_length=16, choices=Mode)
    format = models.CharField(_("format"), max_length=16, choices=Format)
    open_hands = models.BooleanField(_("open hands"))
    turn_seconds = models.PositiveIntegerField(_("seconds a turn"))
    invite_code = models.CharField(max_length=16, unique=True, null=True)  # noqa: DJ001  (nulls are not duplicates)
    rated = models.BooleanField(_("rated"), default=False)
    rules = models.PositiveSmallIntegerField(null=True)  # their version when it was dealt; see stakes.py
    over_pair_limit = models.BooleanField(null=True)  # if so, a duel from the queue is neither rated nor paid
    release = models.ForeignKey(Release, models.PROTECT, related_name="+", db_index=False)
    # For a duel from the queue, the season in which it began.
    season = models.ForeignKey("Season", models.PROTECT, null=True, related_name="matches", db_index=False)

    first = models.PositiveSmallIntegerField(null=True)  # the lot
    deals = models.JSONField(default=list, editable=False)  # codes, per game and seat; secret while playing
    ply = models.PositiveSmallIntegerField(default=0)  # the moves made
    deadline = models.DateTimeField(null=True)  # of the turn; null while a bot is to move

    winner = models.PositiveSmallIntegerField(null=True)  # a seat; none in a draw
    ending = models.CharField(_("ending"), max_length=16, choices=Ending, blank=True)

    moved_to = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    dropped = models.JSONField(null=True, editable=False)  # a `Breach`, if the queue cancelled this ticket for its hand
    rematch = models.OneToOneField("self", models.PROTECT, null=True, related_name="rematch_of")
    rematch_by = models.PositiveSmallIntegerField(null=True)  # the seat that offered it
    # For a challenge, the only player who can take the second seat.
    challenged = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    # These two are true or null, and are for a challenge or the offer of a rematch.
    declined = models.BooleanField(null=True)
    muted = models.BooleanField(null=True)  # its host was blocked, so the other player is never shown it
    share_code = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    started_at = models.DateTimeField(null=True)  # when it was dealt; release 1.0.0 did not record this
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        default_permissions = ("view",)
        indexes = [
            due_index("matches_due"),
            models.Index(
                fields=["challenged", "ended_at"],
                condition=models.Q(challenged__isnull=False),
                name="challenges_to_player",
            ),
            # It leaves running matches out, so that a move does not have to update it.
            models.Index(
                fields=["ended_at", "created_at"], condition=models.Q(ended_at__isnull=False), name="matches_by_end"
            ),
            models.Index(
                fields=["season", "ended_at"], condition=models.Q(season__isnull=False), name="matches_of_season"
            ),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def game_count(self) -> int:
        return 2 if self.format == Format.DUEL else 1


class Seat(models.Model):
    match = models.ForeignKey(Match, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=8, choices=Level, blank=True)
    secret = models.OneToOneField(Secret, models.PROTECT, null=True)  # none for a bot, or a ticket that has moved
    chosen = models.JSONField(null=True, editable=False)  # the codes of a chosen hand, as they were on sitting down

    # Copied from the match, so that a player's open and recent matches are found without their whole history.
    ended_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    coins = models.PositiveIntegerField(default=0)
    capped = models.BooleanField(null=True)  # whether the daily cap leaves it no coins; in a running duel, so far
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["player", "id"], name="seats_of_player"),
            models.Index(fields=["player", "ended_at"], name="seats_by_end"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_player_per_seat"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_per_player"),
            models.CheckConstraint(condition=models.Q(number__lte=1), name="two_seats"),
            models.CheckConstraint(condition=models.Q(player=None) ^ models.Q(bot=""), name="a_player_or_a_bot"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of {self.match_id}"

    @property
    def cause(self) -> str:
        """Names this seat's reward in the ledger."""
        return f"{self.match_id}/{self.number}"


class Move(models.Model):
    """Immutable."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="moves", db_index=False)
    ply = models.PositiveSmallIntegerField()
    card = models.CharField(max_length=MAX_CODE_LENGTH)
    sector = models.PositiveSmallIntegerField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "ply"], name="one_move_per_ply")]

    def __str__(self) -> str:
        return f"{self.card} on {self.sector}"
