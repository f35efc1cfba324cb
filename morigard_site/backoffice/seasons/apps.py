from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "morigard_site.backoffice.seasons"
