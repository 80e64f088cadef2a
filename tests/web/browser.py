"""Debian's headless Chromium, on a site that a plain file server on this computer serves."""

import contextlib
import functools
import http.server
import io
import os
import shutil
import threading
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import WebDriverWait

SIZE = (480, 270)
STEP_MILLISECONDS = 20

FLAGS = ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-first-run", "--disable-quic",
         "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Browser:
    """Its frames come only from `step`. Keys, clicks and touches go through the browser's own input."""

    def __init__(self, *flags):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})

        # Chromium's sandbox refuses to run as root.
        for flag in [*FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(flag)

        without_display = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
        service = Service(shutil.which("chromedriver"), env=without_display)
        self.driver = webdriver.Chrome(service=service, options=options)
        self.driver.set_script_timeout(600)
        self.before_page(Path(__file__).with_name("probe.js").read_text(encoding="utf-8"))
        self.resize(*SIZE)

    def close(self):
        self.driver.quit()

    def before_page(self, script):
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})

    def resize(self, width, height, scale=1):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})

    def run(self, script):
        return self.driver.execute_script(script)

    def wait_for(self, condition):
        WebDriverWait(self.driver, 120, 0.05).until(lambda _: self.run(f"return Boolean({condition})"), condition)

    def open(self, address):
        """Returns once the game waits for its first frame, or has failed."""
        self.driver.get(address)
        self.wait_for("probe.waiting.length || !document.getElementById('again').hidden")

    def step(self, count=1):
        self.run(f"probe.step({count}, {STEP_MILLISECONDS})")

    def key(self, name, is_down):
        actions = webdriver.ActionChains(self.driver)
        (actions.key_down if is_down else actions.key_up)(name).perform()

    def tap_key(self, name):
        webdriver.ActionChains(self.driver).send_keys(name).perform()
        self.step()

    def mouse(self, kind, x, y, **more):
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **more})

    def click(self, x, y):
        self.mouse("mouseMoved", x, y)
        self.mouse("mousePressed", x, y, button="left", buttons=1, clickCount=1)
        self.mouse("mouseReleased", x, y, button="left", buttons=0, clickCount=1)
        self.step()

    def touch(self, kind, *places):
        points = [{"x": x, "y": y} for x, y in places]
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def lines(self):
        return self.run("return probe.lines")

    def complaints(self):
        """The browser's own, which tell of wrong calls of WebGL. Its remarks on speed are left out."""
        return [entry["message"] for entry in self.driver.get_log("browser") if "Performance" not in entry["message"]]

    def text(self):
        return self.run("return document.body.innerText")

    def picture(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
