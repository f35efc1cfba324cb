from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "morigard_site"
    verbose_name = "Morigard"

    def ready(self) -> None:
        # Importing these plugs the apps' tasks and events into the project.
        import_module("morigard_site.celery")
        import_module("morigard_site.runtime.backends")
        autodiscover_modules("tasks")
