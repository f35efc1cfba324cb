"""Firefox through WebDriver, since Playwright can drive only its own patched build."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.support.browser import SCREENSHOTS, TIMEOUT_MS
from tests.support.client import RemoteClient
from tests.support.geometry import HIDDEN_PARTS

# Firefox is to talk to the site under test and to nothing else. The site's address is a number, so it needs no DNS.
NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.prefetch-next": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
ENVIRONMENT = {
    # Firefox stops rather than connect to another machine. Without this it also ignores `services.settings.server`.
    "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1",
    "MOZ_CRASHREPORTER_DISABLE": "1",
    # Selenium's manager would download drivers and send statistics.
    "SE_OFFLINE": "true",
    "SE_AVOID_STATS": "true",
}
FEWER_PROCESSES = {"fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}


@contextmanager
def launch_firefox(size):
    """The system's browser and driver. Both paths are given, so Selenium never runs its manager."""
    browser, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and driver):
        pytest.skip("needs Firefox and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.enable_bidi = True
    options.add_argument("-headless")
    for name, value in (NO_BACKGROUND_NETWORKING | FEWER_PROCESSES).items():
        options.set_preference(name, value)
    options.set_preference("intl.accept_languages", "en-GB")
    options.set_preference("ui.prefersReducedMotion", 1)
    with patch.dict(os.environ, ENVIRONMENT), webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        # A window cannot be as narrow as a phone, but the page inside it can.
        firefox.browsing_context.set_viewport(firefox.current_window_handle, viewport=size)
        yield firefox


class FirefoxTab:
    """A player at the game's page. Each step waits for what it needs."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.errors = []
        driver.script.add_javascript_error_handler(self._note)
        driver.script.add_console_message_handler(self._note)
        retried = [ElementClickInterceptedException, StaleElementReferenceException]
        self.wait = WebDriverWait(driver, TIMEOUT_MS / 1000, 0.05, retried)

    def _note(self, entry):
        if entry.level == "error":
            self.errors.append(entry.text)

    @property
    def api(self):
        """The same player, outside the browser."""
        return RemoteClient(self.url, self.driver.execute_script("return JSON.parse(localStorage['morigard.token'])"))

    def go_to(self, path):
        self.driver.get(f"{self.url}/#{path}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.wait.until(lambda _: self.all(selector), f"no {selector}")[0]

    def click(self, selector):
        self._click(By.CSS_SELECTOR, selector)

    def press(self, name):
        self._click(By.XPATH, f"//*[self::a or self::button][normalize-space()='{name}'][not(@hidden)]")

    def _click(self, by, query):
        def clicked(driver):
            element = driver.find_element(by, query)
            # WebDriver would scroll it only to the edge of the window, where the menu is.
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self.wait.until(clicked, f"no {query}")

    def drag(self, source, target):
        webdriver.ActionChains(self.driver, duration=50).drag_and_drop(self.find(source), self.find(target)).perform()

    def sees(self, text):
        self.wait.until(lambda driver: text in driver.execute_script("return document.body.innerText"), f"no {text}")

    def hidden_parts(self, *needed):
        return self.driver.execute_script(f"return ({HIDDEN_PARTS})(arguments[0])", needed)

    def screenshot(self, name):
        if SCREENSHOTS:
            self.driver.save_screenshot(Path(SCREENSHOTS) / f"firefox-{name}.png")
