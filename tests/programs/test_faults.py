"""When the machine lets a command down, it says so, and what was there is still there."""
import os
import resource
import shutil
import subprocess

from common import BESTIARY, ROOT, FolderTest

KNIGHT = ROOT / "examples/art/knight.aseprite"
PLAY = ["play", "game", "--headless", "--ticks", "200"]
# Each is followed by the file that it writes.
WRITERS = [["bake", "game", "-o"], [*PLAY, "--save"], [*PLAY, "--trace"], [*PLAY, "--screenshot"],
           ["render", KNIGHT, "--sheet", "-o"], ["replay", "a.recording", "--gif"],
           ["pack", KNIGHT.with_suffix(".png"), "--frame", "32x32", "--fps", "9", "-o"]]


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))


class Faults(FolderTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "examples/levels/tiled", self.folder / "game")
        self.bestiary(*PLAY, "--record", "a.recording")
        self.write("out/file", "")

    def write_old_file(self, writer):
        """Gives its bytes. It is of the writer's own kind, or the writer would refuse before it met the fault."""
        self.write("out/file", "")
        self.bestiary(*writer, "out/file")
        with open(self.folder / "out/file", "ab") as file:
            file.write(b"old")
        return (self.folder / "out/file").read_bytes()

    def assert_nothing_is_lost(self, old):
        self.assertEqual({path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}, {"file": old})

    def test_a_full_disk(self):
        for writer in WRITERS:
            with self.subTest(writer[0]):
                old = self.write_old_file(writer)
                shutil.rmtree(self.cache, ignore_errors=True)
                done = self.bestiary(*writer, "out/file", status=1, preexec_fn=fill_the_disk)
                self.assertIn("cannot write it", done.stderr)
                self.assert_nothing_is_lost(old)
        self.assertIn("cannot write it", self.bestiary("new", "out/cave", status=1, preexec_fn=fill_the_disk).stderr)
        self.assert_nothing_is_lost(old)

    def test_a_recording_with_no_room_to_begin_leaves_the_old_one(self):
        old = self.write_old_file([*PLAY, "--record"])
        self.bestiary(*PLAY, "--record", "out/file", status=1,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
        self.assert_nothing_is_lost(old)

    def test_a_recording_that_fills_the_disk_plays_as_far_as_it_got(self):
        done = self.bestiary(*PLAY, "--record", "b.recording", status=1, preexec_fn=fill_the_disk)
        self.assertIn("b.recording: cannot write it", done.stderr)
        self.assertRegex(self.bestiary("replay", "b.recording", "--verify", "--headless").stdout, "tick (60|120) hash")

    def run_bound(self, *arguments):
        """By the files' permissions, which root would pass over."""
        powers = "-dac_override,-dac_read_search"
        bound = ["setpriv", "--bounding-set", powers, "--inh-caps", powers] * (os.geteuid() == 0)
        return subprocess.run([*bound, BESTIARY, *arguments], cwd=self.folder, capture_output=True, text=True)

    def test_a_folder_that_cannot_be_read_does_not_pass_for_empty(self):
        sounds = self.folder / "game/sounds"
        sounds.mkdir(exist_ok=True)
        sounds.chmod(0)
        self.addCleanup(sounds.chmod, 0o755)
        done = self.run_bound("check", "game")
        self.assertEqual(done.returncode, 1)
        self.assertIn("sounds: cannot read this folder: Permission denied", done.stderr)

    def test_a_read_only_folder(self):
        for folder in [self.folder / "out", self.folder / "game", self.cache]:
            folder.chmod(0o555)
            self.addCleanup(folder.chmod, 0o755)
        self.assertEqual(self.run_bound(*PLAY).returncode, 0)
        for command in [*([*writer, "out/file"] for writer in WRITERS), ["new", "out/cave"]]:
            with self.subTest(command[0]):
                done = self.run_bound(*command)
                self.assertEqual(done.returncode, 1)
                self.assertIn("Permission denied", done.stderr)
                self.assert_nothing_is_lost(b"")

    def test_a_kill_leaves_the_old_file_or_the_whole_new_one(self):
        def looks(folder):
            return sorted(os.listdir(folder)), (self.folder / "out/file").stat().st_mtime_ns

        for writer in WRITERS[:2]:
            old = self.write_old_file(writer)
            whole = old.removesuffix(b"old")
            # It is killed as soon as it is seen to write, in the cache or beside its output.
            for watched in [self.cache, self.folder / "out"] * 3:
                for entry in self.cache.iterdir():
                    entry.unlink()
                (self.folder / "out/file").write_bytes(old)
                before = looks(watched)
                with subprocess.Popen([BESTIARY, *writer, "out/file"], cwd=self.folder,
                                      stdout=subprocess.DEVNULL) as job:
                    while looks(watched) == before and job.poll() is None:
                        pass
                    job.kill()
                self.assertIn((self.folder / "out/file").read_bytes(), [old, whole])
                self.bestiary(*writer, "out/file")
                self.assertEqual((self.folder / "out/file").read_bytes(), whole)
