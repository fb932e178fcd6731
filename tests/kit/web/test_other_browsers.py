"""play.html in Firefox, and in WebKit, which is Safari's engine."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from kit.logs.reading import read_log
from tests.kit.web.serving import program
from tests.kit.web.touching import file_for
from tests.support import built_in

# WebKit's test browser has no folder for downloads, so the file is read as its link is followed.
CATCH_DOWNLOAD = """
const make = URL.createObjectURL;
URL.createObjectURL = (blob) => (blob.text().then((text) => (window.file = text)), make(blob));
HTMLAnchorElement.prototype.click = function () { window.fileName = this.download; };
"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.alwaysOpenPanel", False)  # which takes the next key
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(Path.cwd()))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It needs a screen, so it is given one that nobody sees."""
    driver_path, line = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as screen:
        try:
            places = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(Path.cwd())}
            service = webdriver.WebKitGTKService(driver_path, env=os.environ | places)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def shown(driver, selector):
    found = ("css selector", f"main[data-shown]:not([aria-busy]) {selector}")
    return WebDriverWait(driver, 20, 0.05).until(lambda _: driver.find_element(*found))


def press(driver, *selectors):
    for selector in selectors:
        shown(driver, selector).send_keys(webdriver.Keys.ENTER)


def downloaded(driver, name):
    if driver.name != "firefox":
        driver.execute_script(CATCH_DOWNLOAD)
    press(driver, "#download")
    wait, path = WebDriverWait(driver, 20, 0.05), Path(name)
    if driver.name != "firefox":
        path.write_text(wait.until(lambda _: driver.execute_script("return window.file")), "utf-8")
        assert driver.execute_script("return window.fileName") == name
    wait.until(lambda _: path.exists() and path.stat().st_size)
    return path


@pytest.mark.parametrize("opened", [firefox, webkit])
def test_play_reload_and_download(opened):
    machine = built_in("hexapawn-class")
    with opened() as driver:
        driver.get(address := file_for(machine))
        shown(driver, "#real").click()
        press(driver, "#move-a1-a2", "#draw-1R")
        driver.refresh()
        press(driver, "#move-a2xb3")
        assert "Cross out red" in shown(driver, ".checklist").text
        assert shown(driver, ".board .drawing").size["height"] > 100
        assert read_log(machine, downloaded(driver, "Table-1.csv")).kit.contents[:3] == [1, 1, 0]
        driver.refresh()
        assert "Human 1" in " ".join(shown(driver, "#standing").text.split())
        driver.get(f"{address}#class")
        shown(driver, "#call-2Y").click()
        assert "Yes." in shown(driver, "#verdict.yes").text
        assert read_log(machine, downloaded(driver, "calls.csv")).kit.contents[3] == 0
