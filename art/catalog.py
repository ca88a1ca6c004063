"""What Blender renders and how the sheets are laid out. Imported both inside and outside Blender."""
from dataclasses import dataclass
from pathlib import Path

PIXELS_PER_UNIT = 192 / 8.4  # One scale for every model, so that their sizes compare.
CAMERA_PITCH = 35  # Degrees below the horizon.
LAYERS = ("body", "shadow")
SHADOW_LEAN = 0.12  # How far right a shadow falls for each unit of height.

DIRECTIONS = 8  # Numbered clockwise on screen, from facing right. The tuples below are the rows of a sheet.
EIGHT = tuple(range(DIRECTIONS))
FIVE = (0, 1, 2, 6, 7)  # The engine mirrors the other three.
ONE, DOWN_RIGHT, DOWN = (0,), (1,), (2,)


@dataclass(frozen=True)
class Clip:
    name: str  # Also the name of the model's pose function.
    frames: int
    rows: tuple[int, ...] = EIGHT
    fade: tuple[float, ...] = ()  # Opacity of the last frames.

    @property
    def shadow_lean(self) -> float:
        """A shadow that may be mirrored falls straight down."""
        return SHADOW_LEAN if self.rows in (EIGHT, ONE) else 0

    def opacity(self, frame: int) -> float:
        index = frame - (self.frames - len(self.fade))
        return self.fade[index] if index >= 0 else 1


@dataclass(frozen=True)
class Kind:
    name: str  # Also the name of its module in models/.
    size: int  # Side of a frame, in pixels.
    pivot: tuple[int, int]  # Where the model's origin lands in a frame.
    clips: tuple[Clip, ...]
    outline: float = 0.06  # Width, in model units.
    still: bool = False  # Each clip is one file, named after it, with its shadow drawn in.


def stills(*names: str) -> tuple[Clip, ...]:
    return tuple(Clip(name, 1, ONE) for name in names)


def mirrored(**frames: int) -> tuple[Clip, ...]:
    return tuple(Clip(name, count, FIVE) for name, count in frames.items())


KINDS = {kind.name: kind for kind in (
    Kind("hydra", 192, (96, 128), (Clip("idle", 12), Clip("walk", 12), Clip("attack", 16),
                                   *mirrored(hurt=3, breathe=7), Clip("die", 10, DOWN_RIGHT))),
    Kind("spider", 128, (64, 85), (Clip("rise", 12), Clip("idle", 8), Clip("die", 12, fade=(0.7, 0.35, 0)),
                                   *mirrored(walk=6, attack=7, hurt=2)), outline=0.045),
    Kind("hunter", 160, (80, 104), (*mirrored(idle=4, walk=6, attack=7, hurt=2), Clip("rise", 8, DOWN),
                                    Clip("die", 10, DOWN_RIGHT, fade=(0.65, 0.3))), outline=0.045),
    Kind("spitter", 160, (80, 104), (*mirrored(idle=4, walk=6, attack=7, hurt=2), Clip("rise", 8, DOWN),
                                     Clip("die", 10, DOWN_RIGHT, fade=(0.65, 0.3))), outline=0.045),
    Kind("queen", 320, (160, 208), (*mirrored(idle=3, walk=4, attack=5, spit=3, hurt=1), Clip("roar", 5, DOWN),
                                    Clip("die", 8, DOWN_RIGHT)), outline=0.07),
    Kind("egg", 128, (64, 85), (Clip("idle", 8, ONE), Clip("hurt", 3, ONE), Clip("die", 8, ONE, fade=(0.65, 0.3))),
         outline=0.045),
    Kind("pickups", 64, (32, 50), (Clip("berry", 8, ONE),), outline=0.045, still=True),
    Kind("decor", 64, (32, 38), stills("flowers", "tuft", "stones", "mushrooms", "clover"), outline=0.03, still=True),
    Kind("marsh_decor", 64, (32, 38), stills("reeds", "puddle", "lilies"), outline=0.03, still=True),
    Kind("wood_decor", 64, (32, 38), stills("leaves", "web", "toadstools", "fern"), outline=0.03, still=True),
    Kind("nest_decor", 64, (32, 38), stills("bones", "fungi", "crystals"), outline=0.03, still=True),
)}
PORTRAITS = Kind("portraits", 256, (128, 240), stills("front", "side"), outline=0.15)  # Parts of the logo.


def frame_path(folder: Path, kind: Kind, clip: Clip, direction: int, frame: int, layer: str) -> Path:
    return folder / f"{kind.name}_{clip.name}_{direction}_{frame:02}_{layer}.png"
