from collections.abc import Callable
from typing import Any, TypeVar

from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import APIException

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Refusal(APIException):
    """A request that the game turns down. `facts` go into the answer beside the code."""

    status_code = 409

    def __init__(self, detail: str | None = None, **facts: object) -> None:
        super().__init__(detail)
        self.facts = facts


class Unavailable(Refusal):
    status_code = 503
    default_code = "unavailable"
    default_detail = _("The game cannot answer just now. Try again in a moment.")
    wait = 2


def refuses(*refusals: type[APIException]) -> Callable[[Handler], Handler]:
    """List the errors that a handler can raise beyond the common ones. They appear in the API reference."""

    def declare(handler: Handler) -> Handler:
        handler.refusals = refusals  # type: ignore[attr-defined]
        return handler

    return declare
