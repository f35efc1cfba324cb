from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token

from ...runtime.bodies import MAX_STAFF_BODY_BYTES


def session_view(request: HttpRequest) -> JsonResponse:
    """forms.js calls this before it sends a form. If the session has ended, it gets the admin's redirect instead."""
    return JsonResponse({"csrf_token": get_token(request), "max_body_bytes": MAX_STAFF_BODY_BYTES})
