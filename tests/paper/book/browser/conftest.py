"""Chromium and Firefox behind one small interface. Each starts once, and keeps one tab."""

import os
import shutil
import socket
import time

import pytest
from marionette_driver import By
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect, sync_playwright

WINDOW = {"width": 1280, "height": 800}
PATIENCE = 120


def find_browser(variable, *names):
    path = next(filter(None, map(shutil.which, [os.environ.get(variable, ""), *names])), None)
    if path is None:
        pytest.skip(f"{names[0]} is not on PATH, and {variable} does not name it")
    return path


class Reader:
    """What a reader does. `js` evaluates an expression, in which `$(id)` is an element."""

    def js(self, expression):
        return self.evaluate(f"(($) => ({expression}))((id) => document.getElementById(id))")

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not self.js(expression):
            assert time.monotonic() < deadline, f"never true: {expression}"
            self.settle()

    def settle(self):
        """Wait until the events of the last action have been handled and drawn."""
        self.js("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def open(self, fragment="", made=None):
        self.navigate("about:blank")
        self.navigate((made or self.book).page.as_uri() + fragment)
        self.arrived()

    def arrived(self):
        self.until("history.state !== null")
        self.settle()

    def travel(self, steps):
        self.js(
            f"new Promise((done) => {{ onpopstate = () => done(); history.go({steps}); }})",
        )
        self.settle()

    def type_address(self, fragment):
        self.js(f"void (location.hash = {fragment!r})")
        self.arrived()

    def press(self, *keys):
        for key in keys:
            self.press_key(key)
        self.settle()


class Chromium(Reader):
    def __init__(self, page):
        self.page, self.evaluate, self.navigate = page, page.evaluate, page.goto
        self.press_key = page.keyboard.press

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.settle()

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.settle()

    def reload(self):
        self.page.reload()
        self.arrived()


class Firefox(Reader):
    def __init__(self, driver):
        self.driver, self.navigate = driver, driver.navigate

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def press_key(self, key):
        keyboard = self.driver.actions.sequence("key", "keyboard")
        keyboard.send_keys(key if len(key) == 1 else getattr(Keys, key.upper())).perform()

    def click(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).click()
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.arrived()


@pytest.fixture(scope="package")
def chromium_tab():
    path = find_browser("BAYESICL_CHROMIUM", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        page, noise = browser.new_page(), []
        page.set_default_timeout(1000 * PATIENCE)
        expect.set_options(timeout=1000 * PATIENCE)
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", noise.append)
        page.on("request", lambda r: "/index.html" in r.url or noise.append(r.url[:100]))
        yield page, noise


@pytest.fixture
def chromium(chromium_tab, book):
    """The test fails on any console message, or any request but for the page."""
    page, noise = chromium_tab
    noise.clear()
    page.set_viewport_size(WINDOW)
    page.emulate_media(media="screen", color_scheme="light")
    reader = Chromium(page)
    reader.book = book
    yield reader
    assert noise == []


@pytest.fixture(scope="package")
def firefox(book, tmp_path_factory):
    path = find_browser("BAYESICL_FIREFOX", "firefox-esr", "firefox")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    with pytest.MonkeyPatch.context() as patch:
        # As root, Firefox refuses to start in a home folder that another user owns.
        patch.setenv("HOME", str(folder))
        driver = Marionette(
            bin=path,
            port=port,
            headless=True,
            workspace=str(folder),
            gecko_log=str(folder),
            prefs={"network.dns.disabled": True},
        )
    try:
        driver.start_session()
        driver.timeout.script = PATIENCE
        driver.set_window_rect(**WINDOW)
        reader = Firefox(driver)
        reader.book = book
        yield reader
    finally:
        driver.cleanup()


@pytest.fixture(params=["chromium", "firefox"])
def reader(request):
    return request.getfixturevalue(request.param)
