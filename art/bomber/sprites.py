"""Write Bomber's pictures to games/bomber/art."""
import argparse
from functools import partial
from pathlib import Path
from typing import Callable

from PIL import Image

from . import fire, ghosts, items, lamplighters, themes, title

ART = Path(__file__).resolve().parents[2] / "games/bomber/art"
PICTURES: dict[str, Callable[[], Image.Image]] = {
    **{f"{kind}_{clip.__name__}": partial(clip, kind) for kind in ("hero", "rival") for clip in (
        lamplighters.walk, lamplighters.attack, lamplighters.hurt, lamplighters.die, lamplighters.win)},
    **{f"{kind}_{clip.__name__}": partial(clip, kind) for kind in ghosts.RAMPS for clip in (
        ghosts.idle, ghosts.walk, ghosts.attack, ghosts.hurt, ghosts.die)},
    "stalker_flee": partial(ghosts.flee, "stalker"),
    **{f"{theme}_{part.__name__}": partial(part, theme) for theme in themes.THEMES for part in (
        themes.floor, themes.wall, themes.pillar, themes.crate)},
    **{f"up_{name}": partial(items.upgrade, name) for name in items.UPGRADES},
    **{f"hud_{name}": partial(items.icon, drawing) for name, drawing in items.ICONS.items()},
    "bomb": fire.bomb, "blast": fire.blast, "spark": fire.spark, "puff": fire.puff, "coin": items.coin,
    "exit": items.trapdoor, "logo": title.logo, "title": title.title,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"any of: {', '.join(PICTURES)} (default: everything)")
    targets = parser.parse_args().targets or list(PICTURES)
    if unknown := set(targets) - set(PICTURES):
        parser.error(f"unknown target: {', '.join(sorted(unknown))}")
    ART.mkdir(parents=True, exist_ok=True)
    for name in targets:
        PICTURES[name]().save(ART / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
