"""The npm package, which is BESTIARY_PROGRAM here, bakes and plays exactly as the native program does."""
import math
import shutil
import subprocess

from PIL import Image

from common import BESTIARY, BUILD, ROOT, FolderTest

GAMES = sorted(path.parent for path in ROOT.glob("games/*/game.toml"))
TEXTS = ["The office's well-known waffle—€12.50, 3/4 (AVATAR) and/or 50% off… www.example.org",
         "مرحبا بالعالم 123 abc لا مُحَمَّد", "שלום-עולם, א/ב (test)", "Ελληνικά, Русский e\u0301 ñ Tiếng Việt ქართული",
         "😀😀😀😀 a\u200db «  Bonjour  » ! 5-3 -3 a|b a\u200bb\u2060c a\u00a0b",
         "(a)b [c]d e‐f g–h 1,000$ ¿qué? “a”b ₽5 5₺ (\u0301α) [ب]"]


class SameContent(FolderTest):
    def native(self, *words):
        done = subprocess.run([BUILD / "bestiary", *words], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def assert_same_output(self, *words, extension="bundle"):
        """The two programs share a cache, so the package starts with an empty one."""
        with self.subTest(words):
            shutil.rmtree(self.cache)
            ours, theirs = self.folder / f"ours.{extension}", self.folder / f"theirs.{extension}"
            said = self.bestiary(*words, ours)
            shutil.rmtree(self.cache, ignore_errors=True)
            self.cache.mkdir()
            native = self.native(*words, theirs)
            self.assertEqual((said.stdout, said.stderr), (native.stdout, native.stderr))
            self.assertTrue(ours.read_bytes() == theirs.read_bytes(), "the files differ")

    def test_the_sample_games(self):
        self.assertEqual(len(GAMES), 5)
        for game in GAMES:
            self.assert_same_output("bake", game, "-o")

    def test_a_built_in_game(self):
        self.assert_same_output("bake", "bomber", "-o")

    def test_the_recorded_wins(self):
        for game in GAMES:
            words = ("replay", game / "tests/win.recording", "--game", game, "--verify", "--headless")
            said = subprocess.run([BESTIARY, *words], capture_output=True, text=True, timeout=1200)  # Horde is long.
            self.assertEqual((said.stdout, said.stderr), (self.native(*words).stdout, ""))

    def test_the_templates_and_the_examples(self):
        for name in ("side", "top", "grid", "first-person", "twin-stick"):
            self.bestiary("new", f"ours/{name}", "--template", name)
            self.native("new", f"theirs/{name}", "--template", name)
            # Each new game has a random id.
            subprocess.run(["diff", "-r", "-I^id = ", "ours", "theirs"], cwd=self.folder, check=True)
            self.assert_same_output("bake", f"ours/{name}", "-o")
        for file in [*ROOT.glob("examples/levels/*/game.toml"), *ROOT.glob("examples/cookbook/*/game.toml")]:
            self.assert_same_output("bake", file.parent, "-o")

    def test_fonts_and_translations(self):
        hud = "".join(f'{{ text = "{text}", font = "{font}", wrap = {wrap} }},'
                      for text in TEXTS for font in ("text", "title") for wrap in (30, 200))
        self.write("game/game.toml", f"hud = [{hud} {{ text = 'Hello', wrap = 30 }}]\n[fonts]\n"
                                     "text = { file = 'a.ttf', size = 17 }\n"
                                     "title = { file = 'a.ttf', size = 40, outline = 2 }\n")
        for language, text in zip(("ar", "he", "el"), TEXTS[1:]):
            self.write(f"game/text/{language}.po", f'msgid "Hello"\nmsgstr "{text}"\n')
        shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", self.folder / "game/a.ttf")
        self.assert_same_output("bake", "game", "-o")

    def test_every_format_of_picture_and_sound(self):
        picture = Image.new("RGBA", (67, 45))
        picture.putdata([(x * 3, y * 5, int(127 + 127 * math.sin(x * y / 40)), min(255, x * y))
                         for y in range(45) for x in range(67)])
        opaque, moving = picture.convert("RGB"), {"save_all": True, "append_images": [picture.rotate(30)]}
        files = [("png", picture, {}), ("png", picture, moving), ("png", opaque.convert("P"), {}),
                 ("gif", picture, moving), ("bmp", opaque, {}), ("bmp", opaque.convert("1"), {}),
                 ("jpg", opaque, {}), ("jpg", opaque, {"progressive": True, "subsampling": 1}),
                 ("jpg", opaque.convert("CMYK"), {}), ("jpg", opaque.convert("L"), {}),
                 ("webp", picture, {}), ("webp", picture, {"lossless": True}), ("webp", picture, moving)]
        for n, (extension, image, options) in enumerate(files):
            self.write(f"game/creatures/c{n}.toml", f"sprite = 'a{n}.{extension}'")
            image.save(self.folder / f"game/a{n}.{extension}", **options)
        (self.folder / "game/sounds").mkdir()
        for name in ("hum.mp3", "low_hum.mp3", "tune.flac"):
            shutil.copy(ROOT / "tests/audio/sounds" / name, self.folder / "game/sounds")
        self.write("game/game.toml", "")
        self.assert_same_output("bake", "game", "-o")

    def test_the_pictures_that_they_draw(self):
        self.native("new", "game")
        self.assert_same_output("play", "game", "--headless", "--ticks", "200", "--screenshot", extension="png")
        self.assert_same_output("render", ROOT / "examples/levels/tiled/garden.tmx", "-o", extension="png")
