"""The command line's contract: arguments, output and exit status."""
import base64
import json
import os
import re
import shutil
import struct
import subprocess

from common import BUILD, ROOT, FolderTest

KNIGHT = ROOT / "examples/art/knight.aseprite"


def png_size(path):
    return struct.unpack(">II", path.read_bytes()[16:24])


class Commands(FolderTest):
    def write_first_game(self):
        """The game that docs/games.md begins with, taken from the page itself."""
        page = (ROOT / "docs/games.md").read_text(encoding="utf-8")
        for path, text in re.findall(r"^`([\w/.]+)`:\n\n```\w*\n(.*?)```", page, re.M | re.S):
            self.write(f"cave/{path}", text)
        (self.folder / "cave/art").mkdir()
        (self.folder / "cave/art/knight.aseprite").write_bytes(KNIGHT.read_bytes())

    def test_the_manuals_game_checks_plays_and_traces(self):
        self.write_first_game()
        self.assertEqual(self.bestiary("check", "cave").stdout, "cave: no mistakes\n")
        self.write("in.txt", "1 +right\n21 -right\n")
        done = self.bestiary("play", "cave", "--headless", "--ticks", 300, "--inputs", "in.txt", "--trace", "t.jsonl",
                             "--screenshot", "s.png")
        trace = [json.loads(line) for line in (self.folder / "t.jsonl").read_text().splitlines()]
        self.assertEqual([line["tick"] for line in trace], list(range(1, 301)))
        self.assertEqual(done.stdout.splitlines()[-1], f"tick 300 hash {trace[-1]['hash']}")
        self.assertEqual(list(trace[0]), ["tick", "hash", "level", "screen", "vars", "creatures", "events"])
        hero = next(creature for creature in trace[19]["creatures"] if creature["kind"] == "hero")
        self.assertEqual((hero["x"], hero["facing"], hero["state"], hero["clip"]), (56 + 30, 0, "walk", "walk"))
        hits = [event for line in trace for event in line["events"] if event["type"] == "hit"]
        self.assertEqual((hits[0]["on"], hits[0]["damage"]), (hero["id"], 1))
        self.assertEqual(png_size(self.folder / "s.png"), (320, 176))

    def test_a_folder_its_bundle_and_the_built_in_game_play_alike(self):
        self.bestiary("bake", ROOT / "games/hydra", "-o", "mon jeu é.bundle")
        results = set()
        for threads, game in enumerate([ROOT / "games/hydra", "mon jeu é.bundle", "hydra"], 1):
            done = self.bestiary("play", game, "--headless", "--ticks", 400, "--seed", 4, "--threads", threads,
                                 "--inputs", ROOT / "examples/meadow.inputs", "--screenshot", "s.png")
            results.add((done.stdout, (self.folder / "s.png").read_bytes()))
        self.assertEqual(len(results), 1)

    def test_bad_input_gives_status_1_and_writes_nothing(self):
        self.write("bad/game.toml", "nmae = 'x'")
        self.write("out", "old")
        self.assertEqual(self.bestiary("bake", "bad", "-o", "new", status=1).stderr,
                         'game.toml:1: unknown key "nmae"; did you mean "name"?\n')
        self.assertIn("out: this file is not a bundle", self.bestiary("bake", "bad", "-o", "out", status=1).stderr)
        self.assertEqual((self.folder / "out").read_text(), "old")
        headless = ["--headless", "--ticks", 1]
        for arguments, message in [
            (["check", "bad"], "game.toml:1"),
            (["check", "hydr"], "built in: bomber, cavern, crypt, horde, hydra"),
            (["check", "out"], "not a bundle"),
            (["play", "hydra", "--level", 99, *headless], "there is no level 99"),
            (["play", "hydra", "--inputs", "none.txt", *headless], "none.txt: cannot read it"),
            (["play", "hydra", "--trace", "no/t.jsonl", *headless], "no/t.jsonl: cannot write it"),
            (["play", "hydra", "--trace", "/dev/full", *headless], "No space left"),
            (["inspect", "out"], "out: "),
            (["render", KNIGHT, "--frame", 99, "-o", "x.png"], "99"),
        ]:
            self.assertIn(message, self.bestiary(*arguments, status=1).stderr)
        self.assertEqual(sorted(os.listdir(self.folder)), ["bad", "out"])

    def test_wrong_usage_gives_status_2(self):
        for arguments in ["", "dance", "play", "play hydra --headless", "play hydra --ticks 3", "bake hydra",
                          "play hydra --headless --ticks -1", "play hydra --seed x", "play hydra --renderer crayon"]:
            self.assertNotEqual(self.bestiary(*arguments.split(), status=2).stderr, "")

    def test_an_unknown_command_or_option_is_named_with_what_was_meant(self):
        self.write("cave/game.toml", "")
        for arguments, message in {
            "paly cave": 'no command "paly"; did you mean "play"?',
            "exprot cave --web site": 'no command "exprot"; did you mean "export"?',
            "dance": 'no command "dance"; there are: play, replay, ',
            "help": 'did you mean "--help"?',
            "cave": 'did you mean "bestiary play cave"?',
            "hydra --level 1": 'did you mean "bestiary play hydra"?',
            "cave check": 'did you mean "bestiary check cave"?',
            "play cave --haedless --ticks 1": 'play has no option "--haedless"; did you mean "--headless"?',
            "bake cave --ouput=x": 'bake has no option "--ouput"; did you mean "--output"?',
            "export cave --destkop x": 'did you mean "--desktop"?',
            "check cave --ticks 3": 'check has no option "--ticks"; it goes after: play',
            "--verison": 'did you mean "--version"?',
        }.items():
            with self.subTest(arguments):
                self.assertIn(message, self.bestiary(*arguments.split(), status=2).stderr)

    def test_with_no_display_play_says_so(self):
        bare = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|SDL|RUNTIME", name)}
        self.assertIn("cannot open a window", self.bestiary("play", "hydra", status=1, env=bare).stderr)

    def test_inspect_and_render(self):
        listing = json.loads(self.bestiary("inspect", KNIGHT, "--json").stdout)
        self.assertEqual([clip["name"] for clip in listing["clips"]], ["idle", "walk", "attack"])
        self.bestiary("render", ROOT / "games/hydra/creatures/hydra.toml", "--name", "attack", "--frame", 11,
                      "--direction", 90, "-o", "bite.png")
        self.assertEqual(png_size(self.folder / "bite.png"), (192, 192))

    def test_inspect_follows_what_a_creature_inherits(self):
        for creature, clip in ("horde/creatures/bat", "walk"), ("bomber/creatures/rival", "win"):
            listing = json.loads(self.bestiary("inspect", ROOT / f"games/{creature}.toml", "--json").stdout)
            self.assertIn(clip, [one["name"] for one in listing["clips"]])

    def test_pack_a_contact_sheet_and_a_gif(self):
        sheet = KNIGHT.with_suffix(".png")
        self.bestiary("pack", sheet, "--frame", "32x32", "--fps", 12, "--name", "Sir", "-o", "k.json")
        packed = json.loads((self.folder / "k.json").read_text())
        self.assertEqual((packed["name"], packed["animations"][0]["name"]), ("Sir", "knight"))
        self.assertEqual(base64.b64decode(packed["animations"][0]["imageData"], validate=True), sheet.read_bytes())
        count = packed["animations"][0]["framesCount"]
        self.bestiary("render", "k.json", "--sheet", "-o", "all.png")
        self.assertEqual(png_size(self.folder / "all.png"), (32 * count, 32))
        self.bestiary("render", "k.json", "-o", "k.GIF")
        listing = json.loads(self.bestiary("inspect", "k.GIF", "--json").stdout)
        self.assertEqual((listing["format"], listing["frames"]), ("gif", count))
        self.assertIn("reads this file", self.bestiary("render", "k.GIF", "-o", "k.GIF", status=1).stderr)
        self.assertIn("reads this file", self.bestiary("pack", "all.png", "--frame", "1x1", "--fps", 1, "-o", "all.png",
                                                       status=1).stderr)
        self.bestiary("render", "k.json", "--frame", 1, "-o", "one.gif", status=2)
        self.bestiary("pack", sheet, "--frame", "32", "--fps", 12, "-o", "x.json", status=2)

    def test_render_never_writes_over_the_picture_that_its_file_names(self):
        shutil.copytree(ROOT / "examples/levels/tiled", self.folder / "garden")
        for file, picture in [("garden.tmx", "tiles.png"), ("creatures/hero.toml", "art/hero.png")]:
            before = (self.folder / "garden" / picture).read_bytes()
            done = self.bestiary("render", f"garden/{file}", "-o", f"garden/{picture}", status=1)
            self.assertIn("reads this file", done.stderr)
            self.assertEqual((self.folder / "garden" / picture).read_bytes(), before)

    def test_the_events_example(self):
        said = subprocess.run([BUILD / "examples/events"], capture_output=True, text=True, check=True).stdout
        self.assertEqual(said.count("the hero is hit"), 5)
        self.assertIn("the replay ends the same", said)

    def test_the_first_example_is_short_and_is_the_one_in_the_readme(self):
        code = "#include" + (ROOT / "examples/character.cpp").read_text().split("#include", 1)[1]
        self.assertLessEqual(len([line for line in code.splitlines() if line.strip()]), 13)
        self.assertIn(code, (ROOT / "README.md").read_text(encoding="utf-8"))
