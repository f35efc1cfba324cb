import uuid
from collections.abc import Iterable
from datetime import datetime
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.models import PermissionsMixin, UserManager
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from collection.core.due_work import DueWork, due_index
from collection.core.prepared import Param, PreparedQuery
from collection.core.refusals import Refusal
from collection.core.spelling import key_to_store, with_key
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import ADDED, record_change

from .addresses import validate_deliverable
from .lookalikes import MAX_KEY_LENGTH, lookalike_key
from .names import MAX_NAME_LENGTH, caseless, tidy_name, validate_name


class Erased(Refusal):
    status_code = 401
    default_code = "unauthenticated"
    default_detail = _("This account has been erased.")


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    @transaction.atomic
    def create_superuser(self, *args: Any, **kwargs: Any) -> "Player":
        """Only commands call this: `createsuperuser`, and `serve` on a new site."""
        player = super().create_superuser(*args, **kwargs)
        rights = dict.fromkeys(["is_staff", "is_superuser"], (None, True))
        record_change(None, Topic.RIGHTS, player, rights, action=ADDED)
        return player

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "")[:1].get()

    def named(self, name: str) -> models.QuerySet["Player"]:
        """The player with this name. Of two that differ only in е and ё, the one spelled as typed comes first."""
        return with_key(self.all(), "name_key", caseless(name))

    def with_email(self, email: str) -> models.QuerySet["Player"]:
        """Everyone who gave this address, in whatever case."""
        return self.alias(address=Lower("email")).filter(address=email.lower()) if email else self.none()

    def lock(self, *player_ids: uuid.UUID, even_erased: bool = False) -> None:
        """Lock the players' rows, which guard all that they hold. Only a name or a message is locked after it.

        Raises if a player was erased meanwhile. `even_erased` is for work that goes on regardless, such as a refund.
        """
        for player_id in sorted(player_ids):
            (erased_at,) = PLAYER_LOCK.get(player=player_id)
            if erased_at and not even_erased:
                raise Erased

    def get_locked(self, player_id: uuid.UUID, *, even_erased: bool = False) -> "Player":
        """Lock a player as `lock` does, and return a copy that was read under the lock."""
        self.lock(player_id, even_erased=even_erased)
        return self.get(pk=player_id)


class Player(AbstractBaseUser, PermissionsMixin):
    """A player's or a staff member's account. Coins and cards are in other tables, so a stale save cannot undo play."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    # Folding case can treble a name's length.
    name_key = models.CharField(max_length=3 * MAX_NAME_LENGTH, unique=True, editable=False)
    # Never null once saved. It allows null only so that adding it did not rewrite the table.
    lookalike_key = models.CharField(max_length=MAX_KEY_LENGTH, null=True, editable=False)  # noqa: DJ001
    email = models.EmailField(_("e-mail"), blank=True, validators=[validate_deliverable])
    is_guest = models.BooleanField(_("guest"), default=False)
    is_staff = models.BooleanField(_("staff"), default=False, help_text=_("Can sign in to the admin."))
    banned_at = models.DateTimeField(_("banned"), null=True, blank=True, editable=False)
    ban_reason = models.CharField(_("reason for the ban"), max_length=200, blank=True, editable=False)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now, editable=False)
    seen_at = models.DateTimeField(default=timezone.now, editable=False)  # the last use of a token, to the hour
    erased_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    # The columns as this instance last read or wrote them. Replaced, never changed in place.
    _stored: dict[str, Any] = {}

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        # Adding and editing accounts hands out rights, so it is for superusers and cannot be delegated.
        default_permissions = ("view",)
        permissions = [
            ("ban_player", gettext_noop("Can ban and unban players")),
            ("grant_coins", gettext_noop("Can grant and take coins")),
            ("rename_player", gettext_noop("Can rename players")),
        ]
        indexes = [
            models.Index(fields=["joined_at", "id"], name="players_by_joining"),
            models.Index(fields=["joined_at", "id"], condition=models.Q(is_staff=True), name="staff_by_joining"),
            models.Index(
                fields=["joined_at", "id"], condition=models.Q(banned_at__isnull=False), name="banned_by_joining"
            ),
            models.Index(fields=["seen_at"], condition=models.Q(is_guest=True, erased_at=None), name="guests_by_use"),
            models.Index(Lower("email"), name="players_by_email"),
            models.Index(fields=["lookalike_key"], name="players_by_lookalike"),
        ]

    def __str__(self) -> str:
        return self.username

    def save(self, **kwargs: Any) -> None:
        """Write only what was changed here, so that a stale copy cannot undo a ban, an upgrade or a new password."""
        self.username = tidy_name(self.username)
        self.name_key = key_to_store(Player.objects.all(), "name_key", caseless(self.username))
        self.lookalike_key = lookalike_key(self.username)
        # Lowers the domain, the only part that may be Cyrillic, so that SQLite can search it.
        self.email = PlayerManager.normalize_email(self.email)
        if not self._state.adding and kwargs.get("update_fields") is None:
            kwargs["update_fields"] = [name for name, _value in self._columns().items() - self._stored.items()]
        super().save(**kwargs)
        self._remember(kwargs.get("update_fields"))

    def check_password(self, raw_password: str | None) -> bool:
        """Django's version saves an upgraded hash unconditionally, which could bring back a password just replaced."""

        def rehash(password: str) -> None:
            stronger = make_password(password)
            if Player.objects.filter(pk=self.pk, password=self.password).update(password=stronger):
                self.password = stronger
                self._remember(["password"])

        return check_password(raw_password, self.password, rehash)

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        player = super().from_db(*args, **kwargs)
        player._remember()
        return player

    def refresh_from_db(
        self, using: str | None = None, fields: Iterable[str] | None = None, from_queryset: Any = None
    ) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        self._remember(fields)

    def _columns(self) -> dict[str, Any]:
        names = (field.attname for field in self._meta.concrete_fields if not field.primary_key)
        return {name: self.__dict__[name] for name in names if name in self.__dict__}

    def _remember(self, names: Iterable[str] | None = None) -> None:
        columns = self._columns()
        self._stored = self._stored | {name: columns[name] for name in names or columns if name in columns}

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return self.banned_at is None and self.erased_at is None

    @property
    def is_hidden(self) -> bool:
        """Whether the name is kept from other players. An erased account's name tells nothing anyway."""
        return self.banned_at is not None and self.erased_at is None

    @property
    def public_name(self) -> str:
        return f"hidden-{self.pk.hex[:12]}" if self.is_hidden else self.username

    def group_names(self) -> list[str]:
        return sorted(self.groups.values_list("name", flat=True))

    def own_permissions(self) -> list[str]:
        return sorted(self.user_permissions.values_list("codename", flat=True))

    @property
    def is_staff_or_superuser(self) -> bool:
        return self.is_staff or self.is_superuser


# NO KEY lets other transactions go on inserting rows that only refer to a player.
PLAYER_LOCK: PreparedQuery[tuple[datetime | None]] = PreparedQuery(
    lambda: Player.objects.select_for_update(no_key=True).filter(pk=Param("player")).values_list("erased_at")
)


class Ban(DueWork):
    """The terms of a ban in force, which began at the player's `banned_at`.

    It falls due at once, to end the player's matches, and again when its time is up.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="ban")
    ends_at = models.DateTimeField(null=True)  # null if it is for good
    tells_reason = models.BooleanField(default=True)  # under release 1.0.0 staff wrote reasons only for each other

    class Meta:
        default_permissions = ()
        indexes = [due_index("bans_due")]

    def __str__(self) -> str:
        return f"ban of {self.pk}"

    @property
    def told_reason(self) -> str | None:
        return self.player.ban_reason if self.tells_reason else None


class ResetRequest(DueWork):
    """A request for a password reset mail. It is deleted once the mail is sent, or no account has the address."""

    email = models.EmailField()
    language = models.CharField(max_length=8)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        indexes = [due_index("reset_requests_due")]

    def __str__(self) -> str:
        return f"reset request {self.pk}"


class Erasure(DueWork):
    """A second pass, a minute after an erasure, for what requests that were still running have stored since."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        default_permissions = ()
        indexes = [due_index("erasures_due")]

    def __str__(self) -> str:
        return f"erasure of {self.pk}"
