from django.apps import AppConfig


class IdentitiesConfig(AppConfig):
    name = "collection.signup.identities"
