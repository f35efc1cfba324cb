from uuid import uuid4

from django import template
from django.utils.html import format_html

from ..admin_once import KEY_FIELD

register = template.Library()


@register.simple_tag
def form_key() -> str:
    """Goes into every form whose view calls `claim_form`."""
    return format_html('<input type="hidden" name="{}" value="{}">', KEY_FIELD, uuid4())
