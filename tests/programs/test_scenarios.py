"""`test`, saves, GIFs and diagrams, from the command line."""
import json

from common import ROOT, FolderTest


class Scenarios(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("cave/game.toml", "levels = ['one.txt']\nlegend = { '@' = 'player', g = 'goblin' }\n"
                                     "enter = ['spawn(goblin, at = centre, copies = 19, spread = 360)']\n")
        self.write("cave/one.txt", "..........\n.@......g.\n..........\n")
        self.write("cave/creatures/goblin.toml", "like = 'chaser'\nstates.recover.do = ['wander']\n")

    def test_a_failure_gives_the_tick_and_a_picture(self):
        self.assertIn("it has no scenarios", self.bestiary("test", "cave", status=1).stderr)
        self.assertIn("name the game's folder", self.bestiary("test", "cavern", status=1).stderr)
        self.write("cave/tests/comes.toml", "expect = ['players.was_hit within 5']")
        self.write("cave/tests/Sûr et sauf.toml", "\ufeffseconds = 5\r\nexpect = ['never players.was_hit']\r\n")
        done = self.bestiary("test", "cave", "--twice", status=1)
        self.assertRegex(done.stderr, r'sauf.toml:2: "never players.was_hit" fails in tick \d+')
        self.assertIn("1 passed, 1 failed", done.stdout)
        self.assertEqual((self.folder / "failed-tests/Sûr et sauf.png").read_bytes()[1:4], b"PNG")
        self.assertIn("1 passed, 0 failed", self.bestiary("test", "cave", "comes").stdout)

    def test_the_cookbooks_scenarios_pass(self):
        recipes = [tests.parent for tests in ROOT.glob("examples/cookbook/*/tests")]
        self.assertGreaterEqual(len(recipes), 6)
        for recipe in recipes:
            with self.subTest(recipe.name):
                self.assertIn(" passed, 0 failed", self.bestiary("test", recipe).stdout)

    def test_check_finds_a_scenarios_mistakes_and_plays_none(self):
        self.write("cave/tests/fails.toml", "seconds = 5\nexpect = ['never players.was_hit']")
        self.assertIn("no mistakes", self.bestiary("check", "cave").stdout)
        self.write("cave/tests/typo.toml", "expect = ['always true']\ninputs = ['1 +rihgt']")
        self.assertRegex(self.bestiary("check", "cave", status=1).stderr, r'typo.toml:2: .*"right"')

    def test_among_many_scenarios_each_has_its_own_map_setup_and_mistakes(self):
        self.write("cave/tests/empty.txt", ".@.\n")
        for n in range(9):
            level, goblins = ("level = 'tests/empty.txt'\n", 19) if n in (3, 4) else ("", 20)
            self.write(f"cave/tests/s{n}.toml", f"{level}setup = ['players.health = {n + 1}']\n"
                       f"expect = ['count(goblin) == {goblins} and players.health == {n + 1} within 0.1']")
        self.assertIn("no mistakes", self.bestiary("check", "cave").stdout)
        self.assertIn("9 passed, 0 failed", self.bestiary("test", "cave").stdout)
        for n in 1, 7:
            self.write(f"cave/tests/s{n}.toml", "expect = ['gobiln within 1']")
        said = self.bestiary("check", "cave", status=1).stderr
        self.assertEqual([said.count(f"s{n}.toml:") for n in range(9)], [0, 1, 0, 0, 0, 0, 0, 1, 0])

    def test_numbers_on_the_command_line_are_decimal_and_must_fit(self):
        self.assertIn("tick 10 ", self.bestiary("play", "cave", "--headless", "--ticks", "010").stdout)
        for seed in "-1", "9" * 23, "0x10":
            self.bestiary("play", "cave", "--headless", "--ticks", 1, f"--seed={seed}", status=2)

    def test_a_recording_cut_before_its_first_tick_does_not_verify(self):
        self.bestiary("play", "cave", "--headless", "--ticks", 30, "--record", "r.rec")
        (self.folder / "r.rec").write_bytes((self.folder / "r.rec").read_bytes()[:-40])
        self.assertIn("left to verify", self.bestiary("replay", "r.rec", "--headless", "--verify", status=1).stderr)

    def test_a_save_plays_on_in_another_process(self):
        def play(*more, **options):
            return self.bestiary("play", "cave", "--headless", *more, **options)

        play("--ticks", 70, "--save", "a.save")
        self.assertEqual(play("--ticks", 130, "--load", "a.save").stdout, play("--ticks", 200).stdout)
        self.write("cave/creatures/ant.toml", "like = 'chaser'")
        self.assertIn("tick 80 ", play("--ticks", 10, "--load", "a.save").stdout)

        damaged = (self.folder / "a.save").read_bytes()[:-9]
        (self.folder / "a.save").write_bytes(damaged)
        self.assertEqual(play("--ticks", 1, "--load", "a.save", "--save", "a.save", status=1).stderr,
                         "a.save: this save is cut short\n")
        self.assertEqual((self.folder / "a.save").read_bytes(), damaged)

    def test_a_long_replay_stays_in_step_in_a_fresh_process_and_warns_of_an_edit_first(self):
        played = self.bestiary("play", "cave", "--headless", "--ticks", 3600, "--record", "r.rec", "--trace", "1.jsonl")
        self.assertEqual(self.bestiary("replay", "r.rec", "--verify", "--twice").stdout, played.stdout)
        self.bestiary("replay", "r.rec", "--headless", "--trace", "2.jsonl")
        self.assertEqual((self.folder / "1.jsonl").read_bytes(), (self.folder / "2.jsonl").read_bytes())
        self.assertIn('"rule":"chase if sees or hears"', (self.folder / "1.jsonl").read_text())
        self.write("cave/creatures/goblin.toml", "like = 'chaser'\nhealth = 4\n")
        told = self.bestiary("replay", "r.rec", "--verify", "--headless", status=1).stderr.splitlines()
        self.assertIn("the game has changed", told[0])

    def test_a_gif_ends_on_the_picture_of_its_last_tick(self):
        self.bestiary("play", "cave", "--headless", "--ticks", 180, "--record", "r.rec")
        self.bestiary("play", "cave", "--headless", "--ticks", 88, "--screenshot", "88.png")
        self.bestiary("replay", "r.rec", "--gif", "r.gif", "--from", 0.5, "--to", 1.5)
        clip = json.loads(self.bestiary("inspect", "r.gif", "--json").stdout)["clips"][0]
        self.assertEqual(len(clip["directions"][0]["frames"]), 20)
        self.bestiary("render", "r.gif", "--frame", 19, "-o", "a.png")
        self.bestiary("render", "88.png", "-o", "b.png")
        self.assertEqual((self.folder / "a.png").read_bytes(), (self.folder / "b.png").read_bytes())
        late = self.bestiary("replay", "r.rec", "--gif", "late.gif", "--from", 9, status=1)
        self.assertIn("3.0 seconds long", late.stderr)
        self.assertFalse((self.folder / "late.gif").exists())

    def test_a_brain_as_a_diagram(self):
        dot = self.bestiary("inspect", "cave/creatures/goblin.toml", "--graph", "dot").stdout
        self.assertIn('s0 -> s1 [label="sees or hears"];', dot)
        self.assertIn("takes a creature's", self.bestiary("inspect", "cave/one.txt", "--graph", "dot", status=1).stderr)
