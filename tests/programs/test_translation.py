"""The commands that translate a game, and their files in the hands of gettext's own tools."""
import re
import shutil
import subprocess
import unittest

from common import ROOT, FolderTest

PAGE = (ROOT / "docs/whole-game/translation.md").read_text(encoding="utf-8")


def first_block(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)[0]


class Translation(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("game.toml", first_block("toml"))

    def gettext(self, *arguments):
        done = subprocess.run(arguments, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def picture(self, *arguments):
        done = self.bestiary(*arguments, "--headless", "--screenshot", self.cache / "shot.png")
        return done.stdout, (self.cache / "shot.png").read_bytes()

    def test_the_manuals_example_plays_and_replays_in_each_language(self):
        self.write("text/fr.po", first_block("po"))
        self.assertEqual(self.bestiary("check", ".").stdout, ".: no mistakes\n")
        english = self.picture("play", ".", "--ticks", 5)
        french = self.picture("play", ".", "--ticks", 5, "--language", "fr", "--record", "french.rec")
        self.assertEqual(english[0], french[0])
        self.assertNotEqual(english[1], french[1])
        self.assertEqual(self.picture("replay", "french.rec", "--verify"), french)
        self.assertEqual(self.picture("replay", "french.rec", "--verify", "--language", "en"), english)
        self.assertIn("the game has en, fr", self.bestiary("play", ".", "--language", "de", status=1).stderr)

    def test_strings_replaces_only_its_own_template(self):
        self.bestiary("strings", ".")
        first = (self.folder / "text/game.pot").read_bytes()
        self.bestiary("strings", ".")
        self.assertEqual((self.folder / "text/game.pot").read_bytes(), first)
        self.write("text/game.pot", "my notes")
        self.bestiary("strings", ".", status=1)
        self.assertEqual((self.folder / "text/game.pot").read_text(), "my notes")

    @unittest.skipUnless(shutil.which("msgmerge"), "gettext is not installed")
    def test_gettext_starts_and_updates_a_translation(self):
        self.write("text/fr.po", first_block("po"))
        self.bestiary("strings", ".")
        self.gettext("msginit", "--no-translator", "-i", "text/game.pot", "-l", "pl", "-o", "text/pl.po")
        self.write("game.toml", first_block("toml").replace("Find the key", "Find the keys"))
        self.bestiary("strings", ".")
        self.gettext("msgmerge", "--update", "--backup=none", "--previous", "text/fr.po", "text/game.pot")
        for file in "text/fr.po", "text/pl.po", ROOT / "stock/text/fr.po":
            self.gettext("msgfmt", "--check", "-o", "checked.mo", file)
        warnings = self.bestiary("check", ".").stderr
        self.assertRegex(warnings, r'text/fr.po:\d+: .*"Find the keys" \(game.toml:\d+\) is marked fuzzy')
        self.assertRegex(warnings, r"text/pl.po:1: .*in all, \d+ of")
