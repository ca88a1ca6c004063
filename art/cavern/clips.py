"""Clips, and the Aseprite file that holds them with their boxes, events and pivot."""
import struct
import zlib
from dataclasses import dataclass
from typing import Iterable

from PIL import Image

from knight_aseprite import chunk, frame, layer, palette, text
from levels.paint import pack

from .cell import PIVOT, Cell

Box = tuple[int, int, int, int]  # x, y, width and height, from the pivot.
HIT_COLOUR = "#ff000060"


@dataclass(frozen=True)
class Frame:
    cell: Cell
    ms: int
    hit: Box | None = None
    event: str = ""


@dataclass(frozen=True)
class Clip:
    frames: tuple[Frame, ...]
    loops: bool


Sprite = dict[str, Clip]


def once(*frames: Frame) -> Clip:
    return Clip(frames, loops=False)


def loop(*frames: Frame) -> Clip:
    return Clip(frames, loops=True)


def timed(ms: int, cells: Iterable[Cell]) -> list[Frame]:
    return [Frame(cell, ms) for cell in cells]


def tags(sprite: Sprite) -> bytes:
    entries, first = b"", 0
    for name, clip in sprite.items():
        entries += struct.pack("<HHxH10x", first, first + len(clip.frames) - 1, 0 if clip.loops else 1) + text(name)
        first += len(clip.frames)
    return chunk(0x2018, struct.pack("<H8x", len(sprite)) + entries)


def hidden_layer(name: str) -> bytes:
    editable = 2
    return chunk(0x2004, struct.pack("<H10xB3x", editable, 255) + text(name))


def pivot_slice(size: tuple[int, int], x: int, y: int) -> bytes:
    has_pivot = 2
    return chunk(0x2022, struct.pack("<II4x", 1, has_pivot) + text("pivot") + struct.pack("<12xIIii", *size, x, y))


def cel(layer_index: int, image: Image.Image, x: int = 0, y: int = 0) -> bytes:
    compressed_image = 2
    head = struct.pack("<HhhBH7xHH", layer_index, x, y, 255, compressed_image, *image.size)
    return chunk(0x2005, head + zlib.compress(image.tobytes(), 9))


def bounds(frames: list[Frame], sunk: int = 0) -> tuple[int, int, int, int]:
    """The crop that holds the pivot and all pixels and boxes, as wide on one side of the pivot as on the other."""
    xs, ys = [0], [0]
    for each in frames:
        if drawn := each.cell.image.getbbox():
            xs += [x - PIVOT[0] for x in drawn[::2]]
            ys += [y - PIVOT[1] for y in drawn[1::2]]
        if each.hit:
            x, y, width, height = each.hit
            xs += [x, x + width]
            ys += [y - sunk, y + height]
    half = max(-min(xs), max(xs))
    return PIVOT[0] - half, PIVOT[1] + min(ys), PIVOT[0] + half, PIVOT[1] + max(ys)


def document(sprite: Sprite, sunk: int = 0) -> bytes:
    """`sunk` rows of the picture go below the pivot."""
    frames = [each for clip in sprite.values() for each in clip.frames]
    crop = bounds(frames, sunk)
    images = [each.cell.image.crop(crop) for each in frames]
    size, x, y = images[0].size, PIVOT[0] - crop[0], PIVOT[1] - crop[1] - sunk
    chunks = [palette(pack(images, 1)), layer("body"), hidden_layer("hit"), tags(sprite), pivot_slice(size, x, y)]
    body = b""
    for each, image in zip(frames, images):
        chunks.append(cel(0, image))
        if each.event:
            has_text = 1
            chunks.append(chunk(0x2020, struct.pack("<I", has_text) + text(f"event:{each.event}")))
        if each.hit:
            chunks.append(cel(1, Image.new("RGBA", each.hit[2:], HIT_COLOUR), x + each.hit[0], y + each.hit[1]))
        body += frame(chunks, each.ms)
        chunks = []
    bits_a_pixel, layers_have_opacity = 32, 1
    header = struct.pack("<IHHHHHIH", 128 + len(body), 0xA5E0, len(frames), *size, bits_a_pixel, layers_have_opacity,
                         frames[0].ms)
    return header.ljust(128, b"\0") + body
