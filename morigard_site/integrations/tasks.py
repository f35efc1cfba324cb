from collection.core.due_work import periodic_task

from .webhooks.cleanup import clean_up
from .webhooks.dispatcher import POLL_SECONDS, Dispatcher

_dispatcher = Dispatcher()


# It gets a thread and not a queue of its own, because a worker started with `--queues` would not serve a new queue.
@periodic_task("errands", every=POLL_SECONDS, thread="webhooks")
def send_webhooks() -> bool:
    return _dispatcher.step()


@periodic_task("errands", every=20)
def clean_up_webhooks() -> bool:
    return clean_up()
