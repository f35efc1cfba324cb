from django.apps import AppConfig


class SecondFactorConfig(AppConfig):
    name = "morigard_site.backoffice.second_factor"
