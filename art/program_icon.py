"""Writes the icon of bestiary.exe and of the web editor, which is the hydra as it faces down and to the right."""
from pathlib import Path

from PIL import Image, ImageOps

ROOT = Path(__file__).resolve().parent.parent
FRAME = 192
SIDES = (16, 32, 48, 128)


def main() -> None:
    frame = Image.open(ROOT / "games/hydra/art/hydra_idle.png").convert("RGBA").crop((0, FRAME, FRAME, 2 * FRAME))
    icon = ImageOps.pad(frame.crop(frame.getchannel("A").getbbox()), (max(SIDES), max(SIDES)), Image.Resampling.LANCZOS)
    icon.save(ROOT / "apps/bestiary/bestiary.ico", sizes=[(side, side) for side in SIDES])
    icon.resize((48, 48), Image.Resampling.LANCZOS).quantize(64).save(ROOT / "apps/editor/icon.png", optimize=True)


if __name__ == "__main__":
    main()
