from collection.accounts.models import Player
from collection.core.json import Json


def export(player: Player) -> Json:
    """No secret is given here. One that has been revealed is in the proof of its booster or match."""
    return {
        "commitments": [
            {"commitment": secret.commitment, "used_for": secret.used_for, "nonce": secret.nonce}
            for secret in player.secrets.order_by("id")
        ]
    }
