"""The npm package, which is BESTIARY_PROGRAM here, is a proper command on the real disk."""
import os
import re
import signal
import subprocess
import time
import urllib.request
import zipfile
from unittest import mock

import test_limits
from common import BESTIARY, BUILD, ROOT, FolderTest


class Commands(FolderTest):
    def test_a_game_from_start_to_export(self):
        game = "my gâme 雪"
        self.bestiary("new", game, "--cpp")
        self.assertTrue((self.folder / game / "CMakeLists.txt").exists())
        art = next((ROOT / "games/cavern").rglob("goblin.aseprite"))
        self.assertIn("Added imp", self.bestiary("add", game, "--sprite", art, "--name", "imp").stdout)
        self.assertIn("idle", self.bestiary("inspect", art).stdout)
        self.bestiary("new", "plain")
        self.bestiary("check", self.folder / "plain")
        self.assertIn("passed", self.bestiary("test", ".", cwd="plain").stdout)
        self.bestiary("explore", "plain", "--ticks", 20000, "--report", "report")
        self.assertTrue((self.folder / "report/index.html").exists())
        played = self.bestiary("play", "plain", "--headless", "--ticks", 99, "--record", "a.rec").stdout
        self.assertEqual(self.bestiary("replay", "a.rec", "--verify", "--headless").stdout, played)
        self.bestiary("export", "plain", "--web", "../site", cwd=game, status=1)
        self.bestiary("export", "../plain", "--web", "../site", cwd=game)
        self.assertIn("game.wasm", zipfile.ZipFile(self.folder / "site.zip").namelist())
        self.bestiary("export", "plain", "--desktop", "windows", "--for", "windows")
        self.assertEqual(next(self.folder.glob("windows/*.exe")).read_bytes()[:2], b"MZ")
        self.assertNotEqual(list(self.cache.iterdir()), [])

    def test_an_export_for_linux_and_of_the_viewer(self):
        self.bestiary("new", "game")
        self.bestiary("export", "game", "--desktop", "linux", "--for", "linux")
        program = next(path for path in (self.folder / "linux").iterdir() if path.is_file())
        self.assertTrue(os.access(program, os.X_OK) and program.read_bytes().startswith(b"\x7fELF"))
        self.bestiary("view", "game", "--web", "viewer")
        self.assertTrue((self.folder / "viewer/index.html").exists())

    def test_exit_statuses_and_commands_that_need_a_window(self):
        self.write("game/game.toml", "size = 'big'")
        self.assertIn("game.toml:1", self.bestiary("check", "game", status=1).stderr)
        self.bestiary("--nonsense", status=2)
        self.bestiary("export", "game", "--desktop", "out", status=2)
        self.write("game/game.toml", "levels = ['a.txt']")
        self.write("game/a.txt", "..")
        for words in (["menu"], ["play", "game"], ["replay", "a.rec"], ["view", "game"],
                      ["play", "game", "--headless", "--ticks", 1, "--renderer", "gl", "--screenshot", "a.png"]):
            self.assertIn("needs a window", self.bestiary(*words, status=1).stderr)

    def test_links_permissions_and_devices(self):
        self.write("private/tmp/game/game.toml", "")
        (self.folder / "tmp").symlink_to("private/tmp")
        (self.folder / "whole").symlink_to(self.folder / "tmp/game")
        self.bestiary("bake", "whole", "-o", self.folder / "tmp/a.bundle", umask=0o027)
        self.assertEqual((self.folder / "private/tmp/a.bundle").stat().st_mode & 0o777, 0o640)
        os.link(self.folder / "tmp/a.bundle", self.folder / "b.bundle")
        self.assertIn("reads this file", self.bestiary("bake", "tmp/a.bundle", "-o", "b.bundle", status=1).stderr)
        self.bestiary("bake", "whole", "-o", "/dev/null")
        traced = self.bestiary("play", "whole", "--headless", "--ticks", 3, "--trace", "/dev/stdout").stdout
        self.assertEqual(len(traced.splitlines()), 4)

    def test_output_waits_for_a_slow_pipe(self):
        with subprocess.Popen([BESTIARY, "reference"], stdout=subprocess.PIPE, pipesize=4096) as process:
            time.sleep(1)
            self.assertEqual(process.stdout.read(), subprocess.check_output([BUILD / "bestiary", "reference"]))
        with open("/dev/full", "w") as full:
            self.assertEqual(subprocess.run([BESTIARY, "reference"], stdout=full, stderr=full).returncode, 1)

    def test_no_process_clears_away_the_drafts_of_another(self):
        self.write("game/game.toml", "")
        for writer, other in ((BESTIARY, BESTIARY), (BESTIARY, BUILD / "bestiary"), (BUILD / "bestiary", BESTIARY)):
            words = ["play", "game", "--headless", "--ticks", str(1 << 40), "--trace", "trace.jsonl"]
            before = set(self.folder.glob(".bestiary-*"))
            with subprocess.Popen([writer, *words], cwd=self.folder) as process:
                self.addCleanup(process.kill)
                drafts = []
                while not drafts and process.poll() is None:
                    time.sleep(0.05)
                    drafts = [path for path in set(self.folder.glob(".bestiary-*-*")) - before if path.stat().st_size]
                process.send_signal(signal.SIGSTOP)
                subprocess.run([other, "bake", "game", "-o", "a.bundle"], cwd=self.folder, check=True)
                was_kept = drafts[0].exists()
                process.send_signal(signal.SIGINT)
                process.send_signal(signal.SIGCONT)
                self.assertEqual((was_kept, process.wait(10)), (True, -signal.SIGINT))
        for path in self.folder.glob(".bestiary-*"):
            os.utime(path, (0, 0))
        self.bestiary("bake", "game", "-o", "a.bundle")
        self.assertEqual(list(self.folder.glob(".bestiary-*")), [])

    def test_its_servers_have_their_own_files(self):
        self.write("game/game.toml", "name = 'First'")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for words, expected in ((["edit"], "editor.js"), (["play", "game", "--web"], "Second")):
            with subprocess.Popen([BESTIARY, *words, "--port", "0"], cwd=self.folder, stdout=subprocess.PIPE) as server:
                self.addCleanup(server.kill)
                try:
                    address = re.match(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
                    self.write("game/game.toml", "name = 'Second'" if "play" in words else "name = 'First'")
                    self.assertIn(expected, opener.open(address, timeout=30).read().decode())
                finally:
                    server.send_signal(signal.SIGINT)
                self.assertEqual(server.wait(10), 0)


class Limits(test_limits.Limits):
    """The module counts in 32 bits, and must still refuse each input by its limit's name."""

    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.object(test_limits, "IS_SANITIZED", True))  # Node reserves gigabytes, too.

    def test_what_is_within_the_limits_but_not_within_its_memory(self):
        sprites = {f"creatures/a{n}.toml": f"sprite = 'a{n}.gif'" for n in range(3)}
        self.put({f"game/{name}": text for name, text in {"game.toml": "", **sprites}.items()})
        self.put({f"game/a{n}.gif": test_limits.gif(16384, 1) for n in range(3)})
        self.assertRegex(self.bestiary("check", "game", status=1).stderr, "not enough memory|1 GiB")
        self.refuses("limit of", {"a.png": (4 << 30) + 100})
