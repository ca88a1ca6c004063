"""No command destroys a user's file, writes through a stranger's link, or is stopped by what a kill left behind."""
import itertools
import os
import shutil
import signal
import subprocess

from common import BESTIARY, ROOT, FolderTest

KNIGHT = ROOT / "examples/art/knight.aseprite"
PLAY = ["play", "game", "--headless", "--ticks", "3"]
ENDLESS = ["play", "game", "--headless", "--ticks", "99999999999"]
# The name of a file of each kind, and the command that writes it when followed by that name.
WRITERS = {"a.bundle": ["bake", "game", "-o"], "a.save": [*PLAY, "--save"], "a.jsonl": [*PLAY, "--trace"],
           "a.rec": [*PLAY, "--record"], "a.png": [*PLAY, "--screenshot"], "b.png": ["render", KNIGHT, "-o"],
           "a.gif": ["replay", "played.rec", "--gif"], "b.gif": ["render", KNIGHT, "-o"],
           "a.json": ["pack", KNIGHT.with_suffix(".png"), "--frame", "32x32", "--fps", "9", "-o"]}

# Preloaded into the program, this kills it just before the rename whose number is in KILL_AT_RENAME.
KILLER = """
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
extern "C" int rename(const char* from, const char* to) noexcept {
    static int count = 0;
    if (++count == std::atoi(std::getenv("KILL_AT_RENAME"))) std::raise(SIGKILL);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
"""


class OutputTest(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("game/game.toml", "size = [64, 64]")
        self.write_made_up_runtimes()

    def files_in(self, folder):
        return {path: path.is_file() and path.read_bytes() for path in (self.folder / folder).rglob("*")}

    def link(self, path, target):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).symlink_to(self.folder / target)


class Kinds(OutputTest):
    def setUp(self):
        super().setUp()
        self.bestiary(*PLAY, "--record", "played.rec")

    def test_text_is_never_replaced_whatever_its_name_or_first_word(self):
        texts = itertools.cycle(["BESTIARY notes to self", "BESTSAVE is the header", '{"name": "mine"}', "BESTPLAY"])
        for (name, writer), text in zip(WRITERS.items(), texts):
            with self.subTest(name):
                self.write(name, text)
                self.assertIn(f"{name}: this file is not ", self.bestiary(*writer, name, status=1).stderr)
                self.assertEqual((self.folder / name).read_text(), text)
        self.bestiary("render", KNIGHT, "-o", "game/game.toml", status=1)
        self.assertEqual((self.folder / "game/game.toml").read_text(), "size = [64, 64]")

    def test_an_empty_file_is_filled_and_the_same_command_works_again_in_a_game(self):
        for name, writer in WRITERS.items():
            with self.subTest(name):
                self.write(f"game/{name}", "")
                for _ in range(2):
                    self.bestiary(*writer, f"game/{name}")
                self.assertGreater((self.folder / "game" / name).stat().st_size, 0)
                self.bestiary(*writer, "/dev/null")

    def test_the_standard_output_can_be_a_pipe_or_a_log(self):
        piped = self.bestiary(*PLAY, "--trace", "/dev/stdout").stdout
        self.assertEqual(len(piped.splitlines()), 4)
        self.write("log", "earlier\n")
        with open(self.folder / "log", "a") as log:
            subprocess.run([BESTIARY, *PLAY, "--trace", "/dev/stdout"], cwd=self.folder, stdout=log, check=True)
        self.assertEqual((self.folder / "log").read_text(), "earlier\n" + piped)

    def test_a_named_pipe_gets_the_whole_recording(self):
        os.mkfifo(self.folder / "pipe")
        with subprocess.Popen(["cat", "pipe"], cwd=self.folder, stdout=subprocess.PIPE) as reader:
            self.bestiary(*PLAY, "--record", "pipe")
            self.assertEqual(reader.stdout.read(), (self.folder / "played.rec").read_bytes())

    def test_a_games_art_is_kept_but_a_picture_elsewhere_is_replaced(self):
        art = {"a.png": KNIGHT.with_suffix(".png").read_bytes(), "a.gif": b"GIF89a" + bytes(20)}
        self.write("other/game.toml", "")
        (self.folder / "other/art").mkdir()
        for name, bytes_of_art in art.items():
            for path in f"other/art/{name}", name:
                (self.folder / path).write_bytes(bytes_of_art)
            for writer in WRITERS[name], ["render", KNIGHT, "-o"]:
                self.assertIn("in a game's folder", self.bestiary(*writer, f"other/art/{name}", status=1).stderr)
            self.assertEqual((self.folder / "other/art" / name).read_bytes(), bytes_of_art)
            self.bestiary(*WRITERS[name], name)

    def test_a_refusal_comes_before_the_play_and_leaves_the_earlier_recording(self):
        self.write("notes", "mine")
        before = self.files_in(".")
        for option, file in itertools.product(["--save", "--screenshot", "--trace"], ["notes", "absent/file", "game"]):
            self.bestiary(*ENDLESS, "--record", "played.rec", option, file, status=1)
        self.bestiary(*ENDLESS, "--record", "played.rec", "--screenshot", "a.jpg", status=1)
        self.assertEqual(self.files_in("."), before)


class Links(OutputTest):
    def setUp(self):
        super().setUp()
        self.write("outside/notes", "mine")
        self.write("outside/empty", "")

    def assert_refused(self, link, target, *command, cwd="."):
        with self.subTest(f"{link} -> {target}"):
            before = self.files_in("outside")
            self.link(link, target)
            self.assertRegex(self.bestiary(*command, status=1, cwd=cwd).stderr,
                             f"{os.path.relpath(link, cwd)}: this .*link")
            self.assertEqual(self.files_in("outside"), before)
        (self.folder / link).unlink()

    def test_schemas(self):
        for target in "outside", "outside/absent":
            self.assert_refused("game/.schemas", target, "schemas", "game")
        for target in "outside/notes", "outside/empty", "outside/absent", "game/game.toml":
            self.assert_refused("game/.schemas/level.json", target, "schemas", "game")
        self.assertEqual(os.listdir(self.folder / "game/.schemas"), [])

    def test_a_hard_link_keeps_what_it_held(self):
        (self.folder / "game/.schemas").mkdir()
        os.link(self.folder / "outside/empty", self.folder / "game/.schemas/game.json")
        os.link(self.folder / "outside/empty", self.folder / "game/a.rec")
        before = self.files_in("outside")
        for _ in range(2):
            self.bestiary("schemas", "game")
        self.bestiary(*PLAY, "--record", "game/a.rec")
        self.assertEqual(self.files_in("outside"), before)

    def test_pictures_of_failed_tests(self):
        self.write("game/tests/fails.toml", "expect = ['1 == 2 within 0.1']")
        self.assert_refused("game/failed-tests", "outside", "test", ".", cwd="game")
        self.assert_refused("failed-tests/fails.png", "outside/empty", "test", "game")
        self.assert_refused("game/shots", "outside", "test", "game", "--pictures", "game/shots/new")
        self.assertIn("failed-tests/fails.png", self.bestiary("test", "game", status=1).stdout)

    def test_exports(self):
        web = ["export", "game", "--runtime", "web", "--web"]
        self.assert_refused("game/site", "outside", *web, "game/site")
        self.assert_refused("site.zip", "outside/empty", *web, "site")
        self.assert_refused("site/game.js", "outside/absent", *web, "site")
        self.assert_refused("out/licences", "outside", "export", "game", "--runtime", "desktop", "--desktop", "out")

    def test_a_name_that_the_user_gives_in_a_game(self):
        for option, target in itertools.product(["--record", "--save"], ["outside/empty", "outside/absent"]):
            self.assert_refused("game/latest", target, *PLAY, option, "game/latest")

    def test_new_takes_no_folder_that_holds_a_link(self):
        self.link("fresh/creatures", "outside")
        self.bestiary("new", "fresh", status=1)
        self.assertEqual(sorted(os.listdir(self.folder / "outside")), ["empty", "notes"])

    def test_the_users_own_links_are_followed(self):
        self.link("shortcut", "game")
        self.link("latest", "outside/empty")
        self.bestiary("schemas", "shortcut")
        self.bestiary(*PLAY, "--save", "latest")
        self.assertTrue((self.folder / "game/.schemas/game.json").exists())
        self.assertTrue((self.folder / "outside/empty").read_bytes().startswith(b"BESTSAVE"))


class Kills(OutputTest):
    def drafts(self):
        return {*self.folder.rglob("*.part"), *self.cache.rglob("*.part")}

    def test_after_a_kill_at_any_rename_the_next_run_succeeds_and_tidies(self):
        killer = self.folder / "killer.so"
        subprocess.run(["c++", "-shared", "-fPIC", "-x", "c++", "-", "-o", killer], input=KILLER, text=True, check=True)
        web = ["export", "game", "--runtime", "web", "--web", "out/site"]
        desktop = ["export", "game", "--runtime", "desktop", "--desktop", "out/site"]
        for command, is_second_export, step in [(web, False, 1), (web, True, 1), (desktop, False, 1),
                                                (["new", "out/cave", "--template", "grid"], False, 12)]:
            for number in itertools.count(1, step):
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                self.write("game/game.toml", "name = 'First'")
                if is_second_export:
                    self.bestiary(*command)
                environment = {**os.environ, "LD_PRELOAD": str(killer), "KILL_AT_RENAME": str(number),
                               "ASAN_OPTIONS": "verify_asan_link_order=0"}
                run = subprocess.run([BESTIARY, *command], cwd=self.folder, env=environment, capture_output=True)
                if run.returncode != -signal.SIGKILL:
                    break
                self.assertTrue(self.drafts())
                self.write("game/game.toml", "name = 'First'\nsmooth = true")
                self.bestiary(*command)
                self.assertEqual(self.drafts(), set())
            self.assertEqual(run.returncode, 0)
            self.assertGreater(number, 3)

    def test_the_draft_of_a_running_process_stays_until_that_is_killed(self):
        with subprocess.Popen([BESTIARY, *ENDLESS, "--trace", "long.jsonl"], cwd=self.folder) as running:
            try:
                while running.poll() is None and not self.has_growing_draft():
                    pass
                running.send_signal(signal.SIGSTOP)
                in_use = self.drafts()
                self.write(".bestiary-0123abcd.part", "left by an earlier release")
                self.bestiary(*PLAY, "--save", "a.save")
                self.assertEqual(self.drafts(), in_use)
            finally:
                running.kill()
        self.write("film.part", "a download of the user's")
        self.bestiary(*PLAY, "--save", "a.save")
        self.assertEqual(self.drafts(), {self.folder / "film.part"})

    def has_growing_draft(self):
        try:
            return any(draft.stat().st_size > 0 for draft in self.folder.glob("*.part"))
        except FileNotFoundError:
            return False
