from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class StaffLogConfig(AppConfig):
    name = "collection.core.staff_log"
    verbose_name = _("Staff's log")
