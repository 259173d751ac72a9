"""Use the app through Selenium, which drives WebKit and Firefox as well as Chromium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import CHROMIUM, LAPTOP, PATIENCE

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}  # Selenium contacts nobody


def program(*names):
    """The first of these on PATH. Without one, the test is skipped."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"this engine's tests need {names[0]} on PATH")


@contextmanager
def chromium(home):
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM or program("chromium")
    flags = ["--headless", "--disable-background-networking", "--enable-unsafe-swiftshader"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # it will not start as root otherwise
    for flag in flags:
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(home)})
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as driver:
        yield driver


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)  # the folder named next
    options.set_preference("browser.download.dir", str(home))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(home):
    """WebKitGTK, the engine of Safari and iPhones. It has no headless mode."""
    path = program("WebKitWebDriver")
    (home / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{home}"\n')
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "CACHE", "DATA")}
    with _screen() as display:
        environment = os.environ | folders | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def _screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


ENGINES = {"chromium": chromium, "firefox": firefox, "webkit": webkit}

# Notes what must never happen. Views catch their own errors, and write them to the console.
WATCH = """window.problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("unhandledrejection", (event) => problems.push(`${event.reason}`));
console.error = (...parts) => problems.push(parts.join(" "));"""
DRAWN = """const all = (query) => [...document.querySelectorAll(query)];
return all("[data-test-script-state=notRunning]").length && all("h1").length && all(".lab").length
    && !all("[data-testid=stSkeleton], [class*=st-key-view-]:not(:has(.lab))").length
    && all(".lab-chart").every((chart) => chart.querySelector(".main-svg"))
    && all(".lab-player").every(({dataset: d}) => d.run && d.drawn === d.run);"""
# Selenium clicks where a button was, even if an opening fold has moved it since.
STILL = """const [button, done] = arguments;
const place = () => JSON.stringify(button.getBoundingClientRect());
button.scrollIntoView({block: "center"});
window.missed = true;
button.addEventListener("click", () => (window.missed = false), {once: true});
const before = place();
setTimeout(() => done(place() === before), 150);"""
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)


class Window:
    """One browser window. Downloads arrive in `folder`. Every method waits for what it needs."""

    def __init__(self, driver, url, folder):
        self.driver, self.url, self.folder = driver, url, folder
        driver.set_window_size(LAPTOP["viewport"]["width"], 900)

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE / 1000, 0.05, NOT_YET)
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"Waited in vain at {self.driver.current_url}:\n{self.text()}")

    def open(self, path):
        self.driver.get(path if path.startswith("http") else self.url + path)
        return self._loaded()

    def move_to(self, path):
        """As Back and Forward do, which is much quicker than loading the app again."""
        move = "history.pushState({}, '', arguments[0]); dispatchEvent(new Event('popstate'))"
        self.driver.execute_script(move, self.url + path)
        return self

    def reload(self):
        self.driver.refresh()
        return self._loaded()

    def _loaded(self):
        self.driver.execute_script(WATCH)
        return self.drawn()

    def drawn(self):
        self.until(lambda: self.driver.execute_script(DRAWN))
        assert not self.driver.execute_script("return problems")
        assert not self.all("[data-testid=stException]")
        return self

    def all(self, query):
        return self.driver.find_elements(By.CSS_SELECTOR, query)

    def find(self, query):
        return self.until(lambda: self.all(query))[0]

    def widest(self, query):
        """In pixels, of the elements that match."""
        widths = "[...document.querySelectorAll(arguments[0])].map((e) => e.getBBox().width)"
        return self.driver.execute_script(f"return Math.max(0, ...{widths})", query)

    def text(self):
        return self.driver.execute_script("return document.body.innerText").replace("\u2060", "")

    def shows(self, words):
        self.until(lambda: words in self.text())
        return self

    def press(self, name):
        """The first button or fold in sight whose label holds these words."""
        named = f"[contains(., '{name}') or contains(@aria-label, '{name}')]"

        def pressed():
            found = self.driver.find_elements(By.XPATH, f"(//button | //summary){named}")
            button = next((each for each in found if each.is_displayed()), None)
            if not button or not self.driver.execute_async_script(STILL, button):
                return False
            button.click()
            return self.driver.execute_script("return !window.missed")

        self.until(pressed)
        return self

    def download(self, button, name):
        file = self.folder / name
        file.unlink(missing_ok=True)
        self.press(button)
        # Each engine writes to another name, and gives the file its own when it is whole.
        self.until(lambda: file.exists() and file.stat().st_size)
        return file
