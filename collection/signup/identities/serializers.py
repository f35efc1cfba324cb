from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.core.json import Json

from .models import Identity
from .providers import provider_of, title_of

_EXAMPLE_IDENTITY = {
    "id": "5d0e8a52-7c1b-4f6e-9d3a-2b8c4e1f7a90",
    "provider": "google",
    "title": "Google",
    "subject": "108204268033311374519",
    "linked_at": "2026-01-15T18:04:05Z",
}


@extend_schema_serializer(examples=[OpenApiExample("Google", _EXAMPLE_IDENTITY)])
class IdentitySerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    provider = serializers.CharField(
        allow_null=True,
        help_text="A name from `GET /auth/providers`, or `operator`. Null if the site no longer offers the provider.",
    )
    title = serializers.CharField(help_text="What to call the provider.")
    subject = serializers.CharField(help_text="Your id at the provider.")
    linked_at = serializers.DateTimeField()


def show_identity(identity: Identity) -> Json:
    provider = provider_of(identity.issuer)
    return {
        "id": str(identity.pk),
        "provider": provider.name if provider else None,
        "title": title_of(identity.issuer),
        "subject": identity.subject,
        "linked_at": identity.linked_at,
    }
