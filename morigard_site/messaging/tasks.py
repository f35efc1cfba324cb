from celery import shared_task

from collection.core.due_work import periodic_task, process_due_rows
from collection.inbox.models import Message

from .delivery import deliver


@shared_task
def deliver_message(message_id: int) -> None:
    process_due_rows(Message.objects.filter(pk=message_id), deliver, Message.LEASE)


@periodic_task("errands", every=1, thread="messages")
def sweep_messages() -> bool:
    return process_due_rows(Message.objects.all(), deliver, Message.LEASE)
