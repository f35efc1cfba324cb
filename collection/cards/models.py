import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from collection.catalog.card import BASE_SET, MAX_CODE_LENGTH

MAX_HAND_NAME_LENGTH = 60


class OwnedCard(models.Model):
    """A card from a booster, or a divine gift. Starter cards need no row: everyone has them."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="owned_cards", db_index=False)
    code = models.CharField(max_length=MAX_CODE_LENGTH)
    # The catalog knows it too. It is kept here so that one set's cards can be read without the others.
    set = models.CharField(max_length=MAX_CODE_LENGTH, default=BASE_SET)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["player", "set"], name="cards_of_player_by_set")]
        constraints = [models.UniqueConstraint(fields=["player", "code"], name="one_copy_of_a_card")]

    def __str__(self) -> str:
        return self.code


class Hand(models.Model):
    """Five cards saved to take into matches."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()  # the order in which the player's hands were made
    name = models.CharField(_("name"), max_length=MAX_HAND_NAME_LENGTH)
    cards = models.JSONField()  # five codes

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "number"], name="hands_of_player")]

    def __str__(self) -> str:
        return self.name
