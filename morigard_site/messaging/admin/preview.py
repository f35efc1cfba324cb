from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from boosters.offers import regular_price_of
from collection.core.admin_questions import Question
from collection.inbox.models import Audience, Message

from ..delivery import booster_value_of
from ..recipients import recipients_of
from .wording import describe_audience, describe_coins, describe_gift, describe_number, describe_time


def as_players_see(message: Message) -> list[dict[str, str]]:
    """The message in each language."""
    views = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            views.append(
                {"language": language, "title": message.title(), "body": message.body(), "gift": describe_gift(message)}
            )
    return views


class Preview:
    """What sending a message would do, as things stand now."""

    def __init__(self, message: Message) -> None:
        self.message = message
        self.views = as_players_see(message)
        self.recipient_count = recipients_of(message).count()
        self.booster_value = booster_value_of(message)

    @property
    def greatest_cost(self) -> int:
        return self.recipient_count * (self.message.coins + self.message.boosters * self.booster_value)

    @property
    def effects(self) -> list[str]:
        message = self.message
        recipients = {"audience": describe_audience(message), "count": describe_number(self.recipient_count)}
        effects = [_("To: %(audience)s. Recipients: %(count)s.") % recipients]
        if message.has_gift:
            effects += self._gift_effects()
        if message.send_at:
            later = _("It will be sent on %(time)s. Its recipients are chosen then, so these figures may change.")
            effects.append(later % {"time": describe_time(message.send_at)})
        if message.expires_at:
            effects.append(_("It expires on %(time)s.") % {"time": describe_time(message.expires_at)})
        return effects

    def _gift_effects(self) -> list[str]:
        message = self.message
        cost = {"gift": describe_gift(message), "cost": describe_coins(self.greatest_cost)}
        effects = [_("Each can claim %(gift)s. The most that the gift can cost: %(cost)s.") % cost]
        if message.card_set:
            value = _("A booster that a player has no room for comes as %(coins)s, and the cost counts each at that.")
            effects.append(value % {"coins": describe_coins(self.booster_value)})
            if self.booster_value < (regular_price := regular_price_of(message.card_set.pk)):
                worth = describe_coins(self.recipient_count * message.boosters * regular_price)
                effects.append(_("At the regular price, all these boosters are worth %(coins)s.") % {"coins": worth})
        if message.card_set and not message.card_set.frozen:
            freeze = _(
                "Sending boosters freezes “%(set)s” for good: no card can join or leave it, or change its race or tier."
            )
            effects.append(freeze % {"set": message.card_set})
        if message.leaves_out_author and message.audience != Audience.PLAYER:
            effects.append(_("You are left out, because nobody but a superuser gets their own gift."))
        return effects

    @property
    def question(self) -> Question:
        undoing = _("You can withdraw it, but not take back what has been read or claimed.")
        return Question(_("Send this message?"), [f"“{self.message.title()}”", *self.effects, undoing], _("Send"))
