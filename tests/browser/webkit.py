"""Driving WebKit, the engine of every iPhone, on a virtual screen. Playwright can drive only its own build."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from benchmarks.servers import eventually
from tests.browser.driving import PHONE

# The driver's own clicks can hang, so a script clicks, once it has seen that a finger would reach the same control.
CLICK = """
    const control = document.querySelector(arguments[0]);
    if (!control || control.matches(":disabled, [aria-disabled]")) return false;
    control.scrollIntoView({block: "nearest"});
    const box = control.getBoundingClientRect();
    if (!control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))) return false;
    control.click();
    return true;
"""


class Window:
    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def until(self, expression):
        return eventually(lambda: self.evaluate(expression))

    def click(self, selector):
        eventually(lambda: self.driver.execute_script(CLICK, selector))


@contextmanager
def virtual_screen(program):
    """Gives its name, for DISPLAY."""
    command = [program, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextmanager
def launch(program, display, home):
    settings = {"DISPLAY": display, "HOME": str(home), "NO_AT_BRIDGE": "1"}
    if os.geteuid() == 0:
        settings["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"  # it cannot start as root with one
    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with WebKitGTK(options, WebKitGTKService(program, env=os.environ | settings)) as driver:
        driver.set_window_size(*PHONE)
        yield Window(driver)
