from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from collection.accounts.throttles import typed_key
from collection.core.throttling import GUESS_STATUSES, HOUR, MINUTE, AddressThrottle, PlayerThrottle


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


class ChallengeThrottle(PlayerThrottle):
    scope, limit, period = "challenges", 30, 10 * MINUTE
    title = _("Challenges from one player")
    writes_only = True


class PairChallengeThrottle(PlayerThrottle):
    scope, limit, period = "challenges_to_one_player", 5, HOUR
    title = _("Your challenges to this player")
    counted_statuses = (201,)
    writes_only = True

    def get_key(self, request: HttpRequest) -> str:
        return f"{super().get_key(request)}{typed_key(request, 'username')}"


class BlockThrottle(PlayerThrottle):
    scope, limit, period = "blocks", 100, 10 * MINUTE
    title = _("Blocks by one player")
    writes_only = True
