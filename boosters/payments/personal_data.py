from django.db.models import Prefetch

from collection.accounts.models import Player
from collection.core.json import Json

from .models import Step
from .serializers import PaymentSerializer


def export(player: Player) -> Json:
    """A player's payments with their history, oldest first."""
    history = Prefetch("steps", Step.objects.select_related("entry").order_by("pk"))
    payments = [
        {
            **PaymentSerializer(payment).data,
            "provider_id": payment.checkout_id or None,
            "idempotency_key": payment.key or None,
            "history": [
                {"created_at": step.created_at, "status": step.status, "money": step.money, "coins": step.coins}
                for step in payment.steps.all()
            ],
        }
        for payment in player.payments.order_by("number").prefetch_related(history)
    ]
    return {"payments": payments}
