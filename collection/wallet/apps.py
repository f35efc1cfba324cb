from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WalletConfig(AppConfig):
    name = "collection.wallet"
    verbose_name = _("Coins")
