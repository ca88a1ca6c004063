"""Those who talk. Each head is drawn at two sizes: on its figure, and large in its portrait."""
from typing import Callable

from PIL import Image

from .cell import Cell, Spot
from .clips import Sprite, loop, timed

Head = Callable[[Cell, Spot, float], None]  # Takes the middle of the face, and the scale.


class Face:
    """Shapes in a head's own units."""

    def __init__(self, c: Cell, at: Spot, scale: float) -> None:
        self.c, self.at, self.scale = c, at, scale

    def ball(self, x: float, y: float, radius: float, ramp: str, tall: float = 1) -> None:
        self.limb(ramp, (x, y, radius), tall=tall)

    def limb(self, ramp: str, *knots: tuple[float, float, float], tall: float = 1) -> None:
        s = self.scale
        placed = [(self.at[0] + x * s, self.at[1] + y * s, radius * s) for x, y, radius in knots]
        shape = self.c.line(*placed) if len(placed) > 1 else self.c.disc(*placed[0], tall)
        if len(ramp) == 1:
            self.c.flat(shape, ramp)
        else:
            self.c.solid(shape, ramp, round(s))

    def eye(self, x: float, y: float) -> None:
        drawing = "k k" if self.scale < 2 else ".kk. kwkk kkkk kkkk .kk."
        self.c.stamp(drawing, self.at[0] + x * self.scale - (self.scale >= 2), self.at[1] + y * self.scale - 1)


def burrow_head(c: Cell, at: Spot, scale: float) -> None:
    f = Face(c, at, scale)
    f.ball(0, 0, 5.2, "345")
    f.limb("56w", (1.5, 3, 3), (1.5, 6.5, 1.2))
    f.limb("sSS", (2, 1.2, 1.9), (5.5, 1, 1.1))
    f.ball(6.3, 0.6, 1.4, "pPq")
    for x in (-1.8, 2.6):
        f.ball(x, -1.6, 2.2, "y")
        f.ball(x, -1.6, 1.5, "i")
        f.limb("k", (x - 0.5, -1.4, 0.45), (x + 0.6, -1.4, 0.45))
        f.limb("w", (x - 1.6, -4, 0.5), (x + 1, -4.5, 0.7))


def tuft_head(c: Cell, at: Spot, scale: float) -> None:
    f = Face(c, at, scale)
    for x in (-2.5, 0, 2.2):
        f.limb("roy", (x / 3, -3.5, 1.1), (x, -6.5, 0.6))
    f.ball(0, 0, 4.6, "ntT")
    f.limb("sSS", (1.5, 1.8, 1.7), (4.5, 1.4, 1))
    f.ball(5.2, 1, 1.2, "pPq")
    f.ball(-2.2, 1.6, 0.9, "q")
    f.eye(-1, -1)
    f.eye(2, -1)


def mabel_head(c: Cell, at: Spot, scale: float) -> None:
    f = Face(c, at, scale)
    f.limb("oyY", (0, 2, 3.8), (-1, 7, 3.2))
    for x in (-2.5, 2.5):
        f.limb("oyY", (x / 2, 0, 0.9), (x, -4, 0.8))
        f.ball(x, -4.2, 2, "6ww")
        f.eye(x - 0.2, -4.4)
    f.limb("m", (-0.5, 2.4, 0.4), (1, 3.3, 0.45), (2.6, 2.4, 0.4))
    f.ball(-2.2, 2, 0.9, "P")


def grub_head(c: Cell, at: Spot, scale: float) -> None:
    f = Face(c, at, scale)
    for side in (-1, 1):
        f.limb("gGL", (side * 3.5, 0.5, 1.7), (side * 7.5, -1, 0.5))
    f.ball(0, 0.8, 4.5, "gGL")
    f.ball(0, -3.6, 4.2, "bBA", 0.55)
    f.limb("b", (-4.5, -2, 0.6), (5.5, -2, 0.6))
    f.limb("k", (-1.5, 3.2, 0.4), (0.5, 3.9, 0.45), (2.5, 3.4, 0.4))
    f.eye(-1.5, 0)
    f.eye(2, 0)
    f.limb("gLL", (1.5, 1.8, 0.9), (5, 2, 0.7))


def pip_head(c: Cell, at: Spot, scale: float) -> None:
    f = Face(c, at, scale)
    f.ball(-1, 0.5, 4.6, "dnt")
    f.ball(0.6, 1.2, 4.2, "sSS")
    f.limb("prP", (-3.5, 5.8, 1.3), (3.5, 6, 1.3))
    f.ball(0, -3.4, 5, "oyY", 0.62)
    f.limb("o", (-5.2, -1.4, 0.6), (5.6, -1.4, 0.6))
    f.ball(3.4, -3.8, 1.8, "445")
    f.ball(3.6, -3.8, 1.1, "Yww")
    f.eye(-0.6, 0.7)
    f.eye(2.6, 0.7)
    f.limb("n", (0.6, 3.6, 0.3), (2, 3.6, 0.3))


def breathing(draw: Callable[[int], Cell], ms: int = 260) -> Sprite:
    return {"idle": loop(*timed(ms, (draw(sink).ink() for sink in (0, 0, 1, 1))))}


def burrow() -> Sprite:
    def draw(sink: int) -> Cell:
        c = Cell()
        c.solid(c.line((0, -10 + sink, 4), (-1, -4, 6.5)), "vVU", 2)
        c.erase(c.y > -1)
        c.stroke([(9, -20), (9, -2)], "t")
        c.stamp(".y. yYy yYy .o.", 8, -23)
        burrow_head(c, (0, -15 + sink), 1)
        c.stamp("qq Pq", 7, -9)
        return c
    return breathing(draw, 340)


def tuft() -> Sprite:
    def draw(sink: int) -> Cell:
        c = Cell()
        c.solid(c.disc(0, -5, 3.6), "bBA")
        c.stamp("qq..qq", -3, -2)
        tuft_head(c, (0, -11 + sink), 1)
        return c
    return breathing(draw, 150)


def mabel() -> Sprite:
    def draw(sink: int) -> Cell:
        c = Cell()
        c.solid(c.line((-19, -2.5, 1.2), (6, -4, 3)), "oyY")
        for x, y, radius in ((-7, -13, 10), (-6, -12, 6.5), (-7, -11.5, 3.2)):
            c.solid(c.disc(x, y, radius), "pPq", 2, "m")
        c.stamp("..t.. .CiC. CiCCc CCCcc .ccc.", -10, -28)
        mabel_head(c, (7, -14 + sink), 1.2)
        return c.erase(c.y > -1)
    return breathing(draw, 400)


def grub() -> Sprite:
    def draw(sink: int) -> Cell:
        c = Cell()
        c.solid(c.disc(-5, -8, 4, 1.3), "ntT")
        c.stamp(".bBBb. bBAABb GBBBBG GnyynG .bbbb. .G..G. GG..GG", -3, -8)
        grub_head(c, (0, -13 + sink), 1)
        return c
    return breathing(draw)


def portrait(head: Head, clothes: str) -> Image.Image:
    figure = Cell((40, 40), (20, 20))
    if clothes:
        figure.solid(figure.disc(-1, 22, 13), clothes, 2)
    head(figure, (-1, 0), 2.3)
    c = Cell((40, 40), (20, 20))
    c.paint(c.x < 99, "1")
    c.flat(c.disc(0, 0, 17), "2")
    c.add(figure.ink()).paint((abs(c.x) > 19) | (abs(c.y) > 19), "T")
    return c.image


PORTRAITS: dict[str, tuple[Head, str]] = {
    "pip": (pip_head, "bBA"), "burrow": (burrow_head, "vVU"), "tuft": (tuft_head, "bBA"),
    "mabel": (mabel_head, "pPq"), "grub": (grub_head, "bBA")}
