"""Draws the small figures, strips and sheets that the tests of packs are made from."""
import json
import struct
import zlib

SKIN, EYE, HAIR, COAT, STEEL = (240, 190, 150), (10, 10, 30), (90, 50, 20), (40, 90, 200), (220, 220, 230)
SIDES = ["down", "left", "right", "up"]


def figure(step, side="right", reach=0, height=20):
    """The pixels of a small person, measured from between the feet."""
    pixels = {}

    def box(left, top, width, tall, color):
        pixels.update({(x, y): color for x in range(left, left + width) for y in range(top, top + tall)})

    box(-4, -height, 8, height - 3, COAT)
    box(-5, -height, 10, min(9, height), HAIR)
    box(-3, -3, 2, 3 - step % 2, EYE)
    box(1, -3, 2, 3 - step // 2 % 2, EYE)
    if side == "down":
        box(-3, 3 - height, 6, 5, SKIN)
        box(-2, 4 - height, 1, 2, EYE)
        box(1, 4 - height, 1, 2, EYE)
    elif side != "up":
        box(0, 3 - height, 6, 5, SKIN)
        box(3, 4 - height, 1, 2, EYE)
        box(4, -9, reach, 2, STEEL)
    return {(-1 - x if side == "left" else x, y): color for (x, y), color in pixels.items() if y < 0}


def walk(count, side="right"):
    return [figure(step, side) for step in range(count)]


def stride(count):
    """A walk in which the legs swing and the body bobs."""
    def pose(step):
        apart = (1, 3, 5)[step % 3]
        body = {(x, y - step % 2): color for (x, y), color in figure(0).items() if y < -3}
        return body | {(x + offset, y): EYE for offset in (-apart - 1, apart - 1) for x in (0, 1) for y in range(-4, 0)}

    return [pose(step) for step in range(count)]


def stand(count, side="right"):
    return [figure(0, side, height=20 - step % 2) for step in range(count)]


def swing(count, side="right"):
    return [figure(0, side, reach=11 * step // (count - 1)) for step in range(count)]


def collapse(count):
    return [figure(0, height=20 - 15 * step // (count - 1)) for step in range(count)]


def tinted(frames, tint):
    """The same frames in colours that no other tint has."""
    return [{at: tuple((value + 70 * tint) % 256 for value in color) for at, color in frame.items()}
            for frame in frames]


def atlas_of(clips):
    """A pack that is one atlas, with a row for each clip."""
    frames = {f"{name}-{column}": {"frame": {"x": 32 * column, "y": 32 * row, "w": 32, "h": 32}}
              for row, (name, figures) in enumerate(clips.items()) for column in range(len(figures))}
    return {"atlas.json": json.dumps({"frames": frames, "meta": {"image": "atlas.png"}}).encode(),
            "atlas.png": sheet(list(clips.values()))}


class Picture:
    def __init__(self, width, height, background=None):
        self.width, self.height = width, height
        self.data = bytearray(bytes([*background, 255] if background else 4) * width * height)

    def draw(self, pixels, left, top):
        for (x, y), color in pixels.items():
            at = 4 * ((top + y) * self.width + left + x)
            self.data[at:at + 4] = bytes([*color, 255])

    def draw_rows(self, rows, cell, margin=(0, 0), spacing=0, ground=2):
        for row, figures in enumerate(rows):
            for column, pixels in enumerate(figures):
                self.draw(pixels, margin[0] + column * (cell[0] + spacing) + cell[0] // 2,
                          margin[1] + row * (cell[1] + spacing) + cell[1] - ground)
        return self

    def png(self):
        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        pitch = 4 * self.width
        rows = b"".join(b"\0" + self.data[at:at + pitch] for at in range(0, len(self.data), pitch))
        return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0))
                + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def sheet(rows, cell=(32, 32), margin=0, spacing=0, background=None):
    width, height = (count * (side + spacing) - spacing + 2 * margin
                     for count, side in zip((max(map(len, rows)), len(rows)), cell))
    return Picture(width, height, background).draw_rows(rows, cell, (margin, margin), spacing).png()
