from .api.models import IdempotencyKey

__all__ = ["IdempotencyKey"]
