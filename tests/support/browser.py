import copy
import json
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.client import RemoteClient

# The headless shell is the same engine without the windows, and much lighter.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
SCREENSHOTS = os.environ.get("MORIGARD_TEST_SCREENSHOTS")
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 700}
# Only keeps a broken test from hanging.
TIMEOUT_MS = 60_000
# In the full browser, each new profile would load the address bar's pop-ups and a spare renderer.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Chromium reads only the last --disable-features, so Playwright's own are repeated.
PLAYWRIGHT_DISABLES = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,SuppressFullscreenFromUnfocusedView,"
    "ThirdPartyStoragePartitioning"
)
OPTIONS = ["--disable-gpu", "--disable-quic", f"--disable-features={UNUSED_FEATURES},{PLAYWRIGHT_DISABLES}"]
# Another name for this machine. Like an address on a local network, it is not a secure context.
LAN_HOST = "game.test"
OPTIONS += ["--no-proxy-server", f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"]

expect.set_options(timeout=TIMEOUT_MS)


@contextmanager
def launch_chromium():
    """The system's browser. While it is open this thread runs an event loop, and so cannot use the ORM."""
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OPTIONS)
        yield browser
        browser.close()


class Tab:
    """A player at the game's page, in a browser profile of their own."""

    def __init__(self, chromium, url, *, locale="en-GB", size=DESKTOP, motion=False, token=None):
        self.url, self.label = url, f"{locale[:2]}-{size['width']}"
        stored = [{"name": "morigard.token", "value": json.dumps(token)}] if token else []
        context = chromium.new_context(
            locale=locale,
            viewport=size,
            has_touch=size != DESKTOP,
            # The layout stays the same, and painting it with no GPU is what costs most.
            device_scale_factor=1 if SCREENSHOTS else 0.25,
            reduced_motion="no-preference" if motion else "reduce",
            storage_state={"origins": [{"origin": url, "localStorage": stored}]},
        )
        context.set_default_timeout(TIMEOUT_MS)
        self.errors = []
        # The browser itself logs each failed request. A test that causes some lists them here.
        self.expected_failures = []
        self._open(context)

    def _open(self, context):
        self.page = context.new_page()
        self.find = self.page.locator
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))

    def another(self):
        """A second tab in the same profile. Its errors count as this one's."""
        other = copy.copy(self)
        other._open(self.page.context)
        return other

    def _note(self, message):
        failed_request = message.text.startswith("Failed to load resource")
        expected = failed_request and any(failure in message.text for failure in self.expected_failures)
        # The stream and the reminders run in the background, so they are the first to find that a token has ended.
        in_background = re.search(r"/(events|matches|challenges)\?", message.location["url"])
        expected = expected or ("401" in message.text and in_background)
        # Over plain HTTP Chromium says that it ignores this header.
        expected = expected or message.text.startswith("The Cross-Origin-Opener-Policy header has been ignored")
        if message.type == "error" and not expected:
            self.errors.append(f"{message.text} {message.location['url']}")

    @property
    def api(self):
        """The same player, outside the browser."""
        return RemoteClient(self.url, self.page.evaluate("JSON.parse(localStorage['morigard.token'])"))

    @property
    def match(self):
        """The match that is on the screen, as the API returns it."""
        return self.api.get(f"/matches/{self.page.url.rpartition('/')[2]}").ok

    def go_to(self, path):
        self.page.goto(f"{self.url}/#{path}")
        return self

    def control(self, name):
        roles = [self.page.get_by_role(role, name=name, exact=True) for role in ("button", "link")]
        return roles[0].or_(roles[1])

    def press(self, name):
        self.control(name).click()

    def fill_in(self, button, **fields):
        """The form that has this button. Returns the form."""
        form = self.find("form").filter(has=self.control(button))
        for name, value in fields.items():
            form.locator(f"[name={name}]").fill(value)
        return form

    def send(self, button, **fields):
        self.fill_in(button, **fields).get_by_role("button", name=button, exact=True).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sector(self, number):
        return self.find(f"[data-sector='{number}']")

    def owners(self):
        """The board as the player sees it: G for green, R for red."""
        return self.find(".sector").evaluate_all(
            """sectors => sectors.map(sector =>
                sector.querySelector(":scope > .mine") ? "G" : sector.querySelector(":scope > .theirs") ? "R" : "."
            ).join("")"""
        )

    def play(self, card=None, sector=None):
        """Wait for the turn and play: by default the first card, on the first free sector."""
        self.find(f".rack.to-move [data-key{f'={card}' if card else ''}]").first.click()
        (self.find(".sector.open").first if sector is None else self.sector(sector)).click()

    def play_to_the_end(self):
        while True:
            self.find(".rack.to-move, .ending").wait_for()
            if self.find(".ending").count():
                return
            self.play()

    def screenshot(self, name):
        if SCREENSHOTS:
            self.page.wait_for_timeout(300)  # for the pictures
            self.page.screenshot(path=Path(SCREENSHOTS) / f"{self.label}-{name}.png")

    def inspect(self, name, ready):
        """Once `ready` is there, check the screen with axe and for anything too wide. May save a screenshot."""
        self.find(ready).first.wait_for()
        expect(self.find("main[aria-busy]")).to_have_count(0)
        self.screenshot(name)
        # Preloading would copy the stylesheets inline, against the content security policy.
        options = {"resultTypes": ["violations"], "preload": False}
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        violations = self.page.evaluate("options => axe.run(options).then(results => results.violations)", options)
        grave = [found for found in violations if found["impact"] in ("serious", "critical")]
        assert [(name, found["id"], node["html"]) for found in grave for node in found["nodes"]] == []
        too_wide = self.find(":is(.masthead, main) :is(a, button, input, select, table, h1, p)").evaluate_all(
            "all => all.filter(one => one.getBoundingClientRect().right > innerWidth).map(one => one.outerHTML)"
        )
        assert too_wide == [], name
