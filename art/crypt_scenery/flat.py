"""Painting in whole pixels: colour ramps, seamless noise, relief and fire."""
from typing import Sequence

import numpy as np
from PIL import Image, ImageColor

from cavern.land.pixels import Field, Mask, Ramp, mixed, moved, painted
from pen import Canvas, Point

INK = "#120c18"


def ramp(stops: str, bands: int = 12) -> Ramp:
    """Even steps through colours, from dark to light."""
    colours = ["#" + stop for stop in stops.split()]
    places = np.linspace(0, len(colours) - 1.001, bands)
    return [mixed(colours[int(at)], colours[int(at) + 1], at % 1) for at in places]


STONE = ramp("181a2a 363e56 5a6880 8996a6 c6ccc8", 14)
BRICK = ramp("160c16 3a1820 6c2a2a 9c4a38 d08c64", 14)
MOSS = ramp("101e1c 22422a 426e32 7a9e44 c0d070", 9)
BONE = ramp("241618 5e4636 a08a62 d8c89c fff8e0")
OAK = ramp("1a0e10 422418 704424 a06c38 d8a868")
IRON = ramp("0e0e18 262a3a 485064 7c88a0 d4e0f0")
SILVER = ramp("1c2238 4c5c80 94a8c8 d4e4f4 ffffff")
GOLD = ramp("3a1810 8a4a14 d49420 fcd850 fffcd8")
BLOOD = ramp("200410 5c0a1c a4141e e83c30 ffb498")
PURPLE = ramp("140a24 32165a 582890 8850c0 c8a0f0")
ICE = ramp("14285c 2060c0 40b0f8 a8ecff ffffff", 8)
FIRE = ramp("701418 c83414 f87818 ffc038 fff090 ffffff", 8)
SMOKE = ramp("24222e 55535f 908e98 d4d0cc", 6)


def noise(seed: int, across: float, down: float = 0, size: tuple[int, int] = (64, 64)) -> Field:
    """Smooth and seamless, with a deviation of 1. Blobs are about `across` by `down` pixels."""
    white = np.random.RandomState(seed).randn(size[1], size[0])
    u, v = np.meshgrid(np.fft.fftfreq(size[0], 1) * across, np.fft.fftfreq(size[1], 1) * (down or across))
    field: Field = np.fft.ifft2(np.fft.fft2(white) * np.exp(-5 * (u * u + v * v))).real
    return np.asarray((field - field.mean()) / field.std())


def rolled(field: Field, dx: int, dy: int) -> Field:
    return np.roll(field, (dy, dx), (0, 1))


def slope(height: Field) -> Field:
    """How far a height field faces the upper left. It wraps, as textures do."""
    rise = 0.4 * (rolled(height, -1, 0) - rolled(height, 1, 0)) + 0.6 * (rolled(height, 0, -1) - rolled(height, 0, 1))
    return np.asarray(np.tanh(rise / 2))


def rgb(colour: str) -> Field:
    return np.array(ImageColor.getrgb(colour), float)


class Flat(Canvas):
    """The pen's shapes, one sample a pixel. A level runs from 0 to 1 along a ramp."""

    def __init__(self, size: tuple[int, int] = (64, 64), origin: Point = (0, 0)) -> None:
        self.image = Image.new("RGBA", size)
        self.x, self.y = np.meshgrid(*[np.arange(side) + 0.5 - at for side, at in zip(size, origin)])
        self.all = np.ones(self.x.shape, bool)

    def box(self, left: float, top: float, right: float, bottom: float) -> Field:
        return np.asarray(np.maximum(np.maximum(left - self.x, self.x - right),
                                     np.maximum(top - self.y, self.y - bottom)))

    def paint(self, mask: Mask, colours: Ramp, level: Field | float = 0, opacity: Field | float = 1) -> None:
        layer = painted(colours, self.all * level * len(colours), mask)
        layer.putalpha(Image.fromarray((mask * np.clip(opacity, 0, 1) * 255).astype(np.uint8)))
        self.image.alpha_composite(layer)

    def tint(self, gain: Field, colour: str = "#ffffff") -> None:
        """Lights what is already there, or darkens it where the gain is negative."""
        pixels = np.array(self.image, float)
        pixels[..., :3] *= 1 + gain[..., None] * rgb(colour) / 255
        self.image = Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))

    def shadow(self, mask: Mask, reach: int = 2) -> None:
        self.tint(-0.5 * (rolled(mask, 1, 1) | rolled(mask, reach // 2, reach)))

    def emboss(self, shape: Field, colours: Ramp, level: Field | float = 0.5, bevel: float = 1.5) -> None:
        """A raised plate, with its shadow."""
        self.shadow(shape < 0)
        self.paint(shape < 0, colours, level + 0.55 * slope(np.clip(-shape, -0.5, bevel)))

    def mount(self, thing: Image.Image) -> None:
        self.shadow(np.array(thing)[..., 3] > 0, 3)
        self.image.alpha_composite(thing)

    def halo(self, x: float, y: float, radius: float, colour: str, strength: float) -> None:
        near = np.clip(-self.disc(x, y, radius) / radius, 0, 1)
        self.paint(self.all, [colour], 0, np.floor(near ** 1.5 * 10) / 10 * strength)

    def flame(self, x: float, y: float, wide: float, tall: float, phase: float) -> None:
        """Stands on (x, y), and loops as `phase` goes from 0 to 1."""
        heat = np.full(self.x.shape, -1.0)
        for index, (side, size) in enumerate(((0, 1), (-0.55, 0.66), (0.55, 0.74), (-0.2, 0.8))):
            turn = 2 * np.pi * (phase + index * 0.37)
            up = (y - self.y) / (tall * size * (0.9 + 0.1 * np.sin(turn)))
            middle = x + wide * (side * np.clip(0.6 + up, 0, 1.1) + 0.3 * up * np.sin(up * 7 - turn))
            girth = np.where(up < 0.2, 1 - ((0.2 - up) / 0.32) ** 2, (1 - up) / 0.8)
            heat = np.maximum(heat, girth * size * 0.8 - np.abs(self.x - middle) / wide)
        self.paint(heat > 0, FIRE, 0.16 + heat * 1.15)
        for index in range(3):
            age = (phase + index / 3) % 1
            at = x + wide * 0.8 * np.sin(index * 2.4 + age * 3), y - tall * (0.6 + 0.42 * age)
            self.paint(self.disc(*at, 0.75) < 0, FIRE, 0.8 - age * 0.5)

    def glint(self, x: float, y: float, size: float) -> None:
        dx, dy = np.abs(self.x - x - 0.5), np.abs(self.y - y - 0.5)
        self.paint(np.sqrt(dx) + np.sqrt(dy) < np.sqrt(size), ["#ffffff", "#fff0b0"], (dx + dy) / (size + 1))

    def ink(self, colour: str = INK) -> "Flat":
        solid = np.array(self.image)[..., 3] > 0
        near = moved(solid, 1, 0) | moved(solid, -1, 0) | moved(solid, 0, 1) | moved(solid, 0, -1)
        self.paint(near & ~solid, [colour])
        return self


def row(frames: Sequence[Flat]) -> Image.Image:
    return Image.fromarray(np.hstack([np.array(frame.image) for frame in frames]))
