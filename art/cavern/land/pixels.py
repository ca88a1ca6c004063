"""Tools that work on a whole level's pixels at once."""
from dataclasses import dataclass
from random import Random
from typing import Any, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from levels.paint import TILE

Mask = NDArray[np.bool_]
Field = NDArray[Any]
Ramp = Sequence[str]
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16
PERIOD = 48, 32  # Textures repeat within a few tiles, which keeps the tileset small.


def enlarged(grid: Field) -> Field:
    return grid.repeat(TILE, 0).repeat(TILE, 1)


def repeated(pattern: Field, shape: Sequence[int]) -> Field:
    return np.tile(pattern, (shape[0] // len(pattern) + 1, shape[1] // len(pattern[0]) + 1))[:shape[0], :shape[1]]


def moved(field: Field, dx: int, dy: int) -> Field:
    """The edge is drawn out to fill the gap."""
    pad = max(abs(dx), abs(dy))
    return np.pad(field, pad, "edge")[pad - dy:pad - dy + len(field), pad - dx:pad - dx + len(field[0])]


def blurred(field: Field, radius: int) -> Field:
    steps = range(-radius, radius + 1)
    total = field.astype(np.float32)
    for dx, dy in ((1, 0), (0, 1)):
        total = np.sum([moved(total, dx * step, dy * step) for step in steps], axis=0) / len(steps)
    return total


def depth_in(mask: Mask, most: int) -> Field:
    """The distance to the nearest pixel outside. Square and diamond steps alternate, which is nearly round."""
    depth = np.zeros(mask.shape, np.int16)
    for step in range(most):
        depth += mask
        across = mask & moved(mask, 1, 0) & moved(mask, -1, 0)
        source = across if step % 2 else mask
        mask = across & moved(source, 0, 1) & moved(source, 0, -1)
    return depth


def run_in(mask: Mask, dx: int, dy: int, most: int) -> Field:
    """How far each pixel lies from where one enters the mask in this direction, from 1."""
    run = np.zeros(mask.shape, np.int16)
    for _ in range(most):
        run += mask
        mask = mask & moved(mask, dx, dy)
    return run


def painted(ramp: Ramp, level: Field, mask: Mask) -> Image.Image:
    colours = np.array([ImageColor.getcolor(colour, "RGBA") for colour in ramp], np.uint8)
    return Image.fromarray(colours[np.clip(level, 0, len(ramp) - 1).astype(int)] * mask[..., None])


def mixed(first: str, second: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second))
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


@dataclass(frozen=True)
class Stones:
    """For each pixel: the way to the middle of its stone, its distance from a joint, and its light from -2 to 1."""
    dx: Field
    dy: Field
    inset: Field
    light: Field

    def spread(self, shape: Sequence[int]) -> "Stones":
        return Stones(*(repeated(part, shape) for part in (self.dx, self.dy, self.inset, self.light)))

    def sample(self, field: Field) -> Field:
        """Gives each stone one value, so that shading follows the joints."""
        y, x = np.indices(field.shape)
        result: Field = field[np.clip(y + self.dy, 0, len(field) - 1), np.clip(x + self.dx, 0, len(field[0]) - 1)]
        return result


def bevelled(joint: Mask) -> Field:
    def beside(dx: int, dy: int) -> Mask:
        return np.roll(joint, (dy, dx), (0, 1))
    return np.select([joint, beside(0, 1), beside(0, -1) | beside(-1, 0), beside(1, 0)], [-2, 1, -1, 1], 0)


def cobbles(seed: int, columns: int, rows: int, slant: float = 0, period: tuple[int, int] = PERIOD) -> Stones:
    chance, (width, height) = Random(seed), period
    seeds = [((column + row % 2 / 2 + chance.random() * 0.7) * width / columns,
              (row + chance.random() * 0.8) * height / rows) for row in range(rows) for column in range(columns)]
    y, x = np.indices((height, width))
    dx = np.array([(round(sx) - x + width // 2) % width - width // 2 for sx, _ in seeds])
    dy = np.array([(round(sy) - y + height // 2) % height - height // 2 for _, sy in seeds])
    far = (np.abs(dx) ** 2.6 + np.abs((dy + dx * slant) * 1.25) ** 2.6) ** (1 / 2.6)
    nearest, ranked = far.argmin(0), np.sort(far, 0)
    joint = (nearest != np.roll(nearest, -1, 0)) | (nearest != np.roll(nearest, -1, 1)) | (ranked[2] - ranked[0] < 1.6)
    dx, dy = (np.take_along_axis(part, nearest[None], 0)[0] for part in (dx, dy))
    light = bevelled(joint)
    light[(light == 0) & (dy * 2 + dx < -4)] = -1  # The facet that is turned from the light.
    light[(light == 1) & (dy * 2 + dx < 1)] = 0
    return Stones(dx, dy, ranked[1] - ranked[0], light)


def bricks() -> Stones:
    y, x = np.indices(PERIOD[::-1])
    u, v = (x + y // 8 % 2 * 8) % 16, y % 8
    light = bevelled((u == 15) | (v == 7))
    light[(light == 0) & (np.random.RandomState(4).rand(PERIOD[1], PERIOD[0] // 2).repeat(2, 1) < 0.09)] = -1
    return Stones(7 - u, 3 - v, np.full(x.shape, 2), light)
