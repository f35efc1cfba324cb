from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from collection.core.json import Json

from .actions import DrawInput
from .stream import Contribution

EXAMPLE_CONTRIBUTION = Contribution("f5b1" * 16, "k3Xw-9Qa").reveal()
# No commitment, so that the examples can be sent as they stand.
EXAMPLE_DRAW_INPUT = {"nonce": EXAMPLE_CONTRIBUTION["nonce"]}


class DrawInputSerializer(serializers.Serializer[Any]):
    nonce = serializers.RegexField(
        r"^[A-Za-z0-9_-]*\Z",
        max_length=64,
        required=False,
        allow_blank=True,
        allow_null=True,
        trim_whitespace=False,
        error_messages={"invalid": _("A nonce is made of Latin letters, digits, _ and -.")},
        help_text="Your share of the randomness. Make a new one for each commitment, and keep it on a retry.",
    )
    commitment = serializers.RegexField(
        r"^[0-9a-fA-F]{64}\Z",
        required=False,
        allow_null=True,
        error_messages={"invalid": _("A commitment is 64 hexadecimal digits.")},
        help_text="The `next_commitment` that you noted. The draw is refused if it is no longer the next one.",
    )


def read_draw_input(form: Json) -> DrawInput:
    commitment = form.get("commitment")
    return DrawInput(form.get("nonce") or "", commitment and commitment.lower())


class ContributionSerializer(serializers.Serializer[Any]):
    commitment = serializers.CharField()
    secret = serializers.CharField()
    nonce = serializers.CharField(allow_blank=True)
