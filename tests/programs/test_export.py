"""`export --web` as files on disk, with a made-up runtime: tests/web plays the real one. Also GL with no display."""
import os
import resource
import shutil
import struct
import subprocess
import zipfile

import pe
from common import BESTIARY, BUILD, ROOT, FolderTest

FILES = ["game.bundle", "game.js", "game.wasm", "index.html"]


class Export(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("runtime/index.html", (ROOT / "src/platform/web/page/index.html").read_text())
        self.write("runtime/game.js", "script")
        self.write("runtime/game.wasm", "code")
        self.write("runtime/mixer.wasm", "small")
        self.write("runtime/full_mixer.wasm", "full")
        self.write("game/game.toml", "name = 'First'")

    def export(self, folder, game="game", **options):
        return self.bestiary("export", game, "--web", folder, "--runtime", "runtime", **options)

    def everything(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def test_the_zip_holds_the_folders_files_and_the_bundle_plays(self):
        self.export("new/my sité/")
        site = self.folder / "new/my sité"
        with zipfile.ZipFile(self.folder / "new/my sité.zip") as packed:
            self.assertEqual({name: packed.read(name) for name in packed.namelist()},
                             {name: (site / name).read_bytes() for name in FILES})
        self.assertNotIn("{{", (site / "index.html").read_text())
        self.assertEqual(*(self.bestiary("play", game, "--headless", "--ticks", 9).stdout
                           for game in ("game", site / "game.bundle")))

    def test_only_a_game_that_needs_them_carries_the_mixer_and_its_rarer_decoders(self):
        for sound, section in [(None, b""), ("intro.wav", b"\0\13\5mixersmall"), ("tune.ogg", b"\0\13\5mixersmall"),
                               ("hum.mp3", b"\0\12\5mixerfull"), ("tune.flac", b"\0\12\5mixerfull")]:
            if sound:
                shutil.rmtree(self.folder / "game/sounds", ignore_errors=True)
                (self.folder / "game/sounds").mkdir()
                shutil.copy(ROOT / "tests/audio/sounds" / sound, self.folder / "game/sounds")
                self.write("game/game.toml", f"music = '{sound.split('.')[0]}'")
            self.export("site")
            self.assertEqual((self.folder / "site/game.wasm").read_bytes(), b"code" + section, sound)

    def test_the_page_has_the_games_icon(self):
        self.export("site", "cavern")
        self.assertIn('href="data:image/png;base64,iVBOR', (self.folder / "site/index.html").read_text())

    def test_it_replaces_an_earlier_export_and_leaves_other_files(self):
        self.export("site")
        self.write("site/notes.txt", "mine")
        before = (self.folder / "site/index.html").read_text()
        self.write("game/game.toml", "name = 'First'\nsmooth = true")
        self.export("site")
        self.assertNotEqual((self.folder / "site/index.html").read_text(), before, "a cache must see a new address")
        self.assertEqual(sorted(os.listdir(self.folder / "site")), FILES + ["notes.txt"])

    def test_the_later_parts_of_a_bundle_are_files_and_an_old_exports_are_removed(self):
        self.export("site", "crypt")
        parts = sorted((self.folder / "site").glob("part-*.bundle"))
        self.assertGreater(len(parts), 1)
        with zipfile.ZipFile(self.folder / "site.zip") as packed:
            self.assertEqual(sorted(packed.namelist()), FILES + [part.name for part in parts])
        self.assertEqual(*(self.bestiary("play", game, "--headless", "--ticks", 9).stdout
                           for game in ("crypt", "site/game.bundle")))
        parts[0].write_text("mine")
        self.export("site")
        self.assertEqual(sorted(os.listdir(self.folder / "site")), FILES + [parts[0].name])

    def test_a_viewer_does_not_replace_a_game(self):
        self.export("site")
        shutil.copytree(self.folder / "runtime", self.folder / "bin/bestiary-viewer")
        program = shutil.copy(BESTIARY, self.folder / "bin")
        self.bestiary("view", "game", "--web", "viewer", executable=program)
        done = self.bestiary("view", "game", "--web", "site", executable=program, status=1)
        self.assertIn("not from an earlier export of this kind", done.stderr)

    def test_it_replaces_nothing_of_the_users(self):
        for folder, mine in [("a", "a/index.html"), ("b", "b/game.js"), ("c", "c.zip"), ("d", "d")]:
            self.write(mine, "mine" if folder != "c" else "holds a page Exported by Bestiary, and more")
            before = self.everything()
            self.assertIn(f"{mine}: ", self.export(folder, status=1).stderr)
            self.assertEqual(self.everything(), before)

    def test_a_failure_leaves_what_was_there(self):
        self.export("site")
        before = self.everything()
        for folder in ("site", "fresh"):
            self.export(folder, "hydra", status=1,
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
            self.assertEqual(self.everything(), before)
        self.assertIn("build the CMake target",
                      self.bestiary("export", "game", "--web", "site", "--runtime", "absent", status=1).stderr)
        self.bestiary("export", "game", status=2)

    def test_no_command_writes_over_what_it_reads(self):
        self.write("script", "1 +left")
        self.write("game/creatures/bat.toml", "like = 'chaser'")
        self.bestiary("play", "game", "--headless", "--ticks", 1, "--record", "r.rec")
        before = self.everything()
        for command in ["bake game -o game/game.toml", "replay r.rec --headless --trace ./r.rec",
                        "play game --headless --ticks 1 --inputs script --record script",
                        "bake game -o game/creatures/bat.toml",
                        "replay r.rec --headless --trace game/creatures/bat.toml",
                        "play game --headless --ticks 1 --save game/creatures/bat.toml"]:
            self.assertIn("write to another", self.bestiary(*command.split(), status=1).stderr)
        done = self.bestiary("play", "game", "--headless", "--ticks", 1, "--save", "o", "--trace", "./o", status=1)
        self.assertIn("give each its own", done.stderr)
        self.assertEqual(self.everything(), before)

    def test_an_export_does_not_hide_the_built_in_game_of_its_name(self):
        self.export("hydra", "hydra")
        self.bestiary("check", "hydra")

    def test_a_mistake_in_the_touch_controls_has_its_place(self):
        self.write("game/game.toml", "[touch]\nmove = 'stik'\nbuttons = [{ action = 'jmup' },\n{ text = 'A' }]")
        self.assertRegex(self.export("site", status=1).stderr,
                         r'game.toml:2: .*"stick".*\n.*game.toml:3: .*"jump".*\n.*game.toml:4: .*needs an action')


class Gl(FolderTest):
    # Mesa keeps memory until the process ends.
    ENV = {"SDL_VIDEODRIVER": "offscreen", "ASAN_OPTIONS": "detect_leaks=0"}

    def test_the_sprites_workload_is_the_software_picture_in_two_draw_calls(self):
        bench = [BUILD / "bestiary-bench", "sprites", "--frames", "1"]
        subprocess.run([*bench, "--output", "soft.png"], cwd=self.folder, check=True, capture_output=True)
        done = subprocess.run([*bench, "--renderer", "gl", "--expect", "soft.png"], cwd=self.folder, text=True,
                              capture_output=True, env=self.ENV)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("# sprites: 2 draw calls a frame", done.stderr)

    def test_a_headless_screenshot_can_come_from_gl(self):
        self.write("game/game.toml", "hud = [{ text = 'Opaque pixel art is exact' }]")
        for renderer in ("soft", "gl"):
            self.bestiary("play", "game", "--headless", "--ticks", 1, "--renderer", renderer, "--screenshot",
                          f"{renderer}.png", env=self.ENV)
        self.assertEqual((self.folder / "gl.png").read_bytes(), (self.folder / "soft.png").read_bytes())
        self.bestiary("play", "game", "--renderer", "gl", status=1, env={**self.ENV, "SDL_VIDEODRIVER": "dummy"})


class DesktopExport(FolderTest):
    """With a made-up runtime: tests/packages runs the real one."""

    def export(self, name, folder="out", *arguments, keys="", **options):
        self.write("runtime/player", "code")
        self.write("runtime/player-licences/libx.txt", "licence")
        self.write("game/game.toml", f"name = '{name}'\n{keys}")
        return self.bestiary("export", "game", "--desktop", folder, "--runtime", "runtime", *arguments, **options)

    def export_for_windows(self, name, folder="out", player=pe.made_up_program(), **options):
        self.write("runtime/player.exe.manifest", "manifest")
        (self.folder / "runtime/player.exe").write_bytes(player)
        return self.export(name, folder, "--for", "windows", **options)

    def test_the_program_ends_in_the_game_and_can_be_run_from_the_zip(self):
        self.export("../$(Crème) Cave!")
        self.bestiary("bake", "game", "-o", "bundle")
        program = self.folder / "out/crème-cave"
        self.assertEqual(program.read_bytes()[:-16], b"code" + (self.folder / "bundle").read_bytes())
        self.assertTrue(os.access(program, os.X_OK))
        with zipfile.ZipFile(self.folder / "out.zip") as packed:
            self.assertEqual(packed.namelist(), ["crème-cave", "licences/README.txt", "licences/libx.txt"])
            self.assertEqual(packed.getinfo("crème-cave").external_attr >> 16, 0o100755)

    def test_a_windows_program_has_the_game_its_names_and_its_icon_as_resources(self):
        shutil.copytree(ROOT / "examples/art", self.folder / "game")
        self.export_for_windows("Crème", keys="author = 'Ю 🐸'\nicon = 'knight.aseprite'")
        self.bestiary("bake", "game", "-o", "bundle")
        file = (self.folder / "out/crème.exe").read_bytes()
        resources = pe.resources(file)
        self.assertEqual(resources[10, 1], (self.folder / "bundle").read_bytes())
        self.assertEqual(resources[24, 1], b"manifest")
        texts = pe.version_texts(resources[16, 1])
        self.assertEqual([texts["FileDescription"], texts["ProductName"], texts["CompanyName"]],
                         ["Crème", "Crème", "Ю 🐸"])
        icons = list(struct.iter_unpack("<B7xIH", resources[14, 1][6:]))
        self.assertEqual([side for side, _, _ in icons], [16, 24, 32, 48, 64, 0])
        for side, size, number in icons:
            self.assertEqual(len(resources[3, number]), size)
            self.assertEqual(struct.unpack(">16xII", resources[3, number][:24]), (side or 256,) * 2)
        self.assertNotIn(b"signature", file)
        self.assertEqual(pe.header_field(file, 168, "<Q"), 0)

    def test_a_windows_program_replaces_only_an_earlier_one_and_has_no_devices_name(self):
        self.export_for_windows("Con")
        with open(self.folder / "out/game.exe", "ab") as program:
            program.write(b"signature")
        self.export_for_windows("Con")
        self.write("out/mine.exe", "my own")
        self.assertIn("not from an earlier export", self.export_for_windows("Mine", status=1).stderr)

    def test_a_missing_or_damaged_windows_runtime_is_named(self):
        self.assertIn("the CMake target bestiary-windows", self.export("A", "out", "--for", "Windows", status=1).stderr)
        whole = pe.made_up_program()
        for size in 0, 0x40, 0x100, 0x1a0, 0x500:
            self.assertIn("damaged", self.export_for_windows("A", player=whole[:size], status=1).stderr)
        self.assertFalse((self.folder / "out").exists())
        self.export("A", "out", "--for", "mac", status=2)
        self.bestiary("export", "game", "--web", "site", "--for", "windows", status=2)

    def test_it_replaces_only_an_earlier_export(self):
        self.export("Cave")
        self.export("Cave")
        self.write("mine/cave", "my own")
        self.write("out/notes", "my own")
        self.write("other/index.html", "a page")
        (self.folder / "other.zip").write_bytes((self.folder / "out.zip").read_bytes())
        for name, folder in ("Cave", "mine"), ("Cave", "absent/../mine"), ("Notes", "out"), ("Cave", "other"):
            self.assertIn("not from an earlier export", self.export(name, folder, status=1).stderr)
        self.assertEqual((self.folder / "mine/cave").read_text(), "my own")
