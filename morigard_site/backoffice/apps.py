from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class BackofficeConfig(AppConfig):
    name = "morigard_site.backoffice"

    def ready(self) -> None:
        from .roles import install_roles  # it imports models

        # Django sends this signal only for apps that have models.
        post_migrate.connect(install_roles, sender=apps.get_app_config("accounts"))
