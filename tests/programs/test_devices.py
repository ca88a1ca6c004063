"""Keyboard layouts and the desktop's conventions, in a real window on a virtual screen."""
import json
import shutil
import subprocess

from common import BESTIARY, ROOT
from screen import ScreenTest

GAME = """name = "Keys"
background = "#8020f0"
levels = ["one.txt"]
legend = { "@" = "player" }
controls.map = ["m", "pad.right-trigger"]
vars = { maps = 0, ups = 0 }
keep = ["maps", "ups"]
on.press.map = ["maps += 1"]
on.press.up = ["ups += 1"]
hud = [{ text = "{key(map)}: map" }]
"""


class Devices(ScreenTest):
    def setUp(self):
        super().setUp()
        self.write("game/game.toml", GAME)
        self.write("game/one.txt", "@...\n")

    def play(self, **variables):
        """Returns the process, once its window has the focus."""
        game = self.start([BESTIARY, "play", "game", "--level", "0"], env={**self.env, **variables}, cwd=self.folder)
        self.wait_for("its picture", lambda: self.points_where(lambda red, green, blue: blue > 60 > green, 40))
        self.xdotool("windowfocus", "--sync", self.xdotool("search", "--name", "^Keys$"))
        return game

    def wait_for_kept(self, folder, values):
        def has_them():
            files = list((self.folder / folder).glob("bestiary/*/kept.json"))
            return files and values.items() <= json.loads(files[0].read_text())["values"].items()

        self.wait_for(f"{values} in {folder}", has_them)

    def test_on_a_french_keyboard_m_is_the_map_and_z_walks_up(self):
        subprocess.run(["setxkbmap", "fr"], env=self.env, check=True)
        game = self.play()
        self.xdotool("key", "--delay", 150, "comma", "m", "z")
        self.wait_for_kept("data", {"maps": 1, "ups": 1})
        self.leave(game)

    def test_an_empty_or_relative_xdg_path_is_ignored(self):
        del self.env["BESTIARY_CACHE"]
        # Only art goes into the cache.
        shutil.copy(ROOT / "apps/menu/cavern.png", self.folder / "game")
        self.write("game/creatures/unused.toml", "sprite = 'cavern.png'")
        for index, path in enumerate(["", "relative"]):
            with self.subTest(path):
                home = self.folder / f"home{index}"
                home.mkdir()
                game = self.play(HOME=str(home), XDG_DATA_HOME=path, XDG_CACHE_HOME=path)
                self.xdotool("key", "m")
                self.wait_for_kept(home / ".local/share", {"maps": 1})
                self.leave(game)
                self.assertTrue((home / ".cache/bestiary").is_dir())
                self.assertFalse((self.folder / path / "bestiary").exists())

    def test_a_screenshot_names_the_buttons_of_the_chosen_device(self):
        pictures = set()
        for device in "keyboard", "xbox", "playstation", "nintendo", "touch":
            self.bestiary("play", "game", "--headless", "--ticks", 1, "--screenshot", "a.png", "--device", device)
            pictures.add((self.folder / "a.png").read_bytes())
        self.assertEqual(len(pictures), 5)
