from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "morigard_site"
    verbose_name = "Morigard"
