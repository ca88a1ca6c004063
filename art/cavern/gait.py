"""The legs of the hero and the goblin."""
from .cell import Cell, Spot

Feet = tuple[Spot, Spot]  # Near and far: where each is along the ground, and how high above it.

STAND: Feet = ((-3, 0), (1, 0))
WIDE: Feet = ((-5, 0), (3, 0))
RISE: Feet = ((-3, 0), (2, 3))
DROP: Feet = ((-4, 2), (2, 1))
# One foot lands, bears the weight, pushes off, trails and swings through. The other is half a round behind.
STRIDE = ((3, 0), (0, 0), (-3, 0), (-6, 2), (-6, 3), (-3, 2), (1, 2), (4, 2))
RUN: tuple[Feet, ...] = tuple((STRIDE[step], STRIDE[(step + 4) % 8]) for step in range(8))
BOB = (0, 1, 0, -1) * 2


def leg(c: Cell, hip: Spot, foot: Spot, colour: str, shoe: str) -> None:
    x, y = foot[0], -3 - foot[1]
    bend = 1 if foot[1] and x > hip[0] - 3 else 0
    c.stroke([hip, ((hip[0] + x) / 2 + bend, (hip[1] + y) / 2 - bend), (x, y - 1)], colour, 2)
    c.stamp(shoe, x, y)
