from django.apps import AppConfig, apps


class SiteConfig(AppConfig):
    name = "morigard_site"
    verbose_name = "Morigard"

    def ready(self) -> None:
        from .celery import app

        app.autodiscover_tasks([config.name for config in apps.get_app_configs()], force=True)
