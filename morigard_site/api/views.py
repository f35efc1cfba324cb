from typing import Any

from django.conf import settings
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.core.views import PublicView

_EXAMPLE = {"terms_url": "https://example.com/terms", "privacy_url": None, "support_contact": "help@example.com"}


@extend_schema_serializer(examples=[OpenApiExample("With terms only", _EXAMPLE)])
class SiteSerializer(serializers.Serializer[Any]):
    terms_url = serializers.CharField(allow_null=True)
    privacy_url = serializers.CharField(allow_null=True)
    support_contact = serializers.CharField(allow_null=True, help_text="An e-mail address, a URL or a line of text.")


@extend_schema(tags=["Payments"])
class SiteView(PublicView):
    @extend_schema(operation_id="get_site", responses=SiteSerializer)
    def get(self, request: Request) -> Response:
        """The operator's terms, privacy policy and support contact

        Show these links wherever a player registers or pays.
        """
        return Response(
            {
                "terms_url": settings.TERMS_URL or None,
                "privacy_url": settings.PRIVACY_URL or None,
                "support_contact": settings.SUPPORT_CONTACT or None,
            }
        )
