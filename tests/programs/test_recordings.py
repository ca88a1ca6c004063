"""`play --record` and `replay`, with no window."""
import ctypes.util
import os
import shutil
import struct
import subprocess
import time

from common import BESTIARY, FolderTest

COUNTER = "vars = { n = 0, lit = false }\ndo = ['n += 1', 'lit = n == %d']\n"


class Recordings(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("a/cave/game.toml", "levels = ['one.txt']\n[legend]\n'@' = 'hero'\nc = 'counter'\n")
        self.write("a/cave/one.txt", "..........\n.@......c.\n..........\n")
        self.write("a/cave/creatures/hero.toml", "like = 'player'\n")
        self.write("a/cave/creatures/counter.toml", COUNTER % 0)
        self.write("in.txt", "1 +right\n21 -right\n70 tap 20 20\n")

    def record(self, game="a/cave", file="a/r.rec", *more, **options):
        return self.bestiary("play", game, "--headless", "--ticks", 200, "--seed", 3, "--inputs", "in.txt", "--record",
                             file, *more, **options)

    def verify(self, file="a/r.rec", *more, **options):
        return self.bestiary("replay", file, "--verify", "--headless", *more, **options)

    def test_a_replay_gives_the_same_line_trace_and_picture(self):
        played = self.record("hydra", "a/r.rec", "--trace", "1.jsonl", "--screenshot", "1.png")
        (self.folder / "hydra").mkdir()
        replayed = self.verify("a/r.rec", "--trace", "2.jsonl", "--screenshot", "2.png")
        self.assertEqual((replayed.stdout, replayed.stderr), (played.stdout, ""))
        for ending in "jsonl", "png":
            self.assertEqual((self.folder / f"1.{ending}").read_bytes(), (self.folder / f"2.{ending}").read_bytes())
        self.assertFalse((self.folder / "data").exists())

    def test_the_game_is_found_after_the_recording_or_both_have_moved(self):
        self.record(file="a/cave/r.rec")
        shutil.copy(self.folder / "a/cave/r.rec", self.folder / "alone.rec")
        self.assertEqual(self.verify("alone.rec").stderr, "")
        os.rename(self.folder / "a", self.folder / "é b")
        self.assertEqual(self.verify("é b/cave/r.rec").stderr, "")
        self.assertRegex(self.verify("alone.rec", status=1).stderr, "its game is at neither .*a/cave; .*--game")
        self.bestiary("bake", "é b/cave", "-o", "cave.bundle")
        self.assertEqual(self.verify("alone.rec", "--game", "cave.bundle").stderr, "")

    def test_a_recording_with_an_absolute_path_still_finds_its_game(self):
        """The first release wrote one. This makes the same header, and a header alone is a recording of no ticks."""
        texts = [b"", b"moved/away", bytes(self.folder / "a/cave")]
        # After the texts: the content's hash, the simulation, the level, the seed, the title and three empty lists.
        body = b"".join(bytes([len(text)]) + text for text in texts) + bytes(8) + b"\1" + bytes(13)
        xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits
        xxh3.restype = ctypes.c_uint64
        checksum = xxh3(body, ctypes.c_size_t(len(body))) & 0xffffffff
        (self.folder / "old.rec").write_bytes(struct.pack(f"<8sII{len(body)}sI", b"BESTPLAY", 1, len(body), body,
                                                          checksum))
        self.assertIn("tick 0 ", self.bestiary("replay", "old.rec", "--headless").stdout)

    def test_a_changed_game_is_told_first_and_then_the_tick(self):
        self.record()
        self.write("a/cave/creatures/counter.toml", "# It counts.\r\n" + COUNTER % 0)
        self.assertEqual(self.verify().stderr, "")
        self.write("a/cave/creatures/counter.toml", COUNTER % 77)
        changed = "a/r.rec: warning: the game has changed since this was recorded, so the play may differ\n"
        done = self.verify("a/r.rec", "--trace", "t.jsonl", status=1)
        self.assertEqual(done.stderr, changed + "a/r.rec: tick 77 differs from the recording\n")
        self.assertEqual(len((self.folder / "t.jsonl").read_text().splitlines()), 77)
        done = self.bestiary("replay", "a/r.rec", "--headless")
        self.assertEqual((done.stderr, done.stdout[:9]), (changed, "tick 200 "))

    def test_a_killed_play_leaves_a_recording(self):
        file = self.folder / "r.rec"
        with subprocess.Popen([BESTIARY, "play", "a/cave", "--headless", "--ticks", "999999999", "--record", file],
                              cwd=self.folder) as game:
            while game.poll() is None and not (file.exists() and file.stat().st_size > 2000):
                time.sleep(0.002)
            game.kill()
        ticks = int(self.verify(file).stdout.split()[1])
        self.assertTrue(ticks > 0 and ticks % 60 == 0, ticks)

    def test_a_play_that_cannot_begin_leaves_the_old_recording(self):
        self.record("hydra")
        old = (self.folder / "a/r.rec").read_bytes()
        self.record("nothing", status=1)
        self.record("a/cave", "a/r.rec", "--level", 9, status=1)
        self.record("a/cave", "a/r.rec", "--trace", "no/t.jsonl", status=1)
        no_display = {**os.environ, "SDL_VIDEODRIVER": "absent"}
        self.bestiary("play", "a/cave", "--record", "a/r.rec", status=1, env=no_display)
        self.write("in.txt", "dance")
        self.record(status=1)
        self.assertEqual((self.folder / "a/r.rec").read_bytes(), old)

    def test_bad_files_and_wrong_usage(self):
        self.bestiary("bake", "a/cave", "-o", "b")
        self.assertIn("reads this file", self.record("b", "./b", status=1).stderr)
        self.assertIn("no/r: cannot write it: No such file", self.record("b", "no/r", status=1).stderr)
        self.assertIn("No space left", self.record("b", "/dev/full", status=1).stderr)
        for file, message in ("b", "not a recording"), ("none", "cannot read it"), ("a", "cannot read it"):
            self.assertIn(message, self.verify(file, status=1).stderr)
        for arguments in "replay", "replay r --trace t", "replay r --screenshot s.png":
            self.bestiary(*arguments.split(), status=2)
