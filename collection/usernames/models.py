from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.lookalikes import MAX_KEY_LENGTH
from collection.accounts.names import MAX_NAME_LENGTH

# How long a player waits between two changes of name, and how long the old name is held.
HOLD = timedelta(days=30)
MAX_LIST_LENGTH = 20_000


class FormerNameQuerySet(models.QuerySet["FormerName"]):
    def held(self) -> Self:
        return self.filter(held_until__gt=timezone.now())


class FormerName(models.Model):
    """A name that a player has given up. While it is held it still signs them in, and nobody else can take it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="former_names")
    username = models.CharField(max_length=MAX_NAME_LENGTH)
    # Both as the player's row had them.
    name_key = models.CharField(max_length=3 * MAX_NAME_LENGTH, db_index=True)
    lookalike_key = models.CharField(max_length=MAX_KEY_LENGTH, db_index=True)
    held_until = models.DateTimeField(db_index=True)
    # The player cannot take such a name back, and does not have to wait because of it.
    by_staff = models.BooleanField(default=False)

    objects = FormerNameQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.username


class WordList(models.Model):
    """The words that a new name may not have. A site has one row, or none until staff first save it."""

    anywhere = models.TextField(
        _("refused anywhere in a name"),
        blank=True,
        max_length=MAX_LIST_LENGTH,
        help_text=_("For long words and roots. With “toad” here, Toad, bigtoad and Toadstool are all refused."),
    )
    whole = models.TextField(
        _("refused only as a word of its own"),
        blank=True,
        max_length=MAX_LIST_LENGTH,
        help_text=_("For short words. With “rat” here, Rat99, old_rat and BigRat are refused, but Pirate is not."),
    )
    innocent = models.TextField(
        _("innocent words"),
        blank=True,
        max_length=MAX_LIST_LENGTH,
        help_text=_("These pass although a refused word is inside them, such as “toadstool”."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("words refused in names")
        default_permissions = ("view", "change")
        constraints = [models.CheckConstraint(condition=models.Q(pk=1), name="one_word_list")]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)
