"""Hooks that schemathesis loads, in its own process."""

import gc
from itertools import count

import schemathesis

_calls = count()

gc.set_threshold(50_000)  # generating cases makes many objects and little garbage


@schemathesis.hook
def before_call(context, case, kwargs):
    """It keeps sending the simplest key, which would stop most requests at `idempotency_key_reused`."""
    key, number = (case.headers or {}).get("Idempotency-Key"), next(_calls)
    if isinstance(key, str) and 0 < len(key) < 200 and number % 10:
        case.headers["Idempotency-Key"] = f"{key}{number}"
