"""One frame of pixel art: the pen's shapes with hard edges, in a palette that every figure shares."""
from math import cos, radians, sin
from typing import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

from levels.paint import CLEAR, FIRE, GLOW, ROSE, STONE, WHITE, WOOD, blank, outlined, stamp
from pen import ZOOM, Canvas, Point, Shape

Mask = NDArray[np.bool_]
Spot = tuple[int, int]

SIZE, PIVOT = (128, 96), (64, 72)  # Room for the largest figure. Files are cropped to what is drawn.
# A colour is a letter, and a ramp is a string of them from dark to light.
RAMPS = {
    "kw": ("#160e24", WHITE), "123456": STONE, "mroyY": FIRE, "dntT": WOOD, "pPq": ROSE, "cCi": GLOW,
    "sS": ("#e09870", "#ffd8b0"), "bBA": ("#30489c", "#4884e8", "#94c8ff"),
    "gGL": ("#48883c", "#88cc40", "#d0f070"), "vVU": ("#603898", "#a064e0", "#dcb0ff"),
}
COLOURS = {letter: colour for letters, ramp in RAMPS.items() for letter, colour in zip(letters, ramp)}


def ahead(start: Point, degrees: float, distance: float) -> Spot:
    return round(start[0] + cos(radians(degrees)) * distance), round(start[1] + sin(radians(degrees)) * distance)


def placed(points: Sequence[Point], at: Point, degrees: float = 0, scale: float = 1) -> list[Point]:
    """Points turned clockwise about the origin, and then moved."""
    across, down = scale * cos(radians(degrees)), scale * sin(radians(degrees))
    return [(at[0] + x * across - y * down, at[1] + x * down + y * across) for x, y in points]


def moved(mask: Mask, x: int, y: int) -> Mask:
    """Nothing wraps round, so a shape may cross the edge of the picture."""
    margin = max(abs(x), abs(y))
    return np.pad(mask, margin)[margin - y:margin - y + mask.shape[0], margin - x:margin - x + mask.shape[1]]


class Cell(Canvas):
    """Coordinates are from the origin. The row at y = -1 is left to the outline, so soles go at -2."""

    def __init__(self, size: Spot = SIZE, origin: Spot = PIVOT) -> None:
        super().__init__(size, origin)
        centres = np.s_[ZOOM // 2::ZOOM, ZOOM // 2::ZOOM]
        self.x, self.y = self.x[centres].copy(), self.y[centres].copy()
        self.image = blank(*size)
        self.origin = origin

    def paint(self, mask: Mask, colour: str) -> None:
        self.image.paste(COLOURS.get(colour, colour), mask=Image.fromarray(mask))

    def flat(self, shape: Shape, colour: str) -> None:
        self.paint(shape < 0, colour)

    def solid(self, shape: Shape, ramp: str, depth: int = 1, edge: str = "") -> None:
        """Lit from the top left with a ramp of three. `edge` parts it from what is behind."""
        body = shape < 0
        if edge:
            rim = moved(body, 1, 0) | moved(body, -1, 0) | moved(body, 0, 1) | moved(body, 0, -1)
            self.paint(rim & self.drawn(), edge)
        self.paint(body, ramp[0])
        lit = body & moved(body, -(depth // 2), -depth)
        self.paint(lit, ramp[1])
        self.paint(lit & ~moved(body, depth // 2, (depth + 1) // 2), ramp[2])

    def stroke(self, points: Sequence[Point], colour: str, width: int = 1) -> None:
        """With a square brush, whose top left follows the points."""
        for dx, dy in np.ndindex(width, width):
            path = [(round(x) + self.origin[0] + dx, round(y) + self.origin[1] + dy) for x, y in points]
            ImageDraw.Draw(self.image).line(path + path[-1:], COLOURS[colour])

    def stamp(self, drawing: str, x: float, y: float, mirror: bool = False) -> None:
        picture = stamp(drawing, COLOURS)
        corner = round(x) + self.origin[0], round(y) + self.origin[1]
        self.image.alpha_composite(ImageOps.mirror(picture) if mirror else picture, corner)

    def add(self, other: "Cell", x: int = 0, y: int = 0) -> "Cell":
        self.image.alpha_composite(other.image, (self.origin[0] - other.origin[0] + x,
                                                 self.origin[1] - other.origin[1] + y))
        return self

    def erase(self, mask: Mask) -> "Cell":
        self.paint(mask, CLEAR)
        return self

    def drawn(self) -> Mask:
        return np.asarray(self.image.getchannel("A")) > 0

    def ink(self, colour: str = "k") -> "Cell":
        self.image = outlined(self.image, COLOURS[colour])
        return self

    def flash(self) -> "Cell":
        self.paint(self.drawn(), "w")
        return self

    def turn(self, degrees: float, about: Spot, by: Spot = (0, 0)) -> "Cell":
        """Clockwise. Do it before inking, or the outline breaks up."""
        centre = about[0] + self.origin[0], about[1] + self.origin[1]
        self.image = self.image.rotate(-degrees, Image.Resampling.NEAREST, center=centre, translate=by)
        return self

    def smear(self, centre: Point, radii: Point, start: float, end: float, thick: float, ramp: str = "Ciw") -> None:
        """The crescent that a blow leaves, thickest near its end. Angles run clockwise."""
        x, y = (self.x - centre[0]) / radii[0], (self.y - centre[1]) / radii[1]
        along = (np.degrees(np.arctan2(y, x)) - start) % 360 / (end - start)
        width = thick * np.sin(np.pi * np.minimum(along, 1) ** 1.5) / radii[0]
        depth = 1 - np.hypot(x, y)
        for colour, share in zip(ramp, (1, 0.8, 0.55)):
            self.paint((along < 1) & (depth > 0) & (depth < width * share), colour)
