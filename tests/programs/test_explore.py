"""`explore`, from the command line."""
import json
import os
import shlex
import shutil
import subprocess
import unittest

from common import BESTIARY, ROOT, FolderTest

PIT = "............\n............\n@..........X\n" + "#####..#####\n" * 9 + "############\n"
FLAT = "............\n@..........X\n############\n"


class Explore(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("cave/game.toml", "name = '<b>Cave</b>'\nview = 'side'\nlevels = ['one.txt', 'two.txt']\n"
                                     "legend = { '#' = 'solid', '@' = 'player', X = 'exit' }\n")
        self.write("cave/creatures/exit.toml", "on.touch.players = ['next_level', \"emit('<script>') if x < 0\"]")
        self.write("cave/one.txt", PIT)
        self.write("cave/two.txt", FLAT)

    def results(self, name):
        return json.loads((self.folder / name).read_text())

    def test_a_trap_is_reported_and_can_be_kept_as_a_test_that_passes_once_it_is_fixed(self):
        done = self.bestiary("explore", "cave", "--level", 0, "--ticks", 600000, "--json", "out/all.json",
                             "--report", "report", status=1)
        self.assertIn("looking for traps", done.stderr)
        [trap] = self.results("out/all.json")["findings"]
        self.assertEqual((trap["type"], trap["recording"]), ("trap", "../report/trap-1.recording"))
        self.bestiary("replay", "report/trap-1.recording", "--headless", "--verify")
        page = (self.folder / "report/index.html").read_text()
        self.assertIn("Cave", page)
        self.assertIn("never ran", page)
        self.assertNotRegex(page, "<script|<b>Cave")

        self.bestiary("explore", "cave", "--keep", "report/trap-1.recording")
        self.assertIn("trap-1.toml:2: at the end", self.bestiary("test", "cave", status=1).stderr)
        self.write("cave/one.txt", PIT.replace("#####..#####", "############"))
        self.assertIn("1 passed", self.bestiary("test", "cave").stdout)

    @unittest.skipUnless(shutil.which("parallel") and os.name == "posix", "needs GNU parallel")
    def test_shards_run_apart_and_merge(self):
        command = f"{shlex.quote(str(BESTIARY))} explore cave --ticks 600000 --shard {{}}/4 --json parts/{{}}.json"
        subprocess.run(["parallel", command, ":::", "1", "2", "3", "4"], cwd=self.folder, capture_output=True,
                       env={**os.environ, "HOME": str(self.folder), "BESTIARY_CACHE": ""})
        parts = [f"parts/{number}.json" for number in range(1, 5)]
        self.assertEqual([len(self.results(part)["levels"]) for part in parts], [1] * 4)
        self.bestiary("explore", "cave", "--merge", *parts, "--json", "all.json", status=1)
        merged = self.results("all.json")
        self.assertEqual([level["finished"] for level in merged["levels"]], [True, True])
        self.assertEqual([finding["type"] for finding in merged["findings"]], ["trap"])
        self.bestiary("replay", merged["levels"][1]["recording"], "--headless", "--verify")

    def test_the_whole_game_is_one_recording_from_its_title(self):
        self.bestiary("explore", "cave", "--whole", "--ticks", 500000)
        self.bestiary("replay", "exploration/game.recording", "--verify", "--headless", "--trace", "trace")
        lines = (self.folder / "trace").read_text().splitlines()
        self.assertEqual([json.loads(lines[-1])[key] for key in ["level", "screen"]], [1, "win"])

    def test_the_templates_are_finished_with_no_false_alarm(self):
        for name in ["top", "side", "grid", "first-person", "twin-stick"]:
            with self.subTest(name):
                ticks = 1200000 if name == "twin-stick" else 300000
                done = self.bestiary("explore", ROOT / "templates" / name, "--ticks", ticks)
                self.assertRegex(done.stdout, "(level 0|the world): finished")

    def test_bad_arguments_are_refused_and_nothing_is_overwritten(self):
        self.assertIn("such as 2/8", self.bestiary("explore", "cave", "--shard", "9/4", status=2).stderr)
        self.assertIn("no level 2", self.bestiary("explore", "cave", "--level", 2, status=1).stderr)
        self.write("notes.json", "{}")
        self.assertIn("notes.json", self.bestiary("explore", "cave", "--merge", "notes.json", status=1).stderr)
        self.bestiary("explore", "cave", "--json", "notes.json", status=1)
        self.assertEqual((self.folder / "notes.json").read_text(), "{}")
