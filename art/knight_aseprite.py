"""Write examples/art/knight.aseprite with idle, walk and attack tags for each of the knight's directions."""
import struct
import zlib
from pathlib import Path

from PIL import Image

import knight

ART = Path(__file__).resolve().parent.parent / "examples/art"
SIZE = 32
COLUMNS = 4
ROWS = ("down", "left", "right", "up")
FRAME_MS, STROKE_MS = 140, 80
FIRST_STROKE = COLUMNS * len(ROWS)


def text(words: str) -> bytes:
    encoded = words.encode()
    return struct.pack("<H", len(encoded)) + encoded


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", 6 + len(body), kind) + body


def palette(sheet: Image.Image) -> bytes:
    """The sheet's colours, so that they are at hand in the editor."""
    pixels = sheet.tobytes()
    colours = sorted({pixels[at:at + 4] for at in range(0, len(pixels), 4) if pixels[at + 3]})
    entries = b"".join(bytes(2) + colour for colour in colours)
    return chunk(0x2019, struct.pack("<III8x", len(colours), 0, len(colours) - 1) + entries)


def layer(name: str) -> bytes:
    visible_and_editable = 3
    return chunk(0x2004, struct.pack("<H10xB3x", visible_and_editable, 255) + text(name))


def tags() -> bytes:
    clips = (("idle", 0, 1), ("walk", 0, COLUMNS), ("attack", FIRST_STROKE, COLUMNS))
    spans = [(f"{clip}_{direction}", first + row * COLUMNS, first + row * COLUMNS + length - 1)
             for clip, first, length in clips for row, direction in enumerate(ROWS)]
    entries = b"".join(struct.pack("<HH13x", first, last) + text(name) for name, first, last in spans)
    return chunk(0x2018, struct.pack("<H8x", len(spans)) + entries)


def cel(sheet: Image.Image, index: int) -> bytes:
    left, top = index % COLUMNS * SIZE, index // COLUMNS * SIZE
    pixels = sheet.crop((left, top, left + SIZE, top + SIZE)).tobytes()
    compressed_image = 2
    return chunk(0x2005, struct.pack("<6xBH7xHH", 255, compressed_image, SIZE, SIZE) + zlib.compress(pixels, 9))


def frame(chunks: list[bytes], ms: int = FRAME_MS) -> bytes:
    body = b"".join(chunks)
    return struct.pack("<IHHH2xI", 16 + len(body), 0xF1FA, len(chunks), ms, len(chunks)) + body


def document(sheet: Image.Image) -> bytes:
    count = 2 * FIRST_STROKE
    body = frame([palette(sheet), layer("knight"), tags(), cel(sheet, 0)])
    body += b"".join(frame([cel(sheet, index)], FRAME_MS if index < FIRST_STROKE else STROKE_MS)
                     for index in range(1, count))
    bits_a_pixel, layers_have_opacity = 32, 1
    header = struct.pack("<IHHHHHIH", 128 + len(body), 0xA5E0, count, SIZE, SIZE, bits_a_pixel, layers_have_opacity,
                         FRAME_MS)
    return header.ljust(128, b"\0") + body


if __name__ == "__main__":
    both = Image.new("RGBA", (COLUMNS * SIZE, 2 * len(ROWS) * SIZE))
    both.paste(Image.open(ART / "knight.png").convert("RGBA"))
    both.paste(knight.stroke_sheet(), (0, len(ROWS) * SIZE))
    (ART / "knight.aseprite").write_bytes(document(both))
