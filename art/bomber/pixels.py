"""Cavern's pixel pen with Bomber's colours added, and the packing of frames into a sheet."""
from typing import Iterable, Sequence

import numpy as np
from PIL import Image, ImageOps

from cavern.cell import COLOURS, Cell, Mask, Spot, moved
from levels.paint import LEAF, outlined, pack, shadow, stamp
from pen import Point, Shape

RAMPS = {
    "789": ("#94a8d8", "#dce6f8", "#ffffff"), "efhjl": LEAF, "0xX": ("#241e3a", "#403c64", "#7474a8"),
    "FHJ": ("#84d0a8", "#c8f8d0", "#f4fff0"), "MRQ": ("#981840", "#e03048", "#ff7878"),
    "IKNO": ("#2c1850", "#44306c", "#6c5498", "#9c84c4"), "aDW": ("#3884c8", "#68c0ec", "#a8e8fc"),
    "EZu": ("#9850f0", "#c484ff", "#f0d8ff"),
}
PALETTE = COLOURS | {letter: colour for letters, ramp in RAMPS.items() for letter, colour in zip(letters, ramp)}
DOWN, LEFT, RIGHT, UP = WAYS = (0, 1), (-1, 0), (1, 0), (0, -1)  # In the order of a sheet's rows.


class Pixels(Cell):
    """A tile, unless it is given another size."""

    def __init__(self, size: Spot = (16, 16), origin: Spot = (0, 0)) -> None:
        super().__init__(size, origin)

    def paint(self, mask: Mask, colour: str) -> None:
        super().paint(mask, PALETTE.get(colour, colour))

    def stamp(self, drawing: str, x: float, y: float, mirror: bool = False) -> None:
        picture = stamp(drawing, PALETTE)
        corner = round(x) + self.origin[0], round(y) + self.origin[1]
        self.image.alpha_composite(ImageOps.mirror(picture) if mirror else picture, corner)

    def ink(self, colour: str = "k") -> "Pixels":
        self.image = outlined(self.image, PALETTE.get(colour, colour))
        return self

    def box(self, x: float, y: float, width: float, height: float) -> Mask:
        return np.asarray((self.x > x) & (self.x < x + width) & (self.y > y) & (self.y < y + height))

    def inside(self) -> Mask:
        """What is drawn, less its outline."""
        body = self.drawn()
        return body & moved(body, 1, 0) & moved(body, -1, 0) & moved(body, 0, 1) & moved(body, 0, -1)

    def bands(self, heat: Shape, ramp: str, levels: Sequence[float]) -> None:
        """Each colour covers what is hotter than its level."""
        for colour, level in zip(ramp, levels):
            self.paint(heat > level, colour)

    def mirrored(self, mirror: bool = True) -> "Pixels":
        if mirror:
            self.image = ImageOps.mirror(self.image)
        return self

    def faded(self, opacity: float) -> "Pixels":
        self.image.putalpha(self.image.getchannel("A").point(lambda alpha: round(alpha * opacity)))
        return self

    def shadowed(self, centre: Point, across: float, down: float) -> "Pixels":
        below = shadow(self.image.size, (centre[0] + self.origin[0], centre[1] + self.origin[1]), across, down)
        self.image = Image.alpha_composite(below, self.image)
        return self


def figure() -> Pixels:
    """A character's frame: x is from the middle, and y from the top."""
    return Pixels((24, 24), (12, 0))


def tile(drawing: str) -> Pixels:
    c = Pixels()
    c.stamp(drawing, 0, 0)
    return c


def swapped(drawing: str, old: str, new: str) -> str:
    return drawing.translate(str.maketrans(old, new))


def sheet(*rows: Iterable[Cell]) -> Image.Image:
    frames = [cell.image for row in rows for cell in row]
    return pack(frames, len(frames) // len(rows))
