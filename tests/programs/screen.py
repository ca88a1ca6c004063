"""A virtual screen to play on, with real keys and clicks."""
import os
import struct
import subprocess
import time

from common import FolderTest

WIDTH, HEIGHT = 1600, 900


class ScreenTest(FolderTest):
    def setUp(self):
        super().setUp()
        screen = self.start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", self.folder,
                             "-screen", "0", f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        # Mesa and D-Bus keep memory until the process ends.
        self.env = {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}", "SDL_VIDEODRIVER": "x11",
                    "ASAN_OPTIONS": "detect_leaks=0"}

    def start(self, command, **options):
        process = self.enterContext(subprocess.Popen(command, **options))
        self.addCleanup(process.terminate)
        return process

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.env, capture_output=True, text=True,
                              check=True, timeout=60).stdout.strip()

    def points_where(self, test, step=4):
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        start = struct.unpack(">I", dump[:4])[0] + 12 * struct.unpack(">I", dump[76:80])[0]
        return [(x, y) for y in range(0, HEIGHT, step) for x in range(0, WIDTH, step)
                if test(*dump[(at := start + 4 * (y * WIDTH + x)):at + 3][::-1])]

    def centre_of(self, test):
        points = self.points_where(test)
        return [sum(axis) / len(points) for axis in zip(*points)] or [float("nan")] * 2

    def wait_for(self, what, holds):
        deadline = time.monotonic() + 60
        while not holds():
            self.assertLess(time.monotonic(), deadline, f"never saw {what}")
            time.sleep(0.05)

    def leave(self, game):
        """SDL takes this signal as it does the closing of its window."""
        game.terminate()
        self.assertEqual(game.wait(60), 0)
