"""`check` refuses a game that cannot be played, and the other commands still open it."""
from common import FolderTest


class Check(FolderTest):
    def setUp(self):
        super().setUp()
        self.bestiary("new", "cave", "--template", "side")

    def test_a_game_that_cannot_be_played_is_a_mistake_of_check_alone(self):
        level = self.folder / "cave/levels/one.txt"
        level.write_text(level.read_text().replace("@", "."))
        done = self.bestiary("check", "cave", status=1)
        self.assertEqual(done.stderr, "levels/one.txt:1: this level has no player; put the hero in its map\n")
        self.assertEqual(done.stdout, "")
        self.bestiary("play", "cave", "--headless", "--ticks", "5")
        self.bestiary("bake", "cave", "-o", "cave.bestiary")
        self.assertIn("no player", self.bestiary("check", "cave.bestiary", status=1).stderr)

    def test_what_may_be_meant_is_counted_as_a_warning(self):
        with open(self.folder / "cave/game.toml", "a") as game:
            game.write("menu = []\n")
        done = self.bestiary("check", "cave")
        self.assertIn('warning: the screen "win" has no way out', done.stderr)
        self.assertEqual(done.stdout, "cave: no mistakes, 1 warning\n")

    def test_a_creature_in_a_subfolder_plays_and_can_be_inspected(self):
        before = self.bestiary("play", "cave", "--headless", "--ticks", "60").stdout
        moved = self.folder / "cave/creatures/foes/small/enemy.toml"
        moved.parent.mkdir(parents=True)
        (self.folder / "cave/creatures/enemy.toml").rename(moved)
        self.assertEqual(self.bestiary("check", "cave").stdout, "cave: no mistakes\n")
        self.assertEqual(self.bestiary("play", "cave", "--headless", "--ticks", "60").stdout, before)
        self.assertIn("attack", self.bestiary("inspect", moved).stdout)
