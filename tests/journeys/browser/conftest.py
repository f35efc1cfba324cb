import pytest

from tests.support.browser import LAN_HOST, Tab, launch_chromium
from tests.support.sites import Site


@pytest.fixture(scope="package")
def game_site(tmp_path_factory, site_template):
    with Site(tmp_path_factory.mktemp("game"), site_template) as site:
        site.env["MORIGARD_ALLOWED_HOSTS"] = LAN_HOST
        yield site


@pytest.fixture(scope="package")
def server(game_site):
    """Shared, since each test has players of its own. They can afford all twelve boosters."""
    server = game_site.serve()
    game_site.succeed("economy", "--welcome-coins", 1200)
    return server


@pytest.fixture(scope="package")
def chromium():
    """Shared, since each tab has a profile of its own."""
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def new_tab(chromium, request):
    """Opens tabs, at the shared server unless given another, and fails the test if a console shows an error."""
    tabs = []

    def new_tab(at=None, **options):
        tabs.append(Tab(chromium, (at or request.getfixturevalue("server")).url, **options))
        return tabs[-1]

    yield new_tab
    errors = [error for tab in tabs for error in tab.errors]
    for context in chromium.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def new_guest(server):
    return lambda: server.client(server.client().post("/auth/guest").ok["token"])
