"""Dust, sparks and glints, and the ways to flinch and vanish that the small creatures share."""
from typing import Callable

from pen import join

from .cell import Cell, ahead
from .clips import Clip, Frame, Sprite, once, timed


def puff(age: int, y: int = 0, size: float = 1, ramp: str = "56w") -> Cell:
    """Five ages: a ball that billows, and is then eaten away from inside."""
    c = Cell()
    spread, radius = ((0.8, 1.5), (2, 2.1), (3, 2), (4, 1.5), (4.8, 0.9))[age]
    for angle, share in ((-100, 1), (-25, 0.85), (-170, 0.9), (45, 0.7), (125, 0.8)):
        x, rise = ahead((0, y - age // 2), angle, spread * size)
        off = 0.5 if age > 2 else 0  # Small balls are rounder about a pixel's centre.
        c.solid(c.disc(x + off, rise + off, radius * share * size), ramp)
    return c


def vanish(y: int, ramp: str = "56w") -> list[Frame]:
    burst = Cell()
    burst.flat(burst.disc(0, y, 7), "w")
    return timed(55, (burst, *(puff(age, y, 1.8, ramp) for age in range(1, 5))))


def flinch(wince: Callable[[int], Cell]) -> Clip:
    """`wince` draws the creature, not yet inked, knocked back by so many pixels."""
    return once(Frame(wince(2).flash().ink(), 50), Frame(wince(2).ink(), 110), Frame(wince(1).ink(), 90))


def dust() -> Sprite:
    return {"idle": once(*timed(60, map(puff, range(5))))}


def spark() -> Sprite:
    def draw(near: float, far: float, width: float, colour: str) -> Cell:
        c = Cell()
        for angle in range(0, 360, 45):
            reach = 0.7 if angle % 90 else 1
            start, tip = ahead((0, 0), angle, near * reach), ahead((0, 0), angle, far * reach)
            c.flat(c.line((start[0] + 0.5, start[1] + 0.5, width * reach), (tip[0] + 0.5, tip[1] + 0.5, 0.3)), colour)
        return c

    stages = (draw(0, 4, 2.4, "w"), draw(0, 8, 2.2, "y").add(draw(0, 5, 1.6, "w")), draw(5, 8, 0.9, "Y"),
              draw(8, 9, 0.4, "o"))
    return {"idle": once(*timed(45, stages))}


def twinkle(c: Cell, x: int, y: int, reach: int) -> Cell:
    for length, colour in ((reach, "Y"), (reach - 1, "w")):
        if length >= 0:
            c.flat(join(c.line((x + 0.5 - length, y + 0.5, 0.4), (x + 0.5 + length, y + 0.5, 0.4)),
                        c.line((x + 0.5, y + 0.5 - length, 0.4), (x + 0.5, y + 0.5 + length, 0.4))), colour)
    if reach > 2:
        c.stamp("Y.Y ... Y.Y", x - 1, y - 1)
    return c


def glint() -> Sprite:
    return {"idle": once(*timed(60, (twinkle(Cell(), 0, 0, reach) for reach in (1, 2, 4, 2, 1, 0))))}
