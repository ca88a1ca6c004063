"""Rebuild the art of the sample games and the examples."""
import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Callable

from PIL import Image

import effects
import floors
import ground
import icons
import knight
import logo
import sheets
from catalog import KINDS, PORTRAITS, Clip, Kind
from horde.pictures import PICTURES as HORDE_PICTURES
from levels.pictures import PICTURES as LEVEL_PICTURES

HERE = Path(__file__).resolve().parent
GAME = HERE.parent / "games/hydra/art"
HORDE = HERE.parent / "games/horde/art"
# Pictures that need no Blender: how to draw one, where it goes, and its most colours.
DRAWN: dict[str, tuple[Callable[[], Image.Image], Path, int]] = {
    "grass": (ground.grass, GAME, 32),
    "marsh": (floors.marsh, GAME, 48),
    "wood": (floors.wood, GAME, 48),
    "nest": (floors.nest, GAME, 32),
    "marker": (ground.marker, GAME, 64),
    "knight": (knight.sheet, HERE.parent / "examples/art", 16),
    **{name: (draw, GAME, 128) for name, draw in (effects.PICTURES | icons.PICTURES).items()},
    **{name: (draw, HERE.parent / "examples", 256) for name, draw in LEVEL_PICTURES.items()},
}


def render(kind: Kind, clip: Clip, threads: int) -> tuple[Image.Image, Image.Image]:
    """The body sheet and the shadow sheet of a clip."""
    with TemporaryDirectory() as folder:
        command = ["blender", "-b", "-t", str(threads), "--python-exit-code", "1", "-P", str(HERE / "render.py"),
                   "--", folder, kind.name, clip.name]
        try:
            result = subprocess.run(command, capture_output=True, text=True)
        except FileNotFoundError:
            sys.exit("blender is not on the PATH")
        if result.returncode:
            sys.exit(f"Blender failed on {kind.name}_{clip.name}:\n{result.stdout[-2000:]}{result.stderr}")
        return sheets.pack(Path(folder), kind, clip, "body"), sheets.pack(Path(folder), kind, clip, "shadow")


def build_clip(kind: Kind, clip: Clip, threads: int) -> None:
    body, shadow = render(kind, clip, threads)
    if kind.still:
        sheets.save(Image.alpha_composite(shadow, body), GAME / f"{clip.name}.png")
    else:
        sheets.save(body, GAME / f"{kind.name}_{clip.name}.png")
        sheets.save(shadow, GAME / f"{kind.name}_{clip.name}_shadow.png", 16)


def main() -> None:
    clips = {f"{kind.name}_{clip.name}": (kind, clip) for kind in KINDS.values() for clip in kind.clips}
    horde = {name: {"horde", f"horde/{name.split('_')[0]}", f"horde/{name}"} for name in HORDE_PICTURES}
    known = [*DRAWN, "logo", *KINDS, *clips, *sorted(set().union(*horde.values()))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"any of: {', '.join(known)} (default: everything)")
    parser.add_argument("--threads", type=int, default=0, help="Blender's threads (default: one a core)")
    options = parser.parse_args()
    targets = set(options.targets or known)
    if unknown := targets - set(known):
        parser.error(f"unknown target: {', '.join(sorted(unknown))}")
    for name, (draw, folder, colours) in DRAWN.items():
        if name in targets:
            sheets.save(draw(), folder / f"{name}.png", colours)
    for name, draw in HORDE_PICTURES.items():
        if targets & horde[name]:
            sheets.save(draw(), HORDE / f"{name}.png")
    if "logo" in targets:
        portraits = [render(PORTRAITS, clip, options.threads)[0] for clip in PORTRAITS.clips]
        sheets.save(logo.compose(*portraits), GAME / "logo.png")
    for name, (kind, clip) in clips.items():
        if targets & {name, kind.name}:
            build_clip(kind, clip, options.threads)


if __name__ == "__main__":
    main()
