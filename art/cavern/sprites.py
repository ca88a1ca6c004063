"""Write Cavern's creatures, objects and title to games/cavern/art."""
import argparse
from functools import partial
from pathlib import Path
from typing import Callable

from PIL import Image

from . import critters, devices, folk, goblin, golem, hero, moth, particles, props, title, vermin
from .clips import Sprite, document

ART = Path(__file__).resolve().parents[2] / "games/cavern/art"
SPRITES: dict[str, Callable[[], Sprite]] = {draw.__name__: draw for draw in (
    hero.hero, goblin.goblin, critters.slime, critters.shroom, critters.spore, vermin.bat, vermin.beetle,
    golem.golem, golem.shockwave, golem.rock, props.coin, props.heart, props.checkpoint, props.door, props.lift,
    props.sign, particles.dust, particles.spark, particles.glint, moth.moth, moth.mothling, moth.flake,
    folk.burrow, folk.tuft, folk.mabel, folk.grub, devices.veil, devices.cracked_wall, devices.gate, devices.bars,
    devices.lever, devices.spring, devices.jet, devices.icicle, devices.relic, devices.vessel, devices.great_lamp,
    devices.shop_door, devices.way_out, devices.chips, devices.chime)}
# In a dark cave an outline under the feet looks like a gap, so these have theirs in the ground's top row.
STANDING = {"hero", "goblin", "slime", "shroom", "beetle", "golem", "shockwave", "checkpoint", "sign", "burrow", "tuft",
            "mabel", "grub", "lever", "spring", "jet", "relic", "great_lamp", "shop_door", "way_out"}
STILLS: dict[str, Callable[[], Image.Image]] = {
    "hud_heart": partial(props.icon, props.HEART), "hud_heart_empty": partial(props.icon, props.EMPTY_HEART),
    "hud_coin": partial(props.icon, props.COIN[0]), "logo": title.logo, "title": title.title,
    **{f"icons/{name}": partial(props.icon, drawing) for name, drawing in devices.ICONS.items()},
    **{f"portraits/{name}": partial(folk.portrait, *sitter) for name, sitter in folk.PORTRAITS.items()}}


def main() -> None:
    known = [*SPRITES, *STILLS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"any of: {', '.join(known)} (default: everything)")
    targets = parser.parse_args().targets or known
    if unknown := set(targets) - set(known):
        parser.error(f"unknown target: {', '.join(sorted(unknown))}")
    for name in targets:
        (ART / name).parent.mkdir(parents=True, exist_ok=True)
        if name in SPRITES:
            (ART / f"{name}.aseprite").write_bytes(document(SPRITES[name](), sunk=int(name in STANDING)))
        else:
            STILLS[name]().save(ART / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
