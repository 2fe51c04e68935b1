"""The holiday again, in Firefox and WebKit, by mouse."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests import programs
from tests.browser.away import results
from tests.browser.driving import HOST
from tests.servers import Server

pytestmark = pytest.mark.slow


@contextmanager
def firefox(profile):
    browser, driver = programs.firefox()
    options = webdriver.FirefoxOptions()
    options.binary_location = str(browser)
    for argument in ("-headless", "-profile", str(profile)):
        options.add_argument(argument)
    options.set_preference("network.dns.localDomains", HOST)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(str(driver))) as running:
        yield running


@contextmanager
def webkit(profile):
    browser, driver, xvfb = programs.webkit()
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with subprocess.Popen([xvfb, "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        env |= {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(profile)}
        try:
            service = webdriver.WebKitGTKService(str(driver), env=env)
            with webdriver.WebKitGTK(options, service) as running:
                yield running
        finally:
            screen.terminate()


class Thumb:
    def __init__(self, driver):
        self.driver = driver
        # A control may be replaced, or not yet take taps, as the screen changes.
        self.wait = WebDriverWait(driver, 30, 0.05, [WebDriverException])

    def until(self, condition):
        self.wait.until(lambda driver: driver.execute_script(f"return Boolean({condition})"))

    def sees(self, words):
        self.until(f"document.body.innerText.includes({words!r})")

    def tap(self, path):
        self.until("!document.body.matches('.settling')")
        self.wait.until(lambda driver: driver.find_element("xpath", path).click() or True)

    def press(self, name):
        self.tap(f"//button[normalize-space()='{name}']")

    def play(self, bids):
        for name, bid in bids.items():
            self.tap(f"//*[@aria-label='{name}’s bid']//input[@type='radio'][@value={bid}]")
        self.press("Score hand")


@pytest.mark.parametrize(
    ("browser", "host"),
    [(firefox, HOST), (firefox, "127.0.0.1"), (webkit, "[::ffff:127.0.0.1]"), (webkit, "127.0.0.1")],
    ids=["firefox-cache", "firefox-worker", "webkit-cache", "webkit-worker"],
)
def test_a_holiday_of_games(browser, host, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with Server() as server, ExitStack() as run:
        origin = f"http://{host}:{server.port}"
        thumb = Thumb(run.enter_context(browser(tmp_path)))
        thumb.driver.get(f"{origin}/new")
        # Loopback's own address counts as secure, and so has a service worker.
        assert thumb.driver.execute_script("return isSecureContext") == (host == "127.0.0.1")
        for row, name in enumerate(["Ann", "Bo"]):
            thumb.driver.find_element("name", f"name-{row}").send_keys(name)
        thumb.tap("//input[@name='ending'][@value='own']")
        thumb.driver.find_element("name", "sizes").send_keys("2 1")
        thumb.press("Start the game")
        thumb.until("localStorage['page-kept']")
        thumb.play({"Ann": 1, "Bo": 1})
        thumb.until("localStorage.taps === '[]'")
        server.stop()
        thumb.play({"Bo": 1, "Ann": 0})
        thumb.sees("Bo wins")
        thumb.sees("On this phone only")

        if browser is firefox:  # WebKit's driver has a private session, which ends with it
            run.close()
            thumb = Thumb(run.enter_context(browser(tmp_path)))
        thumb.driver.get(f"{origin}/pad")
        thumb.press("Play again")
        thumb.play({"Ann": 2, "Bo": 0})
        thumb.play({"Bo": 0, "Ann": 1})
        thumb.sees("2 games wait")
        server.start()
        thumb.until("location.pathname.startsWith('/games/')")
        assert results(server) == [{"Ann": 3, "Bo": 4}, {"Ann": 5, "Bo": 2}]
