from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DashboardConfig(AppConfig):
    name = "morigard_site.backoffice.dashboard"
    verbose_name = _("Dashboard")
