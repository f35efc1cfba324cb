from django.db.models import Q
from django.utils import timezone

from collection.accounts.models import Player
from collection.core.json import Json, each_serialized

from .models import Message, Stage
from .reading import sent_to
from .serializers import MessageSerializer


def export(player: Player) -> Json:
    """A message to many that was withdrawn before the player read it says nothing about them, and is left out."""
    messages = sent_to(player).filter(Q(withdrawn_at=None) | Q(player=player) | Q(stage__gt=Stage.UNREAD))
    return {"messages": each_serialized(MessageSerializer(), messages.reverse())}


def erase(player: Player) -> None:
    """Claims stay, since the ledger refers to them. So do the rows of personal messages, without their text."""
    player.deliveries.all().delete()
    personal = Message.objects.filter(player=player)
    personal.filter(withdrawn_at=None).update(withdrawn_at=timezone.now(), due_at=None)
    personal.update(title_en="", body_en="", title_ru="", body_ru="")
