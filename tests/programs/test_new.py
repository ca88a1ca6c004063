"""`new`, its templates, and the schemas that it writes."""
import json
import subprocess
import tomllib

from common import ROOT, FolderTest

TEMPLATES = ["side", "top", "grid", "first-person", "twin-stick"]
KNIGHT = ROOT / "examples/art/knight.aseprite"

# Debian's jsonschema belongs to Debian's Python.
VALIDATE = """
import json, sys, tomllib, jsonschema
for schema, path in json.load(sys.stdin):
    schema = json.load(open(schema))
    jsonschema.Draft7Validator.check_schema(schema)
    for error in jsonschema.Draft7Validator(schema).iter_errors(tomllib.load(open(path, "rb"))):
        print(path, error.message[:200])
"""


class New(FolderTest):
    def plays(self, game):
        self.assertEqual(self.bestiary("check", game).stdout, f"{game}: no mistakes\n")
        self.assertRegex(self.bestiary("test", game).stdout, "[1-9] passed, 0 failed")

    def test_each_template_plays_with_its_own_enemy_and_with_the_users(self):
        for template in TEMPLATES:
            with self.subTest(template):
                self.bestiary("new", template, "--template", template)
                self.plays(template)
                self.bestiary("new", f"own/{template}", "--template", template, "--sprite", KNIGHT)
                self.plays(f"own/{template}")
                self.assertEqual([path.name for path in (self.folder / "own" / template).glob("art/enemy*/*")],
                                 [KNIGHT.name])

    def test_the_game_is_named_after_its_folder_whatever_that_holds(self):
        self.bestiary("new", 'my-"crème"_cave')
        self.assertIn('name = "My \\"crème\\" cave"', (self.folder / 'my-"crème"_cave/game.toml').read_text())

    def test_a_name_that_the_font_lacks_is_a_warning(self):
        self.assertIn("font lacks", self.bestiary("new", "洞窟").stderr)
        self.plays("洞窟")
        self.assertIn('name = "洞窟"', (self.folder / "洞窟/game.toml").read_text())

    def test_each_game_has_an_id_of_its_own_and_so_its_own_saves(self):
        games = {"a/cave": [], "b/cave": ["--cpp"], "洞窟": [], "迷宮": []}
        for game, options in games.items():
            self.bestiary("new", game, *options)
        ids = {tomllib.loads((self.folder / game / "game.toml").read_text())["id"] for game in games}
        self.assertEqual(len(ids), len(games))
        self.assertTrue((self.folder / "a/cave/game.toml").read_text().startswith("#:schema"))
        headless = ["--headless", "--ticks", 1]
        self.bestiary("play", "a/cave", *headless, "--save", "a.save")
        self.assertIn("a save of", self.bestiary("play", "b/cave", *headless, "--load", "a.save", status=1).stderr)

    def test_a_fresh_repository_counts_as_empty(self):
        self.write("repository/.git/HEAD", "")
        self.bestiary("new", "repository")
        self.plays("repository")

    def test_art_brings_every_file_that_it_needs(self):
        picture = (ROOT / "examples/art/knight.png").read_bytes()
        for path in "mine/pictures/knight one.png", "mine/frames/walk_0.png", "mine/frames/walk_1.png":
            self.write(path, "")
            (self.folder / path).write_bytes(picture)
        self.write("mine/data/knight.json", json.dumps({
            "frames": {"walk_0": {"frame": {"x": 0, "y": 0, "w": 24, "h": 24}}},
            "meta": {"image": "../pictures/knight one.png"}}))
        for game, art in {"atlas": ["mine/data/knight.json"], "folder": ["mine/frames/"],
                          "sheet": ["mine/pictures/knight one.png", "--frame", "32x32"]}.items():
            self.bestiary("new", game, "--sprite", *art)
        (self.folder / "mine").rename(self.folder / "moved")
        for game in "atlas", "folder", "sheet":
            self.plays(game)

    def test_it_writes_nothing_unless_it_can_write_all(self):
        self.write("taken/notes.txt", "mine")
        self.write("broken.png", "no picture")
        for folder in "taken", "absent/../taken", "taken/notes.txt", ".":
            self.assertIn("name a new folder", self.bestiary("new", folder, status=1).stderr)
        self.assertIn("name is empty", self.bestiary("new", "", status=1).stderr)
        self.assertIn("broken.png: ", self.bestiary("new", "a/b", "--sprite", "broken.png", status=1).stderr)
        self.assertIn("no such file", self.bestiary("new", "a/b", "--sprite", "absent.png", status=1).stderr)
        self.assertEqual(sorted(path.name for path in self.folder.rglob("*")), ["broken.png", "notes.txt", "taken"])

    def complaints(self, files):
        def schema_of(path):
            kinds = {"creatures": "creature", "tests": "scenario", "levels": "level"}
            folder = "creatures" if path.parent.parent.name == "creatures" else path.parent.name
            return self.folder / "g/.schemas" / f"{kinds.get(folder, 'game')}.json"

        pairs = [[str(schema_of(path)), str(path)] for path in files]
        return subprocess.run(["/usr/bin/python3", "-c", VALIDATE], input=json.dumps(pairs), capture_output=True,
                              text=True, check=True).stdout

    def test_the_schemas_take_every_game_here_and_no_slip(self):
        self.write("g/game.toml", "")
        self.bestiary("schemas", "g")
        files = [path for folder in ("games", "templates", "examples", "stock") for path in
                 (ROOT / folder).rglob("*.toml")]
        self.assertGreater(len(files), 150)
        self.assertEqual(self.complaints(files), "")

        slips = {"g/creatures/a.toml": "helth = 3", "g/creatures/b.toml": "states.idle.hit.dammage = 1",
                 "g/creatures/c.toml": "sprite.clips.walk.mode = 'twice'", "g/creatures/d.toml": "on.press.jump = 3",
                 "g/game.toml": "hud = [{ txet = 'a' }]", "g/tests/e.toml": "seconds = 'long'"}
        for path, text in slips.items():
            self.write(path, text)
        self.assertEqual(len(self.complaints(self.folder / path for path in slips).splitlines()), len(slips))
