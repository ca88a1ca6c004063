"""Render one clip to loose frames: blender -b -P render.py -- FOLDER KIND CLIP [DIRECTION...]"""
import sys
from importlib import import_module
from math import tau
from pathlib import Path


def main(folder: str, kind_name: str, clip_name: str, *only: str) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(__file__).resolve().parent))  # Blender does not look beside the script.
    from catalog import DIRECTIONS, KINDS, LAYERS, PORTRAITS, frame_path
    from shapes import Moment
    from stage import Stage

    kind, model = KINDS.get(kind_name, PORTRAITS), import_module(f"models.{kind_name}")
    clip = next(clip for clip in kind.clips if clip.name == clip_name)
    directions = [int(direction) for direction in only] or clip.rows
    stage = Stage(kind, model.PAINT, model.UNLIT, getattr(model, "GLOW", {}))
    for frame in range(clip.frames):
        for side_on in (True, False):
            views = [direction for direction in directions if (2 * direction % DIRECTIONS == 0) == side_on]
            if views:
                stage.show(getattr(model, clip.name)(Moment(frame, clip.frames, side_on)))
            for direction in views:
                stage.face(-tau * direction / DIRECTIONS, clip.shadow_lean)
                for layer in LAYERS:
                    stage.shoot(layer, frame_path(Path(folder), kind, clip, direction, frame, layer))


if __name__ == "__main__":
    main(*sys.argv[sys.argv.index("--") + 1:])
