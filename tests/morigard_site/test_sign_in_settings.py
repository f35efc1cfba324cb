import pytest
from django.core.exceptions import ImproperlyConfigured

from morigard_site import environment, sign_in_settings

CLUB = {"PROVIDERS": "club", "CLUB_ISSUER": "https://id.example.com/realm/", "CLUB_CLIENT_IDS": "web, android"}


@pytest.fixture
def read(monkeypatch):
    monkeypatch.setattr(environment, "known_names", set())

    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"MORIGARD_OIDC_{name}", value)
        return sign_in_settings.oidc_providers()

    return read


def test_providers_are_read_in_order_and_apple_needs_only_its_client_id(read):
    club, apple = read(**CLUB | {"PROVIDERS": "Club,apple", "APPLE_CLIENT_IDS": "a", "CLUB_CLIENT_SECRET": "hunter2"})

    assert (club["issuer"], club["client_ids"]) == ("https://id.example.com/realm", ("web", "android"))
    assert (apple["title"], apple["issuer"], apple["has_button"]) == ("Apple", "https://appleid.apple.com", True)
    assert "hunter2" in environment.credentials()


@pytest.mark.parametrize(
    ("named", "changes"),
    [
        ("PROVIDERS", {"PROVIDERS": "club,telegram"}),
        ("PROVIDERS", {"PROVIDERS": "my-club"}),
        ("PROVIDERS", {"PROVIDERS": "club,club"}),
        ("CLUB_CLIENT_IDS", {"PROVIDERS": ""}),
        ("CLUB_CLIENT_IDS", {"CLUB_CLIENT_IDS": ""}),
        ("CLUB_ISSUER", {"CLUB_ISSUER": ""}),
        ("CLUB_ISSUER", {"CLUB_ISSUER": "http://id.example.com"}),
        ("CLUB_ISSUER", {"CLUB_ISSUER": "https://id.example.com/.well-known/openid-configuration"}),
        ("CLUB_BUTTON", {"CLUB_BUTTON": "maybe"}),
        ("GOOGLE_CLIENT_SECRET", {"PROVIDERS": "club,google", "GOOGLE_CLIENT_IDS": "web"}),
    ],
)
def test_a_wrong_setting_is_named(read, named, changes):
    with pytest.raises(ImproperlyConfigured, match=f"^MORIGARD_OIDC_{named} "):
        read(**CLUB | changes)
