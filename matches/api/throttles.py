from django.utils.translation import gettext_lazy as _

from collection.core.throttling import GUESS_STATUSES, MINUTE, AddressThrottle, PlayerThrottle


class NewMatchThrottle(PlayerThrottle):
    scope, limit, period = "matches", 1000, 10 * MINUTE
    title = _("Matches started by one player")
    writes_only = True


class InviteGuessThrottle(PlayerThrottle):
    scope, limit, period = "invite_guesses", 20, 10 * MINUTE
    title = _("Wrong invite codes from one player")
    counted_statuses = GUESS_STATUSES


class AddressInviteGuessThrottle(AddressThrottle):
    scope, limit, period = "invite_guesses_by_address", 200, 10 * MINUTE
    title = _("Wrong invite codes from one address")
    counted_statuses = GUESS_STATUSES


class AdviceThrottle(PlayerThrottle):
    scope, limit, period = "advice", 300, MINUTE
    title = _("Requests for advice by one player")
