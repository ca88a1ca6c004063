"""Layers as pictures, and the tileset that is cut from them."""
from dataclasses import dataclass, field
from typing import Sequence, Union

from PIL import Image

from levels.paint import TILE, blank, cut, pack

from .plan import Plan

COLUMNS = 32
Art = Union[Image.Image, Sequence[Image.Image]]  # A still, or the frames of a loop.


class Layer:
    def __init__(self, name: str, plan: Plan, frames: int = 1, marks: str = "") -> None:
        """Its tiles carry the meaning of these `marks` of the plan."""
        self.name, self.marks = name, marks
        self.frames = [blank(*plan.size) for _ in range(frames)]

    def put(self, art: Art, x: int, y: int) -> None:
        """With its top left corner on this tile."""
        pictures = [art] if isinstance(art, Image.Image) else art
        for index, frame in enumerate(self.frames):
            frame.alpha_composite(pictures[index % len(pictures)], (x * TILE, y * TILE))


@dataclass
class Tileset:
    pictures: list[Image.Image] = field(default_factory=list)
    meanings: dict[int, str] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)  # An animation's frames follow its first.
    known: dict[tuple[str, tuple[bytes, ...]], int] = field(default_factory=dict)

    def add(self, frames: Sequence[Image.Image], meaning: str) -> int | None:
        data = tuple(frame.tobytes() for frame in frames)
        if len(set(data)) == 1:
            data = data[:1]
            if not meaning and not any(data[0][3::4]):
                return None
        if (meaning, data) not in self.known:
            number = self.known[meaning, data] = len(self.pictures)
            self.pictures += frames[:len(data)]
            if meaning:
                self.meanings[number] = meaning
            if len(data) > 1:
                self.lengths[number] = len(data)
        return self.known[meaning, data]

    def cut(self, layer: Layer, plan: Plan) -> list[int | None]:
        """The tile of each cell, row by row."""
        return [self.add(frames, plan.meaning(*cell) if plan.at(*cell) in layer.marks else "")
                for cell, frames in zip(plan.cells(), zip(*map(cut, layer.frames)))]

    def sheet(self) -> Image.Image:
        return pack(self.pictures, COLUMNS)


@dataclass(frozen=True)
class Distance:
    name: str
    picture: Image.Image  # Repeats sideways.
    pace: tuple[float, float]  # The share of the camera's movement by which it scrolls.


@dataclass(frozen=True)
class Scene:
    """Everything that a map holds. Lists run from the back to the front."""
    name: str
    plan: Plan
    colour: str
    distances: list[Distance]
    tileset: Tileset
    under: dict[str, list[int | None]]
    over: dict[str, list[int | None]]
