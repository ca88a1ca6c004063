"""Writes a scene as a Tiled map and its tileset."""
from base64 import b64encode
from pathlib import Path
from struct import pack
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zlib import compress

from PIL import Image

from levels.paint import TILE
from sheets import save

from .plan import Thing
from .tiles import COLUMNS, Scene

VERSION = {"version": "1.10", "tiledversion": "1.10.2"}
FRAME_MS = 110


def node(parent: Element | None, tag: str, **values: object) -> Element:
    attributes = {key: str(value) for key, value in values.items()}
    return Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)


def write_xml(root: Element, path: Path) -> None:
    indent(root, " ")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n')


def add_image(parent: Element, image: Image.Image, path: Path) -> None:
    save(image, path)
    node(parent, "image", source=path.name, width=image.width, height=image.height)


def write_tileset(scene: Scene, folder: Path) -> None:
    tileset, sheet = scene.tileset, scene.tileset.sheet()
    root = node(None, "tileset", **VERSION, name=scene.name, tilewidth=TILE, tileheight=TILE,
                tilecount=COLUMNS * sheet.height // TILE, columns=COLUMNS)
    add_image(root, sheet, folder / f"{scene.name}_tiles.png")
    for number in sorted({*tileset.meanings, *tileset.lengths}):
        tile = node(root, "tile", id=number)
        if number in tileset.meanings:
            tile.set("type", tileset.meanings[number])
        if number in tileset.lengths:
            animation = node(tile, "animation")
            for step in range(tileset.lengths[number]):
                node(animation, "frame", tileid=number + step, duration=FRAME_MS)
    write_xml(root, folder / f"{scene.name}.tsx")


def add_object(group: Element, thing: Thing) -> None:
    made = node(group, "object", id=len(group) + 1, type=thing.kind, x=thing.feet[0], y=thing.feet[1])
    if thing.hint:
        node(node(made, "properties"), "property", name="hint", type="int", value=thing.hint)
    if thing.goal:
        dx, dy = ((end - start) * TILE for start, end in zip(thing.cell, thing.goal))
        node(made, "polyline", points=f"0,0 {dx},{dy}")
    else:
        node(made, "point")


def write(scene: Scene, path: Path) -> None:
    plan, things = scene.plan, scene.plan.things()
    write_tileset(scene, path.parent)
    root = node(None, "map", **VERSION, orientation="orthogonal", renderorder="right-down", width=plan.width,
                height=plan.height, tilewidth=TILE, tileheight=TILE, infinite=0, parallaxoriginx=0,
                parallaxoriginy=plan.size[1] // 2, backgroundcolor=scene.colour)
    node(root, "tileset", firstgid=1, source=f"{scene.name}.tsx")

    def add_tiles(layers: dict[str, list[int | None]]) -> None:
        for name, cells in layers.items():
            numbers = pack(f"<{len(cells)}I", *(0 if cell is None else cell + 1 for cell in cells))
            layer = node(root, "layer", id=len(root), name=name, width=plan.width, height=plan.height)
            node(layer, "data", encoding="base64", compression="zlib").text = b64encode(compress(numbers, 9)).decode()

    for distance in scene.distances:
        layer = node(root, "imagelayer", id=len(root), name=distance.name, offsetx=0,
                     offsety=(plan.size[1] - distance.picture.height) // 2,
                     parallaxx=distance.pace[0], parallaxy=distance.pace[1], repeatx=1)
        add_image(layer, distance.picture, path.with_name(f"{scene.name}_{distance.name.lower()}.png"))
    add_tiles(scene.under)
    group = node(root, "objectgroup", id=len(root), name="Creatures")
    for thing in things:
        add_object(group, thing)
    add_tiles(scene.over)
    root.attrib |= {"nextlayerid": str(len(root)), "nextobjectid": str(len(things) + 1)}
    write_xml(root, path)
