from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BoostersConfig(AppConfig):
    name = "boosters"
    verbose_name = _("Boosters")
