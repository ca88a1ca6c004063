"""Write Cavern's maps, tilesets and backgrounds from the plans."""
import argparse
from pathlib import Path

from . import ldtk, tiled
from .dress import scene
from .plan import Plan
from .themes import THEMES

HERE = Path(__file__).resolve().parent
LEVELS = HERE.parents[2] / "games/cavern/levels"


def main() -> None:
    themes = {theme.name: theme for theme in THEMES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help=f"any of: {', '.join(themes)} (default: all)")
    names = parser.parse_args().levels or list(themes)
    if unknown := set(names) - set(themes):
        parser.error(f"unknown level: {', '.join(sorted(unknown))}")
    for name in names:
        path = LEVELS / themes[name].file
        write = ldtk.write if path.suffix == ".ldtk" else tiled.write
        write(scene(Plan(HERE / "plans" / f"{name}.txt"), themes[name]), path)


if __name__ == "__main__":
    main()
