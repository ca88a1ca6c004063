"""What a headless screenshot shows, where the camera or an effect could hide something."""
import struct
import zlib

from common import FolderTest

RED, YELLOW, BLUE = (255, 0, 0), (255, 255, 0), (0, 0, 255)


def red_square():
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 10, 10, 8, 2, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress((b"\0" + bytes(RED) * 10) * 10)) + chunk(b"IEND", b""))


def pixels_of(png):
    """Returns the colours of a PNG that has 8 bits to each of three or four channels."""
    width, height, _, color_type = struct.unpack(">IIBB", png[16:26])
    packed, at = b"", 8
    while at < len(png):
        length, name = struct.unpack_from(">I4s", png, at)
        packed += png[at + 8:at + 8 + length] if name == b"IDAT" else b""
        at += length + 12
    data, step = zlib.decompress(packed), {2: 3, 6: 4}[color_type]
    above, pixels = bytearray((width + 1) * step), []
    for start in range(0, height * (width * step + 1), width * step + 1):
        row = bytearray(step) + data[start + 1:start + 1 + width * step]
        for i in range(step, len(row)):
            left, up, corner = row[i - step], above[i], above[i - step]
            paeth = min(left, up, corner, key=lambda one: abs(left + up - corner - one))
            row[i] = (row[i] + (0, left, up, (left + up) // 2, paeth)[data[start]]) % 256
        pixels += [tuple(row[i:i + 3]) for i in range(step, len(row), step)]
        above = row
    return pixels


class Pictures(FolderTest):
    def write_game(self, keys, rows, **creatures):
        """In the map, the first letter of a creature's name places it."""
        legend = "".join(f"{name[0]} = {{ creature = '{name}', facing = 0 }}\n" for name in creatures)
        self.write("game/game.toml", f"size = [160, 90]\nlevels = ['map.txt']\n{keys}\n[legend]\n{legend}")
        self.write("game/map.txt", "\n".join(rows))
        (self.folder / "game/red.png").write_bytes(red_square())
        for name, text in creatures.items():
            self.write(f"game/creatures/{name}.toml", text)

    def picture(self, ticks, inputs=""):
        self.write("in.txt", inputs)
        self.bestiary("play", "game", "--headless", "--ticks", ticks, "--inputs", "in.txt", "--screenshot", "a.png")
        return pixels_of((self.folder / "a.png").read_bytes())

    def test_a_large_locked_zone_keeps_a_group_in_view_and_lets_it_out(self):
        self.write_game("camera.frame = true", ["..z" + "." * 37, "." * 40, "." * 12 + "h.f" + "." * 25, "." * 40,
                                                "." * 24 + "z" + "." * 15],
                        hero="like = 'player'\ntint = '#ff0000'", friend="like = 'hero'\nplayer = 2\ntint = '#0000ff'",
                        zone="like = 'camera_zone'\nzone.lock = true")
        still = self.picture(1)
        self.assertEqual(self.picture(20, "1 +left").index(BLUE), still.index(BLUE))
        for inputs, ticks in (("1 p2 +right", 100), ("1 p2 +right", 200), ("1 p2 +right\n200 +right", 400)):
            pixels = self.picture(ticks, inputs)
            self.assertEqual([pixels.count(RED), pixels.count(BLUE)], [still.count(RED), still.count(BLUE)], ticks)

    def test_an_afterimage_stays_behind_its_creature_in_a_crowd(self):
        self.write_game("", ["." * 60, ".h" + "." * 18 + "h" * 40, "." * 60],
                        hero="team = 'players'\nsprite = 'red.png'\n"
                             "on.press.jump = ['afterimage(#00ff00); position -= point(0, 5)']")
        pixels = self.picture(3, "2 +jump")
        self.assertEqual(pixels.count(RED), 100)
        self.assertEqual(sum(green > 2 * max(red, blue) for red, green, blue in pixels), 50)

    def test_the_outline_of_a_creature_behind_the_viewer_does_not_go_to_its_beam(self):
        self.write_game("view = 'first-person'\nfog_distance = 0", ["." * 12, ".b..e.......", "." * 12],
                        eye="team = 'players'\nhurt = false",
                        beamer="sprite = { file = 'red.png', pivot = [5, 10], clips.arm.frames = [0, 0] }\n"
                               "outline = '#ffff00'\nstates.idle.hit = { shape = 'ray', length = 64, beam = 'arm' }")
        pixels = self.picture(3)
        self.assertIn(RED, pixels)
        self.assertEqual(pixels.count(YELLOW), 0)
