from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token

from ...runtime.bodies import MAX_STAFF_BODY_BYTES


def session_view(request: HttpRequest) -> JsonResponse:
    """What forms.js asks before it lets a form go. Once the session has ended, the admin redirects in place of this."""
    return JsonResponse({"csrf_token": get_token(request), "max_body_bytes": MAX_STAFF_BODY_BYTES})
