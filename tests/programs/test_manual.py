"""The manual's examples are right, its links lead somewhere, and it leaves nothing out."""
import re
import shutil
import subprocess

from common import ROOT, FolderTest

PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]

# Debian's jsonschema belongs to Debian's Python.
FITS_A_SCHEMA = """
import glob, json, sys, tomllib, jsonschema
schemas = [jsonschema.Draft7Validator(json.load(open(path))) for path in glob.glob(".schemas/*.json")]
for path in sys.argv[1:]:
    if not any(schema.is_valid(tomllib.load(open(path, "rb"))) for schema in schemas):
        print(path, open(path).read())
"""

# What the manual's fragments of C++ take for granted.
GIVEN = """
#define GAME_FOLDER "."
#include <bestiary/bestiary.h>
using namespace bestiary;
extern World world;
extern Content content;
extern Input input;
extern KindId bat;
extern CreatureId pet, hero;
Input decide(const World&);
"""


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(language):
    return [(f"{page.stem}_{number}", text) for page in PAGES
            for number, text in enumerate(re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.M | re.S))]


def example_with(text):
    return next(block for name, block in blocks("toml") if text in block)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(FolderTest):
    def test_each_toml_example_has_only_keys_and_values_that_exist(self):
        self.write("game.toml", "")
        self.bestiary("schemas", ".")
        examples = dict([*blocks("toml"), ("slip", "helth = 3")])
        for name, text in examples.items():
            self.write(name, text)
        done = subprocess.run(["/usr/bin/python3", "-c", FITS_A_SCHEMA, *examples], cwd=self.folder, text=True,
                              capture_output=True)
        self.assertEqual(done.stdout, "slip helth = 3\n", done.stdout + done.stderr)

    def test_each_cpp_example_compiles(self):
        source = GIVEN
        for name, text in blocks("cpp"):
            name, text = name.replace("-", "_"), re.sub(r"#include .*", "", text)
            source += f"namespace {name} {{\n{text}}}\n" if "int main" in text else f"void {name}() {{\n{text}}}\n"
        done = subprocess.run(["c++", "-std=c++20", "-fsyntax-only", "-I", ROOT / "include", "-x", "c++", "-"],
                              input=source, text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_readmes_enemy_hunts_and_strikes(self):
        self.bestiary("new", "cave", "--template", "side")
        (self.folder / "cave/art/enemy.aseprite").rename(self.folder / "cave/art/goblin.aseprite")
        self.write("cave/creatures/enemy.toml", dict(blocks("toml"))["README_0"])
        self.write("cave/tests/enemy.toml", "inputs = ['1 +right', '60 -right']\nexpect = ['hero.was_hit within 10']")
        self.assertIn("1 passed, 0 failed", self.bestiary("test", "cave").stdout)

    def test_the_shot_ricochets(self):
        self.write("game.toml", "on.level = ['spawn(ball, at = point(300, 90))']")
        self.write("creatures/ball.toml", example_with('like = "shot"\non.wall'))
        self.write("tests/back.toml", "expect = ['ball and ball.x < 200 within 2']")
        self.assertIn("1 passed, 0 failed", self.bestiary("test", ".").stdout)

    def test_the_shop_says_when_coins_are_lacking(self):
        self.write("game.toml", "on.level = ['open(shop)']\n" + example_with("too_poor"))
        self.write("tests/poor.toml", "inputs = ['5 +confirm']\nexpect = ['too_poor and coins == 3 within 1']")
        self.assertIn("1 passed, 0 failed", self.bestiary("test", ".").stdout)

    def test_the_bag_gives_no_warning(self):
        self.write("game.toml", "on.level = ['spawn(player)']\n" + example_with("Throw it with"))
        (self.folder / "art").mkdir()
        for name in "potion", "bomb":
            shutil.copy(ROOT / "games/bomber/art/coin.png", self.folder / f"art/{name}.png")
        done = self.bestiary("check", ".")
        self.assertEqual((done.stdout + done.stderr).strip(), ".: no mistakes")

    def test_each_link_leads_somewhere_and_each_page_is_linked_from_the_readme(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```", "", text_of(page), flags=re.S)
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))
            if page.name != "README.md":
                self.assertIn(f"({page.relative_to(ROOT)})", text_of(ROOT / "README.md"))

    def test_each_command_flag_and_header_is_in_it(self):
        manual = "".join(map(text_of, PAGES))
        commands = re.findall(r"^  (\w+)  ", self.bestiary("--help").stdout, re.M)
        self.assertGreater(len(commands), 10)
        for command in commands:
            self.assertRegex(text_of(ROOT / "docs/commands.md"), rf"`{command}\b")
            flags = set(re.findall(r"--[a-z-]+", self.bestiary(command, "--help").stdout)) - {"--help", "--output"}
            self.assertEqual([flag for flag in flags if flag not in manual], [])
        for header in ROOT.glob("include/bestiary/*.h"):
            self.assertRegex(text_of(ROOT / "docs/cpp.md"), rf"[`/]{header.name}")
