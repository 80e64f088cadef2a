#!/usr/bin/python3
"""Plays web exports in Chromium, and holds them to the native player. Usage: check.py DIORAMA [UNITTEST ARGS]"""

import json
import math
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
import wave
import zlib
from pathlib import Path

from browser import SIZE, STEP_MILLISECONDS, Browser, serving
from PIL import Image, ImageChops, ImageStat
from selenium.webdriver import Keys

HERE = Path(__file__).resolve().parent
SHOWCASE = HERE.parent.parent / "examples/showcase"
DIORAMA = Path(sys.argv.pop(1)).resolve()
KEYS = {"space": Keys.SPACE, "enter": Keys.ENTER}


def numbers(lines, name):
    """Those of the last line that starts with that word."""
    return [float(word) for word in [line for line in lines if line.startswith(name + " ")][-1].split()[1:]]


def difference(one, other):
    """The mean over all pixels and channels, out of 255."""
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean) / 3


def recording_of(moves):
    """`moves` lists the keys that are held, and for how many frames."""
    lines = [{"diorama_recording": 1, "scene": "main.scene.json", "storage": {}}]
    before = set()
    for held, frames in moves:
        for _ in range(frames):
            keys = {"down": sorted(held), "pressed": sorted(held - before), "released": sorted(before - held)}
            seconds = STEP_MILLISECONDS / 1000 if len(lines) > 1 else 1 / 60
            lines.append({"dt": seconds, "input": {"keys": keys, "places": keys, "screen": SIZE}})
            before = held
    return lines


class WebTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.game = Path(shutil.copytree(HERE / "game", self.folder / "game"))
        self.site = self.folder / "site"
        self.address = self.enterContext(serving(self.folder)) + "site/"

        shutil.copy(SHOWCASE / "models/keeper.glb", self.game)
        with wave.open(str(self.game / "tone.wav"), "wb") as tone:
            tone.setparams((1, 2, 8000, 0, "NONE", ""))
            tone.writeframes(b"".join(struct.pack("<h", int(16000 * math.sin(i * math.tau / 20))) for i in range(8000)))

    def diorama(self, *words):
        done = subprocess.run([DIORAMA, *words], capture_output=True, text=True, check=False,
                              env={**os.environ, "XDG_DATA_HOME": str(self.folder)})
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.splitlines()

    def browser(self, *flags):
        self.diorama("export", self.game, "-o", self.site, "--web")
        browser = Browser(*flags)
        self.addCleanup(browser.close)
        return browser

    def playing(self):
        browser = self.browser()
        browser.open(self.address)
        browser.step(2)
        self.assertEqual(browser.text().strip(), "")
        return browser

    def play_both(self, moves):
        """Holds the pictures together, and returns what each player has printed."""
        browser = self.browser()
        browser.open(self.address)
        before = set()
        for held, frames in moves:
            for key in held ^ before:
                browser.key(KEYS.get(key, key), key in held)
            browser.step(frames)
            before = held

        head, *frames = recording_of(moves)
        head["game"] = json.loads((self.game / "diorama.json").read_text(encoding="utf-8")).get("id", "")
        recording = "".join(json.dumps(line) + "\n" for line in [head, *frames])
        (self.folder / "keys").write_text(recording, encoding="utf-8")
        native = self.diorama("run", self.game, "--headless", "--replay", self.folder / "keys",
                              "--screenshot", self.folder / "native.png")

        self.assertLess(difference(browser.picture(), Image.open(self.folder / "native.png").convert("RGB")), 1)
        self.assertEqual(browser.complaints(), [])
        return browser.lines(), native

    def test_keys_lead_to_the_state_and_picture_of_the_native_player(self):
        web, native = self.play_both([(set(), 10), ({"a"}, 25), ({"s", "space"}, 20), (set(), 45)])

        self.assertEqual(len(web), len(native))
        self.assertLess(numbers(native, "state")[0], -1)
        for in_browser, expected in zip(numbers(web, "state"), numbers(native, "state"), strict=True):
            self.assertAlmostEqual(in_browser, expected, 3)

    def test_the_showcase_looks_as_in_the_native_player(self):
        self.game = Path(shutil.copytree(SHOWCASE, self.folder / "showcase"))
        web, native = self.play_both([(set(), 3), ({"enter"}, 2), ({"w"}, 25)])
        self.assertEqual(web, native)

    def test_the_engine_is_small(self):
        self.diorama("export", self.game, "-o", self.site, "--web")
        engine, script = next(self.site.glob("engine-*")), next(self.site.glob("player-*"))
        self.assertLess(engine.stat().st_size + len(zlib.compress(script.read_bytes())), 2_000_000)

    def test_an_endless_loop_is_stopped_and_the_game_goes_on(self):
        browser = self.playing()
        browser.tap_key("x")
        self.assertRegex("\n".join(browser.lines()), r"(?m)^hero\.lua:10:.*is this an endless loop")

        browser.click(60, 30)
        self.assertIn("clicked Button", browser.lines())

    def test_sound_begins_with_the_first_click(self):
        browser = self.playing()
        self.assertEqual(browser.run("return probe.analysers.length"), 0)

        browser.click(300, 200)
        browser.wait_for("Math.abs(probe.loudness() - 0.49) < 0.02")

        browser.tap_key("q")
        browser.wait_for("probe.loudness() === 0")
        self.assertIn("The game has ended.", browser.text())

    def test_the_mouse_is_captured_and_losing_it_is_escape(self):
        browser = self.playing()
        browser.click(300, 200)
        browser.tap_key("l")
        browser.step()
        browser.wait_for("document.pointerLockElement")

        browser.mouse("mouseMoved", 300, 200)
        browser.step()
        before = numbers(browser.lines(), "mouse")[0]
        browser.mouse("mouseMoved", 340, 200)
        browser.mouse("mouseWheel", 340, 200, deltaX=0, deltaY=-200)
        browser.wait_for("(probe.step(1, 20), probe.lines.at(-2).endsWith(' 2'))")
        self.assertEqual(numbers(browser.lines(), "mouse")[0] - before, 40)

        browser.run("document.exitPointerLock()")
        browser.wait_for("!document.getElementById('hint').hidden")
        browser.step()
        self.assertIn("escape", browser.lines())

    def test_a_finger_is_the_pointer(self):
        browser = self.playing()
        browser.touch("touchStart", (60, 30))
        browser.step()
        browser.touch("touchEnd")
        browser.step()
        self.assertEqual(browser.lines().count("clicked Button"), 1)

    def test_a_gamepad_steers(self):
        # Chromium cannot be given a real one.
        browser = self.playing()
        browser.run("""navigator.getGamepads = () => [null, {mapping: 'standard', axes: [0, -1, 0, 0],
            buttons: Array.from({length: 16}, (_, index) => ({pressed: index === 0, value: 0}))}]""")
        browser.step(10)

        x, y, z, *_ = numbers(browser.lines(), "state")
        self.assertAlmostEqual(x, 0)
        self.assertGreater(y, 0.3)
        self.assertLess(z, -0.2)

    def test_storage_outlasts_the_page(self):
        browser = self.playing()
        browser.tap_key("k")
        browser.tap_key("k")
        browser.open(self.address)
        browser.step()
        self.assertEqual(numbers(browser.lines(), "kept"), [2])

    def test_the_picture_follows_the_window_and_fills_the_screen(self):
        browser = self.playing()
        browser.resize(300, 200, 1.5)
        browser.step()
        self.assertEqual(numbers(browser.lines(), "screen"), [300, 200, 0])
        self.assertEqual(browser.run("return canvas.width"), 450)

        browser.tap_key("f")
        browser.step()
        browser.wait_for("document.fullscreenElement")
        browser.run("document.exitFullscreen()")
        browser.wait_for("(probe.step(1, 20), probe.lines.at(-3).endsWith(' 0'))")

    def test_letters_that_the_font_lacks_come_from_the_browser(self):
        browser = self.playing()
        browser.tap_key("c")
        browser.step()

        # A font without them would draw the same box twice.
        picture = browser.picture()
        self.assertGreater(difference(picture.crop((44, 15, 70, 45)), picture.crop((70, 15, 96, 45))), 15)

    def test_the_game_survives_the_loss_of_webgl(self):
        browser = self.playing()
        before = browser.picture()
        browser.run("""window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
            canvas.addEventListener('webglcontextlost', () => setTimeout(() => loser.restoreContext()));
            canvas.addEventListener('webglcontextrestored', () => { window.isBack = true; });
            loser.loseContext();""")
        browser.wait_for("window.isBack")
        browser.step()
        self.assertLess(difference(browser.picture(), before), 1)

    def test_the_name_stays_text_and_progress_is_counted(self):
        name = json.loads((self.game / "diorama.json").read_text(encoding="utf-8"))["name"]
        browser = self.browser()
        browser.open(self.address)

        self.assertEqual(browser.driver.title, name)
        self.assertEqual(browser.run("return document.querySelector('h1').textContent"), name)
        self.assertIsNone(browser.run("return document.getElementById('bold')"))
        self.assertEqual(browser.run("return progress.value"), sum(f.stat().st_size for f in self.site.glob("*.bin")))

    def test_a_browser_without_webgl2_is_told_so(self):
        browser = self.browser("--disable-3d-apis")
        browser.open(self.address)
        self.assertIn("It needs WebGL2", browser.text())

    def test_each_failure_to_start_has_its_cause(self):
        browser = self.browser()
        browser.open((self.site / "index.html").as_uri())
        self.assertIn("Put the folder on a web host", browser.text())

        pack = next(self.site.glob("game-*"))
        whole = pack.read_bytes()
        browser.driver.execute_cdp_cmd("Network.enable", {})
        browser.driver.execute_cdp_cmd("Network.setCacheDisabled", {"cacheDisabled": True})

        pack.write_bytes(zlib.compress(zlib.decompress(whole).replace(b'"keeper.glb"', b'"keepor.glb"')))
        browser.open(self.address)
        self.assertRegex(browser.text(), r"main\.scene\.json:\d+.*keepor\.glb")

        pack.write_bytes(whole[:1000])
        browser.open(self.address)
        self.assertIn(f"{pack.name} is damaged", browser.text())

        pack.unlink()
        browser.open(self.address)
        self.assertIn("the host answers 404", browser.text())


if __name__ == "__main__":
    unittest.main(verbosity=2)
