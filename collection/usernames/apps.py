from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class UsernamesConfig(AppConfig):
    name = "collection.usernames"
    verbose_name = _("Players' names")
