"""Layers as pictures, and the tileset that is cut from them."""
from dataclasses import dataclass, field

from PIL import Image

from levels.paint import TILE, blank, cut, pack

from .plan import Cell, Plan
from .themes import Theme

COLUMNS = 32


class Layer:
    def __init__(self, plan: Plan) -> None:
        self.image = blank(*plan.size)

    def put(self, art: Image.Image, x: int, y: int) -> None:
        """With its top left corner on this tile, which may lie outside the room."""
        self.image.alpha_composite(art, (max(x, 0) * TILE, max(y, 0) * TILE), (max(-x, 0) * TILE, max(-y, 0) * TILE))


@dataclass
class Tileset:
    pictures: list[Image.Image] = field(default_factory=list)
    known: dict[bytes, int] = field(default_factory=dict)

    def add(self, picture: Image.Image) -> int | None:
        data = picture.tobytes()
        if not any(data[3::4]):
            return None
        if data not in self.known:
            self.known[data] = len(self.pictures)
            self.pictures.append(picture)
        return self.known[data]

    def cut(self, layer: Layer) -> list[int | None]:
        """The tile of each cell, row by row."""
        return [self.add(picture) for picture in cut(layer.image)]

    def sheet(self) -> Image.Image:
        return pack(self.pictures, COLUMNS)


@dataclass(frozen=True)
class Room:
    plan: Plan
    terrain: dict[Cell, str]  # Names that game.toml's legend or the engine knows.
    lights: dict[Cell, str]  # Names of the legend's lights.
    layers: dict[str, list[int | None]]  # From the back to the front.


@dataclass(frozen=True)
class Area:
    theme: Theme
    distances: dict[str, Image.Image]
    tileset: Tileset
    rooms: list[Room]
