"""What is given to other people holds no file that the maker did not allow, and nothing about the maker's machine."""
import json
import os
import shutil
import struct
import subprocess
import zipfile
import zlib
from unittest import mock

from common import BESTIARY, ROOT, FolderTest

PICTURE = ROOT / "examples/art/knight.png"
USER = "annelise"


def definitions_in(bundle):
    """The first chunk of a bundle, decompressed. The others hold only pixels and sounds."""
    packed_size, = struct.unpack_from("<I", bundle, 20)
    return zlib.decompress(bundle[24:24 + packed_size])


class PrivacyTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.home = self.folder / "people" / USER
        (self.home / "art").mkdir(parents=True)
        shutil.copy(PICTURE, self.home / "art/a.png")
        self.enterContext(mock.patch.dict(os.environ, HOME=str(self.home)))
        self.write_made_up_runtimes()

    def assert_anonymous(self, data):
        for secret in USER, self.folder.name:
            self.assertNotIn(secret.encode(), data)


class OutsideFiles(PrivacyTest):
    BAKE = ["bake", "game", "-o", "out/a.bundle"]

    def setUp(self):
        super().setUp()
        (self.folder / "out").mkdir()
        self.write("game/game.toml", f"backdrop = '../people/{USER}/art/a.png'")

    def test_nothing_ships_until_the_place_is_allowed(self):
        shutil.copytree(self.folder / "web", self.folder / "bin/bestiary-viewer")
        program = shutil.copy(BESTIARY, self.folder / "bin")
        for command in [self.BAKE, ["export", "game", "--web", "out/site", "--runtime", "web"],
                        ["export", "game", "--desktop", "out/program", "--runtime", "desktop"],
                        ["view", "game", "--web", "out/viewer"]]:
            with self.subTest(command[2]):
                before = os.listdir(self.folder / "out")
                said = self.bestiary(*command, status=1, executable=program).stderr
                self.assertRegex(said, f"{self.home}/art/a.png: .* --allow {self.home}/art\n")
                self.assertEqual(os.listdir(self.folder / "out"), before)
                self.assertEqual(self.bestiary(*command, "--allow", self.home, executable=program).stderr, "")
                self.bestiary(*command, status=1, executable=program)
        served = self.bestiary("play", "game", "--web", "--port", 0, "--runtime", "web", status=1)
        self.assertIn("--allow", served.stderr)
        self.assertIn("warning", self.bestiary("play", "game", "--headless", "--ticks", 1).stderr)

    def test_each_file_is_named_and_each_place_needs_its_flag(self):
        self.write("it's $(mine)/bat.toml", "")
        (self.folder / "game/creatures").symlink_to(self.folder / "it's $(mine)")
        refusals = [line for line in self.bestiary(*self.BAKE, status=1).stderr.splitlines() if "--allow" in line]
        self.assertEqual(len(refusals), 2)
        self.assertTrue(refusals[0].endswith(f"--allow '{self.folder}/it'\\''s $(mine)'"), refusals[0])
        self.bestiary(*self.BAKE, "--allow", self.home, status=1)
        self.bestiary("bake", "--allow", self.home, "--allow", "it's $(mine)", *self.BAKE[1:])
        self.bestiary(*self.BAKE, "--allow", "absent", status=2)

    def test_the_cache_does_not_hide_a_file_that_has_become_a_link(self):
        self.write("game/game.toml", "backdrop = 'a.png'")
        shutil.copy(PICTURE, self.folder / "game/a.png")
        self.bestiary(*self.BAKE)
        (self.folder / "game/a.png").unlink()
        (self.folder / "game/a.png").symlink_to(self.home / "art/a.png")
        self.bestiary(*self.BAKE, status=1)
        self.bestiary(*self.BAKE, "--allow", "game", status=1)


class Paths(PrivacyTest):
    def test_an_export_holds_no_folder_of_the_makers_and_plays_as_its_game_does(self):
        self.write(self.home / "two.toml", f"map = '{self.home}/two.txt'\nbackdrop = '{self.home}/art/a.png'")
        self.write(self.home / "two.txt", "#.\n")
        self.write(self.home / "three.tmj", json.dumps({
            "type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "name": "a", "image": f"{self.home}/art/a.png", "tilewidth": 16,
                          "tileheight": 16}],
            "layers": [{"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [1]}]}))
        self.write("game/game.toml", f"""
            levels = ['../people/{USER}/two.toml', '{self.home}/three.tmj']
            hud = [{{ text = '/usr/bin/top' }}]
            legend.'#' = {{ tile = 'solid', sprite = '{self.home}/art/a.png' }}
            """)
        self.write("game/creatures/bat.toml", f"sprite = '{self.home}/art/a.png'")
        self.bestiary("export", "game", "--web", "site", "--runtime", "web", "--allow", self.home)
        self.assert_anonymous((self.folder / "site.zip").read_bytes())
        with zipfile.ZipFile(self.folder / "site.zip") as packed:
            self.assertEqual({entry.extra for entry in packed.infolist()}, {b""}, "a zip keeps owners in these fields")
            self.assert_anonymous(packed.read("index.html"))
            definitions = definitions_in(packed.read("game.bundle"))
        self.assert_anonymous(definitions)
        self.assertIn(b"/usr/bin/top", definitions)

        play = ["--headless", "--ticks", 5, "--level", 1]
        self.bestiary("play", "game", *play, "--record", "a.rec", "--save", "a.save")
        replay = self.bestiary("replay", "a.rec", "--verify", "--headless", "--game", "site/game.bundle")
        self.assertEqual(replay.stderr, "")
        self.assertEqual(self.bestiary("play", "site/game.bundle", *play[:3], "--load", "a.save").stderr, "")

    def test_a_save_finds_its_edited_level_in_a_bundle_that_has_dropped_the_maps_folder(self):
        self.write("game/game.toml", f"levels = ['{self.home}/one.txt']\nlegend.'#' = 'solid'")
        self.write(self.home / "one.txt", "#..\n")
        self.bestiary("play", "game", "--headless", "--ticks", 5, "--save", "a.save")
        self.write(self.home / "one.txt", "#.#\n")
        self.bestiary("bake", "game", "-o", "a.bundle", "--allow", self.home)
        self.assertEqual(self.bestiary("play", "a.bundle", "--headless", "--ticks", 1, "--load", "a.save").stderr, "")

    def test_a_bundle_holds_no_folder_from_a_maps_properties_or_the_names_of_frames(self):
        self.write("game/game.toml", "levels = ['one.tmj']")
        shutil.copy(PICTURE, self.folder / "game/a.png")
        self.write("game/a.json", json.dumps({
            "frames": {f"{self.home}/walk_0.png": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}},
            "meta": {"image": "a.png"}}))
        self.write("game/creatures/door.toml", "sprite = 'a.json'\nvars.leads_to = 'nowhere'")
        door = {"id": 1, "name": "", "type": "door", "x": 8, "y": 8, "point": True, "properties": [
            {"name": "leads_to", "type": "file", "value": f"../people/{USER}/cave.tmj"}]}
        self.write("game/one.tmj", json.dumps({
            "type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
            "tilesets": [], "layers": [{"type": "objectgroup", "name": "things", "objects": [door]}]}))
        self.bestiary("bake", "game", "-o", "a.bundle")
        definitions = definitions_in((self.folder / "a.bundle").read_bytes())
        self.assertIn(b"cave.tmj", definitions)
        self.assert_anonymous(definitions)
        self.bestiary("play", "a.bundle", "--headless", "--ticks", 1)

    def test_clips_are_not_named_after_the_artists_folders(self):
        shutil.copy(PICTURE, self.folder / "a.png")
        for names, clips in [([r"C:\Users\ann\walk\0.png", r"C:\Users\ann\die\0.png"], ["walk", "die"]),
                             (["/home/user/walk/0.png", "/home/user/walk/1.png"], ["walk"]),
                             (["/hero/walk_0.png", "/hero/die_0.png"], ["hero_walk", "hero_die"])]:
            frames = {name: {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}} for name in names}
            self.write("a.json", json.dumps({"frames": frames, "meta": {"image": "a.png"}}))
            listing = json.loads(self.bestiary("inspect", "a.json", "--json").stdout)
            self.assertEqual([clip["name"] for clip in listing["clips"]], clips)

    def record_and_replay(self, game, file, **environment):
        self.write(game / "game.toml", "")
        environment = {**os.environ, **environment}
        self.bestiary("play", game, "--headless", "--ticks", 5, "--record", file, env=environment)
        self.bestiary("replay", file, "--verify", "--headless", env=environment)
        self.assert_anonymous((self.folder / file).read_bytes())

    def test_a_recording_finds_a_game_in_the_home_folder_without_naming_the_user(self):
        for file in "a.rec", self.home / "a.rec", self.home / "art/a.rec":
            self.record_and_replay(self.home / "games/cave", file, BESTIARY_CACHE="")

    def test_a_recording_finds_any_other_game_through_the_cache(self):
        self.record_and_replay(self.folder / "disk" / USER / "cave", "a.rec")
        self.record_and_replay(self.folder / "home" / f"{USER}-at-work" / "cave", "b.rec")
        self.assertIn("--game", self.bestiary("replay", "b.rec", "--headless", status=1,
                                              env={**os.environ, "BESTIARY_CACHE": ""}).stderr)

    def test_a_runtime_holds_neither_the_games_folder_nor_the_sources(self):
        """With an empty library in the engine's place, since only the project's own code is compiled with its paths."""
        self.write(self.home / "cave/main.cpp",
                   '#include <cstdio>\nint main() { std::puts(GAME_FOLDER " " __FILE__); }')
        self.write(self.home / "cave/CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.25)
            project(Cave LANGUAGES CXX)
            include("{ROOT}/cmake/Desktop.cmake")
            add_library(engine INTERFACE)
            add_library(Bestiary::Shipped ALIAS engine)
            add_executable(cave main.cpp)
            target_link_libraries(cave PRIVATE engine)
            bestiary_desktop_runtime(cave)
            target_compile_definitions(cave PRIVATE GAME_FOLDER="${{PROJECT_SOURCE_DIR}}")
            """)
        build = self.home / "build"
        for arguments in (["-S", self.home / "cave", "-B", build, "-G", "Ninja"],
                          ["--build", build, "--target", "cave", "cave-player"]):
            subprocess.run(["cmake", *arguments], check=True, capture_output=True)
        self.assertIn(str(self.home).encode(), (build / "cave").read_bytes())
        self.assert_anonymous((build / "players/cave/player").read_bytes())
