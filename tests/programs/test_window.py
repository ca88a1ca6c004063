"""Plays in a real window on a virtual screen, with real keys and clicks, and looks at the screen."""
import json
import subprocess
import time

from common import BESTIARY, BUILD, ROOT
from screen import WIDTH, ScreenTest

NOTICE_COLOR = (255, 205, 70)


def is_purple(red, green, blue):
    return blue > 150 and red > 90 and green < 90


def is_ghostly(red, green, blue):
    return 100 < red < 115 and 125 < green < 140 and 140 < blue < 160


def is_grass(red, green, blue):
    return green > red > blue


class Playing(ScreenTest):
    """The play that is also done under wine."""

    def mend_a_goblin(self, renderer):
        """It should go to the hero and sit, but goes the other way."""
        goblin = ("tint = '#8020f0'\nbody = {{ speed = 90, size = [24, 24] }}\n"
                  "[states.idle]\ngo = ['walk if time > 0.2']\n"
                  "[states.walk]\ndo = ['move({})']\ngo = ['sit if time > 1']\n[states.sit]\n")
        self.write(f"{renderer}/game.toml",
                   "name = 'Pen'\nlevels = ['one.txt']\nlegend = { 1 = 'player', 2 = 'goblin' }")
        self.write(f"{renderer}/one.txt", ("." * 20 + "\n") * 5 + ".1........2.........\n" + ("." * 20 + "\n") * 5)
        self.write(f"{renderer}/creatures/goblin.toml", goblin.format(0))
        game = self.start([BESTIARY, "play", self.folder / renderer, "--level", "0", "--inspect",
                           "--renderer", renderer], env=self.env, stderr=subprocess.DEVNULL)

        def goblin_is(what, left, right):
            self.wait_for(f"the goblin {what}", lambda: left < self.centre_of(is_purple)[0] < right)

        def sees(what, color, least=10):
            self.wait_for(what, lambda: len(self.points_where(lambda *pixel: pixel == color, 2)) > least)

        goblin_is("on the right", 840, 920)
        self.xdotool("windowfocus", self.xdotool("search", "--name", "^Pen$"), "keydown", "BackSpace")
        goblin_is("rewound to the middle", 600, 645)
        self.xdotool("keyup", "BackSpace", "key", "F3")
        goblin_is("on the right again", 840, 920)
        x, y = self.centre_of(is_purple)
        self.xdotool("key", "F3", "mousemove", int(x), int(y), "click", "1")
        sees("the values of the rule that fired", (120, 225, 130))

        self.write(f"{renderer}/creatures/goblin.toml", goblin.format("oops"))
        sees("the mistake", (255, 130, 120))
        self.write(f"{renderer}/creatures/goblin.toml", goblin.format(180))
        self.wait_for("the mistake gone", lambda: not self.points_where(lambda *pixel: pixel == (255, 130, 120), 2))
        goblin_is("where it was", 800, 920)
        self.xdotool("keydown", "BackSpace")
        goblin_is("rewound once more", 600, 645)
        time.sleep(0.5)
        self.xdotool("keyup", "BackSpace", "key", "F3")
        goblin_is("on the left", 340, 460)
        self.wait_for("its ghost on the right", lambda: self.centre_of(is_ghostly)[0] > 700)

        self.xdotool("key", "F10")
        self.wait_for("the test", (self.folder / renderer / "tests/moment-1.toml").exists)
        self.leave(game)
        self.bestiary("test", renderer)
        self.write(f"{renderer}/creatures/goblin.toml", goblin.format(0))
        self.assertIn("goblin.x = ", self.bestiary("test", renderer, status=1).stderr)


class RealWindow(Playing):
    def wait_for_hydra_at(self, x, y):
        """Its body is drawn some 30 pixels above its feet."""
        self.wait_for(f"the hydra at {x}, {y}",
                      lambda: abs(complex(*self.centre_of(is_purple)) - complex(x, y - 30)) < 35)

    def test_hydra_by_click_keys_resize_and_overlay(self):
        self.play_hydra()

    def test_the_viewer_takes_keys_and_loads_a_saved_file(self):
        creature = "tint = '{}'\n[states.idle]\n[states.cross]\ntint = '#8020f0'"
        self.write("creatures/imp.toml", creature.format("#60a020"))
        viewer = self.start([BESTIARY, "view", self.folder / "creatures/imp.toml"], env=self.env)
        self.wait_for("the imp", lambda: len(self.points_where(is_grass)) > 1000)
        self.xdotool("windowfocus", self.xdotool("search", "--name", "imp.toml"), "key", "Down")
        self.wait_for("its other state", lambda: len(self.points_where(is_purple)) > 1000)
        self.xdotool("key", "Up")
        self.wait_for("the first again", lambda: not self.points_where(is_purple))
        self.write("creatures/imp.toml", creature.format("#8020f0"))
        self.wait_for("the edit", lambda: len(self.points_where(is_purple)) > 1000)
        self.xdotool("key", "Escape")
        self.assertEqual(viewer.wait(60), 0)

    def test_rewind_ask_edit_replay_and_keep_as_a_test(self):
        for renderer in "soft", "gl":
            with self.subTest(renderer):
                self.mend_a_goblin(renderer)

    def test_the_mouse_turns_the_first_person_view_until_a_menu_frees_it(self):
        self.write("game/game.toml", "name = 'Hall'\nview = 'first-person'\nlevels = ['one.txt']\nfog_distance = 0\n"
                                     "legend = { 1 = 'player', 2 = 'post' }\n")
        self.write("game/creatures/post.toml", "tint = '#8020f0'")
        self.write("game/one.txt", "1 0 0\n0 0 0\n2 0 0\n")
        game = self.start([BESTIARY, "play", self.folder / "game", "--level", "0"], env=self.env)
        self.wait_for("the floor", lambda: self.points_where(lambda *color: max(color) > 60, 8))
        self.xdotool("windowfocus", self.xdotool("search", "--name", "^Hall$"))
        self.assertFalse(self.points_where(is_purple))

        def turned_to_the_post():
            self.xdotool("mousemove_relative", 40, 0)
            return self.centre_of(is_purple)[0] < WIDTH / 2 + 200
        self.wait_for("the post", turned_to_the_post)
        self.xdotool("key", "Escape")
        self.wait_for("a free pointer", lambda: "x:3 y:4 " in self.xdotool("mousemove", 3, 4, "sleep", 0.1,
                                                                           "getmouselocation"))
        self.leave(game)

    def test_the_same_on_gl(self):
        self.play_hydra("--renderer", "gl")

    def play_hydra(self, *options):
        game = self.start([BESTIARY, "play", "hydra", "--level", "0", "--seed", "1", *options], env=self.env)
        self.wait_for_hydra_at(160 + 620, 90 + 380)
        window = self.xdotool("search", "--name", "^Hydra$")
        self.xdotool("windowfocus", window, "mousemove", 500, 400, "click", 1)
        self.wait_for_hydra_at(500, 400)

        self.xdotool("keydown", "Down")
        self.wait_for("the hydra walk down", lambda: self.centre_of(is_purple)[1] > 500)
        self.xdotool("keyup", "Down")

        self.xdotool("windowsize", window, WIDTH, 720, "windowmove", window, 0, 0)
        self.wait_for("grass from edge to edge", lambda: len(self.points_where(is_grass, 40)) > 0.9 * 40 * 18)
        self.xdotool("mousemove", 900, 500, "click", 1)
        self.wait_for_hydra_at(900, 500)

        self.assertEqual(self.points_where(lambda *color: color == (0, 255, 0), 3), [])
        self.xdotool("key", "F1")
        self.wait_for("the overlay", lambda: self.points_where(lambda *color: color == (0, 255, 0), 3))
        self.leave(game)

    def test_hydra_from_its_title_to_quit_with_sound_and_a_kept_volume(self):
        def is_dimmed():
            return not self.points_where(lambda red, green, blue: green > 170 > blue and green > red, 40)

        sound = self.folder / "sound.raw"
        game = self.start([BESTIARY, "play", "hydra"], stderr=subprocess.PIPE, text=True,
                          env={**self.env, "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(sound)})
        self.wait_for("the title", lambda: self.points_where(is_purple, 8))
        self.wait_for("music", lambda: sound.exists() and any(sound.read_bytes()))
        self.xdotool("windowfocus", self.xdotool("search", "--name", "^Hydra$"), "key", "Return")
        self.wait_for("the meadow", lambda: not is_dimmed())
        self.xdotool("key", "Escape")
        self.wait_for("the pause menu", is_dimmed)
        self.xdotool("key", "--delay", 400, "Up", "Up", "Return", "Down", "Left", "Escape",
                     "Down", "Return", "Down", "Return")
        self.assertEqual(game.wait(60), 0)
        kept = next((self.folder / "data/bestiary").iterdir()) / "kept.json"
        self.assertRegex(kept.read_text(), '"music_volume": 50')

    def test_a_rebound_key_and_full_screen_last_into_the_next_run_and_both_recordings_verify(self):
        self.write("game/game.toml", "name = 'Hop'\nvars = { hops = 0 }\nkeep = ['hops']\n"
                                     "on.press.jump = ['hops += 1']\nbackground = '#8020f0'")

        def play(keys, hops):
            game = self.start([BESTIARY, "play", self.folder / "game", "--level", "0", "--record",
                               self.folder / "play.rec"], env=self.env)
            self.wait_for("the game", lambda: self.points_where(is_purple, 40))
            self.xdotool("windowfocus", self.xdotool("search", "--name", "^Hop$"), "key", "--delay", 300, *keys.split())
            self.wait_for("the hops", lambda: stored().get("hops") == hops)
            self.leave(game)
            self.bestiary("replay", "play.rec", "--game", "game", "--headless", "--verify")

        def stored():
            files = list(self.folder.glob("data/bestiary/*/kept.json"))
            return json.loads(files[0].read_text())["values"] if files else {}

        play("Escape Down Down Return Up Up Return Return k Escape Escape Escape space k", 1)
        self.assertEqual(stored(), {"controls.jump.key": 14, "hops": 1})
        play("space k F11 k", 3)
        self.assertEqual(stored()["window.full_screen"], 1)

    def open_counter_game(self, *options):
        """Its best score rises by 100 at each press of X. Returns the process and its window, which has the focus."""
        def windows():
            return set(subprocess.run(["xdotool", "search", "--name", "^Counter$"], env=self.env, text=True,
                                      capture_output=True).stdout.split())

        self.write("game/game.toml", "name = 'Counter'\nlevels = ['one.txt']\nlegend = { '@' = 'player' }\n"
                                     "background = '#8020f0'\nvars = { best = 0, presses = 0 }\n"
                                     "keep = ['best', 'presses']\non.press.attack = ['best += 100']\n"
                                     "on.press.jump = ['presses += 1']\nautosave = false\n")
        self.write("game/one.txt", "@...\n")
        others = windows()
        game = self.start([BESTIARY, "play", "game", *options], env=self.env, cwd=self.folder)
        self.wait_for("a new window", lambda: windows() - others)
        self.wait_for("its picture", lambda: self.points_where(lambda red, green, blue: blue > 60 > green, 40))
        time.sleep(1)
        (window,) = windows() - others
        self.xdotool("windowfocus", window)
        return game, window

    def test_f5_on_the_title_screen_leaves_the_quick_save_alone_and_says_so(self):
        game, _ = self.open_counter_game("--level", "0")
        self.xdotool("key", "F5")
        self.wait_for("the save", lambda: list(self.folder.glob("data/bestiary/*/quick.save")))
        self.leave(game)
        (save,) = self.folder.glob("data/bestiary/*/quick.save")
        progress = save.read_bytes()

        game, _ = self.open_counter_game()
        self.xdotool("key", "F5")
        self.wait_for("the notice", lambda: len(self.points_where(lambda *color: color == NOTICE_COLOR, 2)) > 10)
        self.assertEqual(save.read_bytes(), progress)
        self.xdotool("key", "--delay", 400, "Return", "F5")
        self.wait_for("the new save", lambda: save.read_bytes() != progress)
        self.assertEqual(save.with_name("quick-previous.save").read_bytes(), progress)
        self.leave(game)

    def test_a_second_window_lowers_no_best_score(self):
        def stored():
            files = list(self.folder.glob("data/bestiary/*/kept.json"))
            return json.loads(files[0].read_text())["values"] if files else {}

        first, first_window = self.open_counter_game("--level", "0")
        second, second_window = self.open_counter_game("--level", "0", "--record", "second.rec")
        self.xdotool("windowfocus", first_window, "key", "--delay", 400, "x", "x", "x")
        self.wait_for("the first window's score", lambda: stored() == {"best": 300})
        self.xdotool("windowfocus", second_window, "key", "--delay", 400, "x", "space")
        self.wait_for("the second window's save", lambda: "presses" in stored())
        self.leave(first)
        self.leave(second)
        self.assertEqual(stored(), {"best": 300, "presses": 1})
        self.bestiary("replay", "second.rec", "--verify", "--headless")

    def test_the_menu_starts_each_game_and_escape_leaves_it(self):
        def open_menu():
            menu = self.start([BESTIARY, "menu"], env={**self.env, "SDL_AUDIODRIVER": "dummy"})
            self.wait_for("the menu", lambda: self.points_where(lambda *color: color == (0x5a, 0x38, 0xa8), 8))
            self.xdotool("windowfocus", self.xdotool("search", "--name", "^Bestiary$"))
            return menu

        names = [game.name.title() for game in (ROOT / "games").iterdir()]
        opened = []
        for row in range(len(names)):
            menu = open_menu()
            self.xdotool("key", "--delay", 200, *["Down"] * row, "Return")
            opened.append(self.xdotool("search", "--sync", "--name", f"^({'|'.join(names)})$", "getwindowname"))
            self.wait_for("a picture", lambda: self.points_where(lambda *color: max(color) > 100, 8))
            self.leave(menu)
        self.assertCountEqual(opened, names)
        menu = open_menu()
        self.xdotool("key", "Escape")
        self.assertEqual(menu.wait(60), 0)

    def test_a_play_is_recorded_and_replayed_and_a_damaged_kept_file_is_left_alone(self):
        def size_of(path):
            return path.stat().st_size if path.exists() else 0

        self.write("game/game.toml", "name = 'Box'\nlevels = ['one.txt']\nlegend = { '@' = 'player' }\n")
        self.write("game/one.txt", "@" + "." * 200 + "\n")
        self.bestiary("play", "game", status=1, env={**self.env, "SDL_VIDEODRIVER": "absent"})
        kept = next((self.folder / "data/bestiary").iterdir()) / "kept.json"
        kept.write_text("{")
        file = self.folder / "r.rec"
        game = self.start([BESTIARY, "play", "game", "--level", "0", "--record", file], env=self.env, cwd=self.folder,
                          stderr=subprocess.PIPE, text=True)
        self.wait_for("the recording begin", lambda: size_of(file))
        self.xdotool("windowfocus", self.xdotool("search", "--name", "^Box$"), "keydown", "d")
        size = size_of(file)
        self.wait_for("two seconds recorded", lambda: size_of(file) > size + 250)
        self.xdotool("keyup", "d")
        self.leave(game)
        self.assertRegex(game.stderr.read(), "^[^\n]*kept.json: warning: .*damaged.*\n$")
        self.assertEqual(kept.read_text(), "{")

        self.bestiary("replay", file, "--verify", "--headless", "--trace", "t.jsonl")
        trace = [json.loads(line) for line in (self.folder / "t.jsonl").read_text().splitlines()]
        self.assertGreater(trace[-1]["creatures"][0]["x"], 50)
        began = time.monotonic()
        self.assertEqual(self.bestiary("replay", file, "--verify", env=self.env).stderr, "")
        self.assertGreater(time.monotonic() - began, len(trace) / 60)

    def test_the_first_example_shows_a_character_who_walks(self):
        def is_bright(*color):
            return max(color) > 100

        game = self.start([BUILD / "examples/character"], env=self.env, cwd=ROOT)
        self.wait_for("the knight", lambda: abs(self.centre_of(is_bright)[0] - WIDTH / 2) < 30)
        self.xdotool("windowfocus", self.xdotool("search", "--name", "^Bestiary$"), "keydown", "a")
        self.wait_for("the knight walk left", lambda: self.centre_of(is_bright)[0] < WIDTH / 2 - 200)
        self.leave(game)
