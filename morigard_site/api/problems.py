"""Every error of the API, as an RFC 9457 problem with a stable code."""

import logging
import math
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core.exceptions import BadRequest, DisallowedHost, PermissionDenied, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpResponse
from django.utils.translation import gettext_lazy as _
from rest_framework import exceptions
from rest_framework.exceptions import APIException

from collection.core.json import Json, to_json
from collection.core.refusals import Refusal, Unavailable

logger = logging.getLogger(__name__)

PROBLEM_TYPE = "application/problem+json"
MAX_BODY_BYTES = 64 * 1024

# DRF's own exceptions, under the names that this API gives them.
_CODES = {
    "parse_error": "malformed",
    "not_authenticated": "unauthenticated",
    "authentication_failed": "unauthenticated",
    "throttled": "rate_limited",
    "error": "server_error",
}

# DRF has no Russian for these messages. Listing them here adds them to the project's translations.
_LACKING = (
    _("Must be a valid boolean."),
    _("Not a valid string."),
    _("Ensure this field has at least {min_length} elements."),
    _("Ensure this field has no more than {max_length} elements."),
)


class TooLarge(Refusal):
    status_code = 413
    default_code = "too_large"
    default_detail = _("The request's body is over the limit of %d KB.")

    def __init__(self, limit: int = MAX_BODY_BYTES) -> None:
        super().__init__(str(self.default_detail) % (limit // 1024), limit=limit)


def problem_of(refusal: APIException) -> Json:
    problem: Json = {
        "status": refusal.status_code,
        "title": HTTPStatus(refusal.status_code).phrase,
        "detail": refusal.detail,
        "code": _CODES.get(refusal.default_code, refusal.default_code),
    }
    if isinstance(refusal.detail, dict):
        errors = {field: list(_messages(detail)) for field, detail in refusal.detail.items()}
        detail = " ".join(f"{field}: {messages[0]}" for field, messages in errors.items())
        return problem | {"detail": detail, "errors": errors}
    return problem | getattr(refusal, "facts", {})


def _messages(detail: Any, place: str = "") -> Iterator[str]:
    """DRF nests the errors of nested fields. Here they make one list, each message saying where it belongs."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _messages(inner, place if key == "non_field_errors" else f"{place}[{key}]")
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, place)
    else:
        yield f"{place} {detail}".lstrip()


def problem_response(refusal: APIException) -> HttpResponse:
    response = HttpResponse(to_json(problem_of(refusal)), status=refusal.status_code, content_type=PROBLEM_TYPE)
    if refusal.status_code == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    if wait := getattr(refusal, "wait", None):
        response["Retry-After"] = math.ceil(wait)
    return response


def handle_exception(error: Exception, context: object = None) -> HttpResponse:
    return problem_response(_as_refusal(error))


def is_database_outage(error: BaseException | None) -> bool:
    """Whether the database is away, out of disk, or read-only, as some hosts make it when its disk is full."""
    read_only = error is not None and getattr(error.__cause__, "sqlstate", None) == "25006"
    return read_only or isinstance(error, OperationalError | InterfaceError)


def _as_refusal(error: Exception) -> APIException:
    if isinstance(error, APIException):
        return error
    if isinstance(error, Http404):
        return exceptions.NotFound()
    if isinstance(error, PermissionDenied):
        return exceptions.PermissionDenied()
    if isinstance(error, DisallowedHost):
        return exceptions.ParseError(_("The game is not served under this host name. See MORIGARD_PUBLIC_URL."))
    if isinstance(error, SuspiciousOperation | BadRequest):
        return exceptions.ParseError()
    if is_database_outage(error):
        logger.warning("The database is unavailable: %s", error)
        return Unavailable()
    logger.error("A request failed", exc_info=error)
    return APIException()
