"""Pack rendered frames into sheets, and save pictures as small palette PNGs."""
from pathlib import Path

from PIL import Image, ImageFilter

from catalog import Clip, Kind, frame_path

SHADE = (16, 52, 52)
SHADOW_ALPHA = 85
SHADOW_LEVELS = 10
FAINT = 16  # Body alpha under this is dropped, so that frames trim tightly.


def read_body(path: Path, opacity: float) -> Image.Image:
    body = Image.open(path).convert("RGBA")
    body.putalpha(body.getchannel("A").point(lambda alpha: round(alpha * opacity) if alpha * opacity >= FAINT else 0))
    return body


def read_shadow(path: Path, opacity: float) -> Image.Image:
    cover = Image.open(path).getchannel("A").filter(ImageFilter.GaussianBlur(0.8))
    shadow = Image.new("RGBA", cover.size, SHADE)
    step = SHADOW_ALPHA / SHADOW_LEVELS
    shadow.putalpha(cover.point(lambda alpha: round(int(alpha / 255 * opacity * SHADOW_LEVELS + 0.2) * step)))
    return shadow


def pack(folder: Path, kind: Kind, clip: Clip, layer: str) -> Image.Image:
    """One column a frame, one row a direction."""
    read = read_body if layer == "body" else read_shadow
    sheet = Image.new("RGBA", (kind.size * clip.frames, kind.size * len(clip.rows)))
    for row, direction in enumerate(clip.rows):
        for column in range(clip.frames):
            path = frame_path(folder, kind, clip, direction, column, layer)
            cell = read(path, clip.opacity(column))
            drawn = cell.getchannel("A").getbbox()
            if drawn and (min(drawn) == 0 or max(drawn) == kind.size):
                print(f"warning: {path.stem} touches the edge of its frame")
            sheet.paste(cell, (column * kind.size, row * kind.size))
    return sheet


def save(image: Image.Image, path: Path, colours: int = 256) -> None:
    """Save without dithering. Clear pixels stay fully clear."""
    image = image.convert("RGBA")
    image.paste((0, 0, 0, 0), mask=image.getchannel("A").point(lambda alpha: 255 * (alpha == 0)))
    indexed = image.quantize(colours, Image.Quantize.LIBIMAGEQUANT, dither=Image.Dither.NONE)
    path.parent.mkdir(parents=True, exist_ok=True)
    indexed.save(path, optimize=True)
    print(f"{path.name}: {image.width}x{image.height}, {path.stat().st_size / 1024:.0f} KiB", flush=True)
