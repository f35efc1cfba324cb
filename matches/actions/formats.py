"""Holding the queue's hands to the season's format. A dealt hand is not the player's choice, and always passes."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.catalog.releases import Catalog, live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.refusals import Refusal

from ..ladder.formats import format_in_force
from ..models import Mode, Status
from ..models.formats import ILLEGAL_HAND, NO_FORMAT, Breach, HandFormat, describe_breach
from ..state import MatchState, hand_strength
from .settlement import cancel_match


class IllegalHand(Refusal):
    status_code = 422
    default_code = ILLEGAL_HAND
    default_detail = _("The season’s format does not allow this hand.")


class HandCheck(NamedTuple):
    """The format and the cards' values at one moment. A duel begins with the same two that its hands passed."""

    now: datetime
    hand_format: HandFormat
    catalog: Catalog | None  # read only if there is a format

    @classmethod
    def for_mode(cls, mode: str) -> "HandCheck":
        now = timezone.now()
        hand_format = format_in_force(now) if mode == Mode.EXTENDED else NO_FORMAT
        return cls(now, hand_format, None if hand_format.is_open else live_catalog(ALL_SETS))

    @property
    def weak_up_to(self) -> int:
        """Under a budget, the strength of a dealt hand; otherwise 0.

        A hand that is built for a budget is far stronger than its sum suggests, so a weak one is kept from it at first.
        """
        return hand_strength(self.catalog, None) if self.catalog and self.hand_format.budget is not None else 0

    def breach_by(self, chosen: list[str] | None) -> Breach | None:
        if self.catalog is None or chosen is None:
            return None
        return self.hand_format.breach_by([self.catalog.cards[code] for code in chosen])

    def refuse_if_illegal(self, chosen: list[str] | None) -> None:
        if self.catalog and (breach := self.breach_by(chosen)):
            raise IllegalHand(describe_breach(breach, self.catalog), **breach)

    def drop_if_illegal(self, ticket: MatchState) -> None:
        """Cancel a waiting ticket, and keep the reason for its player. The caller holds the match's lock."""
        match = ticket.match
        if self.catalog and match.status == Status.WAITING and (breach := self.breach_by(ticket.seats[0].chosen)):
            match.dropped, match.release_id = breach, self.catalog.version  # so that it shows the values that count
            match.save(update_fields=["dropped", "release"])
            cancel_match(ticket)
