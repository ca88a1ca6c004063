"""The enemy on the README's first screen comes for the player in every template."""
import re
import shutil

from common import ROOT, FolderTest


class FirstEnemy(FolderTest):
    def test_it_reaches_and_strikes_a_hero_who_stands_still(self):
        enemy = re.search(r"```toml\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL).group(1)
        for template in ["top", "side", "grid", "first-person", "twin-stick"]:
            with self.subTest(template):
                self.bestiary("new", template, "--template", template)
                shutil.copy(ROOT / "examples/art/knight.aseprite", self.folder / template / "art/goblin.aseprite")
                self.write(f"{template}/creatures/enemy.toml", enemy)
                self.assertIn("1 passed, 0 failed", self.bestiary("test", template, "enemy").stdout)
