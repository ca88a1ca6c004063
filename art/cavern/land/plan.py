"""A level's plan: one character a tile. README.md has the legend."""
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

import numpy as np

from levels.paint import TILE

from .pixels import Mask

MEANINGS = {"#": "solid", "%": "solid", "=": "one-way", "/": "slope-up", "\\": "slope-down", "H": "ladder",
            "^": "hazard", "~": "hazard"}
CREATURES = {"@": "hero", "g": "goblin", "s": "slime", "b": "bat", "m": "shroom", "t": "beetle", "G": "golem",
             "o": "coin", "+": "heart", "C": "checkpoint", "D": "door", "L": "lift", **dict.fromkeys("12345", "sign")}
SCENERY = ".w|*Tl"
ROCK = "#%"
GROUND = "#%/\\"
LIFT_HEIGHT = 8
HOVER = 3  # Pickups float this far above the foot of their tile.

Cell = tuple[int, int]


@dataclass(frozen=True)
class Thing:
    kind: str
    cell: Cell
    hint: int | None = None
    goal: Cell | None = None  # The other end of a lift's route.

    @property
    def feet(self) -> tuple[int, int]:
        raised = {"lift": TILE - LIFT_HEIGHT, "coin": HOVER, "heart": HOVER}.get(self.kind, 0)
        return self.cell[0] * TILE + TILE // 2, (self.cell[1] + 1) * TILE - raised


class Plan:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows = path.read_text().splitlines()
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self.size = self.width * TILE, self.height * TILE
        for number, row in enumerate(self.rows, 1):
            if len(row) != self.width:
                raise SystemExit(f"{path}:{number}: this row has {len(row)} tiles, and the first has {self.width}")
            if unknown := set(row) - {*MEANINGS, *CREATURES, *SCENERY}:
                raise SystemExit(f"{path}:{number}: {min(unknown)!r} is not in the legend")

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "#"

    def cells(self, marks: str | None = None) -> Iterator[Cell]:
        return ((x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row)
                if marks is None or mark in marks)

    def meaning(self, x: int, y: int) -> str:
        # Lava under lava is a floor, so that whoever falls in stays in sight.
        return "solid" if self.at(x, y) == self.at(x, y - 1) == "~" else MEANINGS.get(self.at(x, y), "")

    def grid(self, marks: str) -> Mask:
        return np.array([[mark in marks for mark in row] for row in self.rows])

    def reach(self, x: int, y: int, dx: int, dy: int, stops: str = GROUND) -> int:
        """How many tiles lie beyond this one before one of `stops`."""
        count = 0
        while self.at(x + dx * (count + 1), y + dy * (count + 1)) not in stops + "#":
            count += 1
        return count

    def goal_of(self, x: int, y: int) -> Cell:
        for dx, dy in ((1, 0), (-1, 0), (0, -1), (0, 1)):
            steps = self.reach(x, y, dx, dy, GROUND + "l") + 1
            if self.at(x + dx * steps, y + dy * steps) == "l":
                return x + dx * steps, y + dy * steps
        raise SystemExit(f"{self.path}:{y + 1}:{x + 1}: this lift has no clear way to an 'l' in its row or column")

    def things(self) -> list[Thing]:
        marks = ((x, y, self.at(x, y)) for x, y in sorted(self.cells("".join(CREATURES))))
        return [Thing(CREATURES[mark], (x, y), int(mark) if mark.isdigit() else None,
                      self.goal_of(x, y) if mark == "L" else None) for x, y, mark in marks]
