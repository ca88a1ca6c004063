"""The Windows zip as a user gets it, under wine. scripts/test-windows runs this."""
import json
import os
import shlex
import shutil
import subprocess
import urllib.request
from pathlib import Path
from unittest import mock

import common
import pe
import test_packages
import test_window
from common import BUILD, ROOT

LINUX = BUILD / "bestiary"
GAME = "моя 洞窟 é"


class UnderWine(test_packages.Outside, test_window.Playing):
    def setUp(self):
        super().setUp()
        self.addCleanup(subprocess.run, ["wineserver", "--kill"])
        self.env.pop("SDL_VIDEODRIVER")
        self.env.update(LC_ALL="C.UTF-8", BESTIARY_CACHE="")
        self.enterContext(mock.patch.dict(os.environ, self.env))

        shutil.unpack_archive(*(BUILD / "packages").glob("*-Windows.zip"), self.folder / "Мои программы 魔物")
        (self.program,) = self.folder.glob("*/*/bestiary.exe")
        self.write("bestiary", f'#!/bin/sh\nexec wine {shlex.quote(str(self.program))} "$@"\n')
        (self.folder / "bestiary").chmod(0o755)
        for module in common, test_window:
            self.enterContext(mock.patch.object(module, "BESTIARY", self.folder / "bestiary"))

    def leave(self, game):
        self.xdotool("key", "alt+F4")
        self.assertEqual(game.wait(60), 0)

    def test_the_five_games_are_won_and_play_and_look_as_on_linux(self):
        for game in sorted((ROOT / "games").iterdir()):
            with self.subTest(game.name):
                self.bestiary("replay", game / "tests/win.recording", "--game", game, "--verify", "--headless")
                for program, name in (LINUX, "linux"), (common.BESTIARY, "windows"):
                    self.run_here(program, "play", game, "--headless", "--ticks", 300, "--trace", f"{name}.jsonl",
                                  "--screenshot", f"{name}.png")
                for kind in "jsonl", "png":
                    self.assertEqual(*((self.folder / f"{name}.{kind}").read_bytes() for name in ("linux", "windows")))

    def test_it_opens_the_menu_with_no_arguments(self):
        menu = self.start([common.BESTIARY], env=self.env, stderr=subprocess.DEVNULL)
        self.wait_for("the menu", lambda: self.points_where(lambda *color: color == (0x5a, 0x38, 0xa8), 8))
        self.xdotool("windowfocus", self.xdotool("search", "--onlyvisible", "--name", "^Bestiary$"), "key", "Escape")
        self.assertEqual(menu.wait(60), 0)

    def test_the_time_machine_and_hot_reload(self):
        for renderer in "soft", "gl":
            with self.subTest(renderer):
                self.mend_a_goblin(renderer)

    def test_each_template_is_made_checked_and_tested(self):
        for template in "top", "grid", "first-person", "twin-stick", "side":
            folder = f"{GAME}/{template} 冒険"
            self.bestiary("new", folder, "--template", template)
            self.assertEqual(self.bestiary("check", folder).stderr, "")
            self.assertIn("1 passed, 0 failed", self.bestiary("test", folder, "enemy").stdout)
        self.write(f"{folder}/creatures/竜.toml", "helth = 3")
        self.assertIn("creatures/竜.toml:1: ", self.bestiary("check", folder, status=1).stderr)

    def test_a_network_path_is_not_taken_for_a_folder_of_the_current_drive(self):
        """Wine finds the shares of a made-up server in a folder of its prefix, with no network."""
        server = Path(self.env["WINEPREFIX"]) / "dosdevices/unc/nas"
        server.mkdir(parents=True, exist_ok=True)
        self.addCleanup(shutil.rmtree, server)
        (server / "share").symlink_to(self.folder)
        self.bestiary("new", r"\\nas\share\cave")
        self.bestiary("export", r"\\nas\share\cave", "--web", r"\\nas\share\out\..\site")
        self.assertTrue((self.folder / "site/index.html").exists() and (self.folder / "site.zip").exists())
        self.write("cave/creatures/spy.toml", "sprite = '//nas/share/cave/art/hero.png'")
        self.assertIn("spy.toml:1: ", self.bestiary("check", "cave", status=1).stderr)

    def new_game(self):
        self.bestiary("new", GAME, "--template", "side")
        text = (self.folder / GAME / "game.toml").read_text().replace(f'name = "{GAME}"', 'name = "Cave"')
        self.write(f"{GAME}/game.toml", "author = 'Żaba 🐸'\n" + text)

    def test_it_exports_a_page_and_a_linux_program_and_serves_a_game(self):
        self.new_game()
        self.bestiary("export", GAME, "--web", f"{GAME} out/site")
        self.bestiary("export", GAME, "--desktop", f"{GAME} out/linux", "--for", "linux")
        self.run_here("python3", "-c", "import zipfile; assert zipfile.ZipFile('linux.zip').getinfo('cave')"
                      ".external_attr >> 16 == 0o100755", cwd=f"{GAME} out")
        shutil.unpack_archive(self.folder / f"{GAME} out/linux.zip", self.folder / f"{GAME} out/program")
        (self.folder / f"{GAME} out/program/cave").chmod(0o755)
        self.exports_play(f"{GAME} out", "Cave", LINUX, "replay", "--game", GAME)

        server = self.start([common.BESTIARY, "play", GAME, "--web", "--port", "0"], cwd=self.folder, env=self.env,
                            stdout=subprocess.PIPE, text=True)
        address = server.stdout.readline().strip()
        self.assertIn(b"game.wasm", urllib.request.urlopen(address).read())
        port = address.rstrip("/").rpartition(":")[2]
        self.assertIn("is taken", self.bestiary("play", GAME, "--web", "--port", port, status=1).stderr)

    def test_an_exported_game_is_one_program_that_plays_and_saves_after_it_is_signed(self):
        self.new_game()
        self.bestiary("export", GAME, "--desktop", f"{GAME} out")
        self.run_here(LINUX, "export", GAME, "--desktop", "from linux", "--for", "windows")
        program = self.folder / f"{GAME} out/cave.exe"
        for made in program, self.folder / "from linux/cave.exe":
            self.assertCountEqual(os.listdir(made.parent), ["cave.exe", "licences"])
            file = made.read_bytes()
            self.assertFalse(pe.opens_a_console(file))
            self.assertEqual(pe.version_texts(pe.resources(file)[16, 1])["CompanyName"], "Żaba 🐸")
            self.assertIn((14, 1), pe.resources(file))
            for private in Path.home() / ".cache", ROOT, self.folder:
                self.assertNotIn(bytes(private), file)

        self.run_here("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Test", "-addext",
                      "extendedKeyUsage=codeSigning", "-keyout", "key.pem", "-out", "certificate.pem")
        self.run_here("osslsigncode", "sign", "-certs", "certificate.pem", "-key", "key.pem", "-in", program, "-out",
                      "signed.exe")
        self.run_here("osslsigncode", "verify", "-CAfile", "certificate.pem", "-in", "signed.exe")
        (self.folder / "signed.exe").replace(program)

        (app_data,) = Path(self.env["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming")
        shutil.rmtree(app_data / "bestiary", ignore_errors=True)
        game = self.start(["wine", program, "--record", "played.rec"], cwd=self.folder,
                          env={**self.env, "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sound.raw"})
        sound = self.folder / "sound.raw"
        self.wait_for("music", lambda: sound.exists() and any(sound.read_bytes()))
        self.wait_for("the title", lambda: len(self.points_where(lambda *color: max(color) > 100, 8)) > 50)
        self.xdotool("windowfocus", self.xdotool("search", "--onlyvisible", "--name", "^Cave$"))
        self.xdotool("key", "--delay", 600, "Return", "Right", "Escape", "Down", "Down", "Return", "Left")
        self.leave(game)
        (kept,) = app_data.glob("bestiary/*/kept.json")
        self.assertEqual(json.loads(kept.read_text())["values"]["sound_volume"], 70)
        self.run_here(LINUX, "replay", "played.rec", "--game", GAME, "--verify", "--headless")
        self.bestiary("export", GAME, "--desktop", f"{GAME} out")
