from collections.abc import Iterable, Iterator

from boosters.models import Booster
from collection.accounts.audit import player_batches
from collection.core.batches import in_batches
from collection.inbox.models import Audience, Claim
from collection.wallet.audit import Posting, missing_entries, unexplained_entries
from collection.wallet.models import Reason

_CLAIMS = Claim.objects.select_related("message")


def audit_claims() -> Iterator[str]:
    """Every claim of a gift gave what its message promised, to a recipient, and has its entry."""
    for claims in in_batches(_CLAIMS.select_related("player")):
        for claim in claims:
            if fault := _fault_of(claim):
                yield f"claim {claim.pk} of message {claim.message_id} {fault}"
        for posting in missing_entries(Reason.GIFT, _due_for(claims)):
            yield f"the claim of a gift ({posting.cause}) has no ledger entry of {posting.amount}"
    for player_id, cause, amount in unexplained_entries(
        Reason.GIFT, lambda posted: _due_for(_CLAIMS.filter(player__in={each.player_id for each in posted}))
    ):
        yield f"player {player_id} has an entry of {amount} that matches no claim ({cause})"


def _fault_of(claim: Claim) -> str | None:
    message, player = claim.message, claim.player
    as_coins = message.boosters - len(claim.boosters)
    if as_coins < 0 or claim.coins != message.coins + as_coins * (message.booster_value or 0):
        return f"gave {claim.coins} coins and {len(claim.boosters)} boosters, which is not its gift"
    if (
        message.sent_at is None
        or (message.audience == Audience.EVERYONE and player.joined_at > message.sent_at)
        or (message.leaves_out_author and player.pk == message.author_id)
        or message.player_id not in (None, player.pk)
    ):
        return f"was made by player {player.pk}, who was not sent it"
    return None


def _due_for(claims: Iterable[Claim]) -> list[Posting]:
    return [Posting(claim.player_id, claim.cause, claim.coins) for claim in claims if claim.coins]


def audit_given_boosters() -> Iterator[str]:
    """Boosters that were given equal those that claims name."""
    for player_ids in player_batches():
        boosters = Booster.objects.filter(player__in=player_ids, gift=True).values_list("pk", "player", "set")
        given = {(str(booster_id), player_id, set_code) for booster_id, player_id, set_code in boosters}
        claims = Claim.objects.filter(player__in=player_ids).values_list("boosters", "player", "message__card_set")
        for booster_ids, player_id, set_code in claims:
            for booster_id in booster_ids:
                if (booster_id, player_id, set_code) not in given:
                    yield f"player {player_id} claimed booster {booster_id}, but was not given it for that claim"
                given.discard((booster_id, player_id, set_code))
        for booster_id, _player_id, _set_code in given:
            yield f"booster {booster_id} was given, but no claim names it"
