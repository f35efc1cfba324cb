import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin, UserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .names import LONGEST_NAME, name_key, tidy_name, validate_name


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def lock(self, *player_ids: uuid.UUID) -> None:
        """Lock the rows that guard all that these players hold. Always the last lock that an action takes."""
        # NO KEY lets other transactions go on inserting rows that only refer to a player.
        list(self.select_for_update(no_key=True).filter(pk__in=player_ids).order_by("pk").values_list("pk"))


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, a member of staff's too. Nothing that play changes is a column here, so no save can undo play."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(_("name"), max_length=LONGEST_NAME, unique=True, validators=[validate_name])
    # Folding case can treble a name's length.
    name_key = models.CharField(max_length=3 * LONGEST_NAME, unique=True, editable=False)
    email = models.EmailField(_("e-mail"), blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_staff = models.BooleanField(_("staff"), default=False, help_text=_("Can sign in to the admin."))
    banned_at = models.DateTimeField(_("banned"), null=True, blank=True, editable=False)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.username

    def save(self, **kwargs: Any) -> None:
        self.username = tidy_name(self.username)
        self.name_key = name_key(self.username)
        super().save(**kwargs)

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return self.banned_at is None
