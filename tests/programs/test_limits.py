"""Past a limit, a file is refused by the limit's name, under a cap on memory and on processor time."""
import json
import resource
import struct
import zlib

from common import BUILD, FolderTest

MEMORY = 192 << 20
SECONDS = 10
# The sanitizers reserve terabytes, and are many times as slow.
FLAGS = (BUILD / "CMakeCache.txt").read_text().split("CMAKE_CXX_FLAGS_RELEASE:")[1].split("\n")[0]
IS_SANITIZED = "-fsanitize" in FLAGS


def cap():
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def png(width, height, rows=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    data = zlib.compress((b"\0" + b"\xff" * width) * (rows or height))
    head = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def gif(side, frames):
    dot = b"," + struct.pack("<HHHHB", 0, 0, 1, 1, 0) + b"\2\2\x44\1\0"
    return b"GIF89a" + struct.pack("<HHBBB", side, side, 0x80, 0, 0) + bytes(6) + dot * frames + b";"


def aseprite(side):
    head = struct.pack("<IHHHHHIH", 144, 0xA5E0, 1, side, side, 32, 1, 100).ljust(128, b"\0")
    return head + struct.pack("<IHHH", 16, 0xF1FA, 0, 100).ljust(16, b"\0")


def tmx(inside="", width=1, height=1, tile=16):
    return (f'<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="{tile}" tileheight="{tile}">'
            f"{inside}</map>")


class Limits(FolderTest):
    def put(self, files):
        """A number stands for an empty file of that size, which takes no room on the disk."""
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            with open(self.folder / name, "wb") as file:
                if isinstance(content, int):
                    file.truncate(content)
                else:
                    file.write(content.encode() if isinstance(content, str) else content)

    def refuses(self, limit, files, *command):
        with self.subTest(files=list(files)[:3], limit=limit):
            self.put(files)
            said = self.bestiary(*(command or ["inspect", next(iter(files))]), status=1, preexec_fn=cap).stderr
            self.assertIn(limit, said.replace(",", ""))

    def refuses_game(self, limit, files):
        game = f"game{len(list(self.folder.iterdir()))}"
        placed = {f"{game}/{name}": text for name, text in {"game.toml": "", **files}.items()}
        self.refuses(limit, placed, "check", game)

    def refuses_level(self, limit, rows, keys=""):
        self.refuses_game(limit, {"game.toml": f"levels = ['a.txt']\nlegend.g = 'chaser'\n{keys}", "a.txt": rows})

    def test_an_images_side(self):
        for name, content in [("a.png", png(16385, 16385, 1)), ("a.gif", gif(16385, 1)), ("a.ase", aseprite(16385))]:
            self.refuses("16384", {name: content})

    def test_the_pixels_of_a_file(self):
        self.refuses("1 GiB", {"a.gif": gif(16384, 2)})
        frame = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1},
                 "sourceSize": {"w": 16384, "h": 16384}}
        atlas = {"frames": {"a1": frame, "a2": frame}, "meta": {"image": "a.png"}}
        self.refuses("1 GiB", {"a.json": json.dumps(atlas), "a.png": png(1, 1)})

    def test_frames(self):
        self.refuses("65535", {"a.gif": gif(1, 65536)})
        self.refuses("65535", {"a.toml": "sprite = { file = 'a.png', frame = [1, 1] }", "a.png": png(256, 256)})

    def test_tiles_and_a_levels_side(self):
        layer = '<layer width="4001" height="4000"><data encoding="base64" compression="zlib">eJw=</data></layer>'
        self.refuses("16000000", {"a.tmx": tmx(layer, 4001, 4000)})
        self.refuses("262144", {"a.tmx": tmx(width=16385)})
        self.refuses_level("16000000", ("." * 4001 + "\n") * 4000)
        self.refuses_level("262144", "." * 16385)

    def test_creatures(self):
        self.refuses_level("1000000", ("g" * 1001 + "\n") * 1000)

    def test_what_a_game_may_name(self):
        def numbered(line, count):
            return "\n".join(line.format(n) for n in range(count))
        self.refuses_game("2048 creature files", {f"creatures/a{n}.toml": "" for n in range(2049)})
        self.refuses_game("4096 states", {"creatures/a.toml": numbered("states.s{}.pace = 1", 4097)})
        self.refuses_game("limit of 1024", {"game.toml": numbered("vars.v{} = 1", 1025)})
        self.refuses_game("1024 screens", {"game.toml": numbered("[screens.s{}]", 1025)})

    def test_tables_and_named_rules(self):
        def table(rows):
            return "[tables.t]\n" + "".join(f"r{n} = {{}}\n" for n in range(rows))
        per_row = "".join(f"vars.v{n}.each = 't'\n" for n in range(17))
        columns = "".join(f"tables.t.a.c{n} = 1\n" for n in range(65))
        doubling = "".join(f"define.d{n} = 'd{n + 1}; d{n + 1}'\n" for n in range(40)) + "define.d40 = 'quit'\n"
        self.refuses_game("1024 rows", {"game.toml": table(1025)})
        self.refuses_game("256 tables", {"game.toml": "".join(f"tables.t{n}.a = {{}}\n" for n in range(257))})
        self.refuses_game("64 columns", {"game.toml": columns})
        self.refuses_game("16384 values", {"game.toml": per_row + table(1024)})
        self.refuses_game("20000 words", {"game.toml": "do = ['d0']\n" + doubling})

    def test_the_variables_of_all_creatures(self):
        """Each creature has 16,000 values, so 4,194 of them reach the limit long before a million do."""
        rows = "".join(f"r{n} = {{}}\n" for n in range(1000))
        self.put({"game/game.toml": "enter = ['spawn(a, copies = 5000)']\n[tables.t]\n" + rows,
                  "game/creatures/a.toml": "".join(f"vars.v{n}.each = 't'\n" for n in range(16))})
        self.put({"game/tests/full.toml": "seconds = 0.02\nexpect = ['finally count(a) == 4194']"})
        self.assertIn("1 passed", self.bestiary("test", "game").stdout)

    def test_nesting(self):
        deep = 100_000
        self.refuses("64", {"a.tmx": tmx("<group>" * deep + "</group>" * deep)})
        self.refuses("64", {"a.json": '{"frames":' * deep + "0" + "}" * deep})
        self.refuses_game("64", {"game.toml": "a." * deep + "a = 1"})
        self.refuses_game("64", {"game.toml": "a = " + "[" * 100 + "]" * 100})
        self.refuses_game("64", {"game.toml": f"do = ['quit if {'(' * deep}true{')' * deep}']"})
        self.refuses_game("64", {f"creatures/a{n}.toml": f"like = 'a{n + 1}'" if n < 70 else "" for n in range(71)})

    def test_a_text_files_size(self):
        large = (256 << 20) + 1
        for name in ["a.toml", "a.json", "a.xml", "a.atlas", "a.tmx", "a.ldtk"]:
            self.refuses("256 MiB", {name: large})
        layer = '<layer width="1" height="1"><data encoding="csv">1</data></layer>'
        self.refuses("256 MiB", {"b.tmx": tmx(f'<tileset firstgid="1" source="a.tsx"/>{layer}'), "a.tsx": large})
        self.refuses_game("256 MiB", {"game.toml": large})
        self.refuses_level("256 MiB", large)
        self.refuses("256 MiB", {"in.txt": large}, "play", "cavern", "--headless", "--ticks", 1, "--inputs", "in.txt")

    def test_what_a_small_file_could_multiply(self):
        self.refuses_game("1000000 values", {"game.toml": "a = [" + "1," * 1_000_000 + "]"})
        self.refuses_game("unknown key", {"game.toml": "a" * 100_000 + " = [" + "1," * 100_000 + "]"})
        self.refuses("4000000", {"a.xml": "<a>" + "<a/>" * 8_000_000 + "</a>"})
        self.refuses_game("4096 levels", {"game.toml": f"levels = {['a.toml'] * 20_000}", "a.toml": ""})
        self.refuses_level("64 stops", "w1", f"legend.w = {{ creature = 'patroller', route = {['1'] * 65} }}")
