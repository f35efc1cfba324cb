from django.conf import settings
from django.utils.translation import gettext as _


def write_to_support() -> str:
    """A sentence for a player, with the operator's contact if there is one."""
    if contact := settings.SUPPORT_CONTACT:
        return _("Write to support: %(contact)s") % {"contact": contact}
    return _("Write to support.")
