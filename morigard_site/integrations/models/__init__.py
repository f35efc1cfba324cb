from .keys import Grant, Right, ServerKey
from .webhooks import Broadcast, Webhook, WebhookDelivery

__all__ = ["Broadcast", "Grant", "Right", "ServerKey", "Webhook", "WebhookDelivery"]
