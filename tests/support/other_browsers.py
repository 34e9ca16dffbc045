"""Firefox and WebKit, driven through Selenium. The browsers and their drivers come from PATH, never from a download."""

import io
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from PIL import Image, ImageChops
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
_PROGRAMS = {"firefox": ["firefox-esr firefox", "geckodriver"], "webkit": ["WebKitWebDriver", "Xvfb"]}
_LOOPBACK_ONLY = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.forceResolve": "127.0.0.1",  # Whatever these miss.
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}
_CORNER = 30
"""The pixels that rounded corners take up. WebKit smooths them a little differently at each redraw."""
# The Play page keeps its screens in a shadow root, which WebDriver's own selectors do not enter.
_FIND = """
    const [selector, text] = arguments;
    const roots = [document, ...[...document.querySelectorAll("div")].map((each) => each.shadowRoot).filter(Boolean)];
    return roots.flatMap((root) => [...root.querySelectorAll(selector)])
        .find((each) => each.getClientRects().length && each.textContent.includes(text));
"""


def _path(names):
    return next(filter(None, map(shutil.which, names.split())), None)


def missing(name):
    """The programs that this browser needs, and that are not on PATH."""
    return [names.split()[-1] for names in _PROGRAMS[name] if not _path(names)]


@contextmanager
def launched(name, home):
    """A browser that keeps all of its files in the folder `home`."""
    environment = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
    with {"firefox": _firefox, "webkit": _webkit}[name](environment | {"HOME": str(home)}) as driver:
        yield driver


def _firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location, driver = map(_path, _PROGRAMS["firefox"])
    options.add_argument("-headless")
    options.preferences.update(_LOOPBACK_ONLY)
    environment["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"  # Or a release build ignores `services.settings.server`.
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=environment))


@contextmanager
def _webkit(environment):
    """It has no headless mode, so it gets a screen of its own."""
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "2000x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            environment |= {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(_path("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


def alike(one, other):
    """Whether no pixel differs by more than the last shade or two of 256, which WebKit rounds either way."""
    return ImageChops.difference(one, other).getextrema()[1] <= 2


class Window:
    """One of a browser's windows. It takes the driver's attention whenever it is used."""

    def __init__(self, driver, url, size, new=False):
        if new:
            driver.switch_to.new_window("window")
        self._driver, self._handle, self._last_press = driver, driver.current_window_handle, (None, 0)
        driver.set_window_size(*size)
        driver.get(url)

    @property
    def driver(self):
        if self._driver.current_window_handle != self._handle:
            self._driver.switch_to.window(self._handle)
        return self._driver

    def until(self, condition, wanted):
        passing = [StaleElementReferenceException, ElementClickInterceptedException]
        return WebDriverWait(self.driver, 60, 0.05, passing).until(condition, f"Waited in vain for {wanted}.")

    def find(self, selector, text=""):
        """Wait for a visible element that holds this text."""
        return self.until(lambda driver: driver.execute_script(_FIND, selector, text), f"{selector} with {text!r}")

    def screen(self, name, text=""):
        return self.find(f'main[data-screen="{name}"]', text)

    def click(self, selector, text=""):
        self.until(lambda _: self.find(selector, text).click() or True, f"a click on {selector} with {text!r}")

    def type(self, *keys):
        """To whatever has the focus. The same key is never pressed so soon that it would count as a double press."""
        if self._last_press[0] == keys:
            time.sleep(max(0, self._last_press[1] + 0.41 - time.monotonic()))
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        self._last_press = keys, time.monotonic()

    def picture(self, element):
        """The inside of an element, once it is drawn. WebKit's own picture of an element in a shadow root is blank."""
        x, y, width, height = map(element.rect.get, ("x", "y", "width", "height"))
        inside, pictures = (x + _CORNER, y, x + width - _CORNER, y + height), []

        def unchanged(driver):
            driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
            pictures.append(Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("L").crop(inside))
            return len(pictures) > 1 and alike(*pictures[-2:])

        self.until(unchanged, "a still picture")
        return pictures[-1]

    def exceptions(self):
        """The tracebacks that Streamlit shows, once it has drawn the page."""
        self.find('[data-testid="stApp"][data-test-script-state="notRunning"]')
        return [each.text for each in self.driver.find_elements(By.CSS_SELECTOR, '[data-testid="stException"]')]
