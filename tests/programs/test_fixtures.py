"""What was stored in each version of the formats still opens. docs/compatibility.md says how to add one."""
import json

from common import ROOT, FolderTest

FIXTURES = sorted((ROOT / "tests/fixtures").glob("format*"))


def seen_in(line):
    """What stays the same from one release to the next, unlike the hash."""
    moment = json.loads(line)
    return [moment[key] for key in ["tick", "level", "vars"]], [
        [creature[key] for key in ["id", "kind", "health"]] for creature in moment["creatures"]]


class Fixtures(FolderTest):
    def trace(self, *arguments):
        done = self.bestiary(*arguments, "--headless", "--trace", "trace")
        return (self.folder / "trace").read_text().splitlines(), done.stderr

    def test_there_is_one_of_each_format_that_is_written_today(self):
        game = FIXTURES[0] / "game"
        self.bestiary("bake", game, "-o", "game.bundle")
        self.trace("play", game, "--ticks", 1, "--record", "play.recording", "--save", "play.save")
        for name in ["game.bundle", "play.recording", "play.save"]:
            heads = [(fixture / name).read_bytes()[:12] for fixture in FIXTURES]
            self.assertIn((self.folder / name).read_bytes()[:12], heads)

    def test_a_game_folder_and_its_bundle_play_alike(self):
        for fixture in FIXTURES:
            self.assertIn("1 passed, 0 failed", self.bestiary("test", fixture / "game").stdout)
            plays = [self.trace("play", fixture / game, "--ticks", 60, "--level", 1)
                     for game in ["game", "game.bundle"]]
            self.assertEqual(*([seen_in(line) for line in lines] for lines, _ in plays))

    def test_a_recording_plays_to_its_end_and_verifies_on_its_own_simulation(self):
        for fixture in FIXTURES:
            replay = ["replay", fixture / "play.recording", "--game", fixture / "game.bundle"]
            lines, warnings = self.trace(*replay)
            self.assertEqual(len(lines), 150)
            if "simulation version" not in warnings:
                self.assertEqual(self.trace(*replay, "--verify")[1], "")

    def test_a_save_gives_back_its_world(self):
        for fixture in FIXTURES:
            for game in ["game", "game.bundle"]:
                lines, _ = self.trace("play", fixture / game, "--load", fixture / "play.save", "--ticks", 1)
                self.assertEqual(seen_in(lines[0]), seen_in((fixture / "next_tick.json").read_text()))
