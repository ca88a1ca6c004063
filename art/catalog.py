"""What Blender renders and how the sheets are laid out. Imported both inside and outside Blender."""
from dataclasses import dataclass
from pathlib import Path

PIXELS_PER_UNIT = 192 / 8.4  # One scale for every model, so that their sizes compare.
CAMERA_PITCH = 35  # Degrees below the horizon.
LAYERS = ("body", "shadow")


@dataclass(frozen=True)
class Clip:
    name: str  # Also the name of the model's pose function.
    frames: int
    fade: tuple[float, ...] = ()  # Opacity of the last frames.

    def opacity(self, frame: int) -> float:
        index = frame - (self.frames - len(self.fade))
        return self.fade[index] if index >= 0 else 1


@dataclass(frozen=True)
class Kind:
    name: str  # Also the name of its module in models/.
    size: int  # Side of a frame, in pixels.
    pivot: tuple[int, int]  # Where the model's origin lands in a frame.
    clips: tuple[Clip, ...]
    directions: int = 8  # Clockwise on screen, from facing right.
    outline: float = 0.06  # Width, in model units.
    still: bool = False  # Each clip is one picture, with its shadow drawn in.


KINDS = {kind.name: kind for kind in (
    Kind("hydra", 192, (96, 128), (Clip("idle", 12), Clip("walk", 12), Clip("attack", 16))),
    Kind("spider", 128, (64, 85), (Clip("rise", 12), Clip("idle", 8), Clip("die", 12, fade=(0.7, 0.35, 0))),
         outline=0.045),
    Kind("decor", 64, (32, 38), tuple(Clip(name, 1) for name in ("flowers", "tuft", "stones", "mushrooms", "clover")),
         directions=1, outline=0.03, still=True),
)}


def frame_path(folder: Path, kind: Kind, clip: Clip, direction: int, frame: int, layer: str) -> Path:
    return folder / f"{kind.name}_{clip.name}_{direction}_{frame:02}_{layer}.png"
