"""What the tests of the built programs share."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BESTIARY_BUILD", ROOT / "build"))
BESTIARY = Path(os.environ.get("BESTIARY_PROGRAM", BUILD / "bestiary"))


class FolderTest(unittest.TestCase):
    """Runs in a folder of its own, away from the user's saved values and speakers."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cache = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, XDG_DATA_HOME=str(self.folder / "data"), SDL_AUDIODRIVER="dummy",
                                          BESTIARY_CACHE=str(self.cache)))

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")

    def write_made_up_runtimes(self):
        """The folders web and desktop, for `--runtime`. tests/web and tests/packages run the real ones."""
        self.write("web/index.html", (ROOT / "src/platform/web/page/index.html").read_text())
        for name in ("web/game.js", "web/game.wasm", "web/mixer.wasm", "web/full_mixer.wasm", "desktop/player",
                     "desktop/player-licences/libx.txt"):
            self.write(name, "code")

    def bestiary(self, *arguments, status=0, cwd=".", **options):
        done = subprocess.run([BESTIARY, *map(str, arguments)], cwd=self.folder / cwd, capture_output=True, text=True,
                              timeout=120, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done
