"""Save slots from the command line: `--data`, a full disk, a kill, and Continue in a real window."""
import json
import resource
import subprocess
import time

from common import BESTIARY, FolderTest
from screen import ScreenTest

GAME = """name = "Purse"
vars = { gold = 0, best = 0 }
keep = ["best"]
on.press.right = ["gold += 1; best += 1"]
on.press.jump = ["save(1)"]
on.press.attack = ["load(1)"]
do = ["gold += 1; save(1) if held(up)"]
"""


class Saves(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("game/game.toml", GAME)

    def play(self, keys, *arguments, **options):
        """Presses each key in turn, and gives the last tick's variables and the warnings."""
        self.write("keys", "".join(f"{2 * i + 1} +{key}\n{2 * i + 2} -{key}\n" for i, key in enumerate(keys)))
        done = self.bestiary("play", "game", "--headless", "--ticks", 2 * len(keys), "--inputs", "keys",
                             "--trace", "/dev/stdout", *arguments, **options)
        return json.loads(done.stdout.splitlines()[-2])["vars"], done.stderr

    def test_headless_play_stores_nothing_without_a_folder(self):
        self.assertEqual(self.play(["right", "jump", "right", "attack"])[0]["gold"], 1)
        self.assertEqual(self.play(["attack"])[0], {"gold": 0, "best": 0})
        self.assertFalse((self.folder / "data").exists())

    def test_a_folder_carries_saves_and_kept_values_to_the_next_run(self):
        self.play(["right", "jump", "right"], "--data", "mine")
        self.assertEqual(self.play(["attack"], "--data", "mine", "--record", "a.rec"), ({"gold": 1, "best": 2}, ""))
        self.assertFalse((self.folder / "data").exists())
        self.assertEqual(self.bestiary("replay", "a.rec", "--verify", "--headless").stderr, "")

    def test_a_full_disk_loses_only_the_new_save(self):
        self.play(["right", "jump"], "--data", "mine")
        _, warnings = self.play(["attack", "right", "jump"], "--data", "mine",
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400)))
        self.assertIn("the game is not saved: cannot write it", warnings)
        self.assertEqual(self.play(["attack"], "--data", "mine")[0]["gold"], 1)

    def test_a_kill_while_saving_leaves_a_whole_save(self):
        self.write("held", "1 +attack\n2 +up\n")
        self.play(["right", "jump"], "--data", "mine")
        save, = (self.folder / "mine").glob("*/slot-1.save")
        gold = 1
        for delay in range(8):
            before = save.read_bytes()
            with subprocess.Popen([BESTIARY, "play", "game", "--headless", "--ticks", "99999999", "--inputs", "held",
                                   "--data", "mine"], cwd=self.folder) as saving:
                deadline = time.monotonic() + 60
                while save.read_bytes() == before and time.monotonic() < deadline:
                    time.sleep(0.001)
                time.sleep(delay * 0.0013)
                saving.kill()
            variables, warnings = self.play(["attack"], "--data", "mine")
            self.assertEqual(warnings, "")
            self.assertGreater(variables["gold"], gold)
            gold = variables["gold"]


class InAWindow(ScreenTest):
    def test_a_game_that_is_closed_continues(self):
        self.write("game/game.toml", GAME + """
            screens.title.dim = "#0000ff"
            hud = [{ bar = "gold", of = 1, color = "#ff0000", size = [90, 30], at = "left" }]""")

        def shows(color):
            return bool(self.points_where(lambda *pixel: pixel == color, 16))

        def open_and_choose_the_first_item():
            game = self.start([BESTIARY, "play", self.folder / "game"], env=self.env)
            self.wait_for("the title", lambda: shows((0, 0, 255)))
            self.xdotool("windowfocus", self.xdotool("search", "--name", "^Purse$"), "key", "Return")
            self.wait_for("play", lambda: not shows((0, 0, 255)))
            return game

        game = open_and_choose_the_first_item()
        self.assertFalse(shows((255, 0, 0)))
        self.xdotool("key", "Right")
        self.wait_for("gold", lambda: shows((255, 0, 0)))
        self.leave(game)
        open_and_choose_the_first_item()
        self.wait_for("the same gold", lambda: shows((255, 0, 0)))
