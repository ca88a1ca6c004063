"""Write Cavern's world, with its tilesets and backgrounds, from the plans."""
from pathlib import Path

from levels.paint import pack
from sheets import save

from . import ldtk
from .dress import ANIMATED, area
from .plan import check_openings, read_plans
from .themes import THEMES

HERE = Path(__file__).resolve().parent
LEVELS = HERE.parents[2] / "games/cavern/levels"


def main() -> None:
    plans = {theme: read_plans(HERE / "plans" / f"{theme.name}.txt") for theme in THEMES}
    check_openings([plan for rooms in plans.values() for plan in rooms])
    for name, frames in ANIMATED.items():
        save(pack(frames, len(frames)), LEVELS / f"{name}.png")
    ldtk.write([area(rooms, theme) for theme, rooms in plans.items()], LEVELS / "cavern.ldtk")


if __name__ == "__main__":
    main()
