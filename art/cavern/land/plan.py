"""A room's plan: one character a tile. README.md has the legend."""
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

import numpy as np

from levels.paint import TILE

from .pixels import Mask

MEANINGS = {"#": "solid", "%": "solid", "=": "one_way", "/": "slope_up", "\\": "slope_down", "r": "rise_low",
            "R": "rise_high", "F": "fall_high", "f": "fall_low", "H": "ladder", "^": "hazard"}
CREATURES = {"@": "hero", "g": "goblin", "s": "slime", "b": "bat", "m": "shroom", "t": "beetle", "n": "mothling",
             "i": "icicle", "j": "jet", "o": "coin", "+": "heart", "V": "vessel", "C": "checkpoint", "L": "lift",
             "S": "spring", "v": "veil", "X": "cracked_wall", "I": "gate", "Y": "lever", "B": "bars",
             "c": "chime", "a": "amber_ledge", "z": "blue_ledge", "A": "amber_bars", "Z": "blue_bars"}
BARRIERS = "vXIBAZ"  # Each is three tiles high.
SCENERY = ".~w|*TMl"
ROCK = "#%"
GROUND = "#%/\\rRFf"
LIFT_HEIGHT = 8
PLATFORMS = "lift", "amber_ledge", "blue_ledge"  # The top of each is the top of its tile.
HOVER = 3  # Pickups float this far above the foot of their tile.
GRID = 20, 12  # Rooms are placed and sized in steps of this many tiles.

Cell = tuple[int, int]


@dataclass(frozen=True)
class Thing:
    kind: str
    cell: Cell
    fields: dict[str, str] = field(default_factory=dict)
    goal: Cell | None = None  # The other end of a lift's route.

    @property
    def feet(self) -> tuple[int, int]:
        raised = dict.fromkeys(PLATFORMS, TILE - LIFT_HEIGHT) | dict.fromkeys(("coin", "heart", "vessel"), HOVER)
        return self.cell[0] * TILE + TILE // 2, (self.cell[1] + 1) * TILE - raised.get(self.kind, 0)


class Plan:
    def __init__(self, path: Path, text: str) -> None:
        heading, *lines = text.splitlines()
        self.name, column, row = heading.split()
        self.where = f"{path}: {self.name}"
        self.corner = int(column) * GRID[0], int(row) * GRID[1]
        self.notes = {line[0]: line.split()[1:] for line in lines if " " in line}
        self.rows = [line for line in lines if " " not in line]
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self.size = self.width * TILE, self.height * TILE
        if self.width % GRID[0] or self.height % GRID[1] or any(len(line) != self.width for line in self.rows):
            raise SystemExit(f"{self.where}: a room is a rectangle, in steps of {GRID[0]} by {GRID[1]} tiles")
        if unknown := set("".join(self.rows)) - {*MEANINGS, *CREATURES, *SCENERY, *self.notes}:
            raise SystemExit(f"{self.where}: {min(unknown)!r} is not in the legend")
        for x, y in self.cells(BARRIERS):
            if self.at(x, y - 3) not in ROCK:
                raise SystemExit(f"{self.where}: the barrier on tile {x}, {y} does not reach the roof")

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "#"

    def cells(self, marks: str | None = None) -> Iterator[Cell]:
        return ((x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row)
                if marks is None or mark in marks)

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
        raise SystemExit(f"{self.where}: the lift on tile {x}, {y} has no clear way to an 'l' in its row or column")

    def thing(self, x: int, y: int) -> Thing:
        mark = self.at(x, y)
        kind, *fields = self.notes.get(mark) or [CREATURES[mark]]
        return Thing(kind, (x, y), dict(each.split("=") for each in fields),
                     self.goal_of(x, y) if mark == "L" else None)

    def things(self) -> list[Thing]:
        return [self.thing(x, y) for x, y in sorted(self.cells("".join([*CREATURES, *self.notes])))]


def read_plans(path: Path) -> list[Plan]:
    return [Plan(path, text) for text in path.read_text().split("\n\n")]


def check_openings(plans: list[Plan]) -> None:
    """Every gap in a room's edge must face a gap in another room's."""
    world = {(plan.corner[0] + x, plan.corner[1] + y): plan.at(x, y) for plan in plans for x, y in plan.cells()}
    for plan in plans:
        for x, y in plan.cells():
            for u, v in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if plan.at(x, y) not in ROCK and not (0 <= u < plan.width and 0 <= v < plan.height) and world.get(
                        (plan.corner[0] + u, plan.corner[1] + v), "#") in ROCK:
                    raise SystemExit(f"{plan.where}: the opening on tile {x}, {y} leads into rock")
