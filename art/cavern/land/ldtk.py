"""Writes a scene as an LDtk project."""
import json
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any, Iterable
from uuid import NAMESPACE_URL, uuid5

from PIL import Image

from levels.paint import TILE
from sheets import save

from .plan import LIFT_HEIGHT, MEANINGS, Thing
from .tiles import Distance, Scene

Json = dict[str, Any]
# The editor needs some hundreds of settings that mean nothing to a game. They are taken from the example.
MODEL = Path(__file__).resolve().parents[3] / "examples/levels/ldtk/keep.ldtk"
VALUES = dict(zip(dict.fromkeys(MEANINGS.values()), ("#5A4284", "#B0783C", "#7E60A8", "#A88CC8", "#E0B068", "#F04858")))
SIZES = {"lift": (48, LIFT_HEIGHT), "door": (24, 32), "hero": (10, 20), "coin": (10, 10), "heart": (10, 10)}
PANEL = 256  # LDtk has no image layers, so the distance is made of tiles this large.


class Project:
    def __init__(self, scene: Scene, path: Path) -> None:
        self.scene, self.path, self.uids = scene, path, count(2)
        self.model: Json = json.loads(MODEL.read_text())
        self.defs: Json = deepcopy(self.model["defs"]) | {"layers": [], "entities": [], "tilesets": []}
        self.layers: list[Json] = []

    def iid(self) -> str:
        return str(uuid5(NAMESPACE_URL, f"{self.scene.name}/{next(self.uids)}"))

    def tileset(self, name: str, image: Image.Image, side: int) -> Json:
        path = self.path.with_name(f"{self.scene.name}_{name.lower()}.png")
        save(image, path)
        made: Json = self.model["defs"]["tilesets"][0] | {
            "__cWid": image.width // side, "__cHei": image.height // side, "identifier": name, "uid": next(self.uids),
            "relPath": path.name, "pxWid": image.width, "pxHei": image.height, "tileGridSize": side,
            "cachedPixelData": None}
        self.defs["tilesets"].append(made)
        return made

    def layer(self, name: str, kind: str, tileset: Json | None = None, down: int = 0, **settings: object) -> Json:
        """Adds it in front of the others."""
        side, (width, height) = tileset["tileGridSize"] if tileset else TILE, self.scene.plan.size
        uid, source = next(self.uids), tileset or {}
        self.defs["layers"].insert(0, self.model["defs"]["layers"][0] | {
            "__type": kind, "type": kind, "identifier": name, "uid": uid, "gridSize": side, "pxOffsetY": down,
            "tilesetDefUid": source.get("uid"), **settings})
        self.layers.insert(0, self.model["levels"][0]["layerInstances"][0] | {
            "__identifier": name, "__type": kind, "__cWid": -(-width // side), "__cHei": -(-height // side),
            "__gridSize": side, "__pxTotalOffsetY": down, "__tilesetDefUid": source.get("uid"),
            "__tilesetRelPath": source.get("relPath"), "iid": self.iid(), "levelId": 1, "layerDefUid": uid,
            "entityInstances": []})
        return self.layers[0]

    def tiles(self, name: str, tileset: Json, cells: Iterable[int | None], down: int = 0, **settings: Any) -> None:
        layer, side = self.layer(name, "Tiles", tileset, down, **settings), tileset["tileGridSize"]

        def corner(index: int, columns: int) -> list[int]:
            return [index % columns * side, index // columns * side]
        layer["gridTiles"] = [{"px": corner(index, layer["__cWid"]), "src": corner(tile, tileset["__cWid"]), "f": 0,
                               "t": tile, "d": [index], "a": 1} for index, tile in enumerate(cells) if tile is not None]

    def distance(self, distance: Distance) -> None:
        tileset, (width, height) = self.tileset(distance.name, distance.picture, PANEL), self.scene.plan.size
        self.tiles(distance.name, tileset, (column % tileset["__cWid"] for column in range(-(-width // PANEL))),
                   (height - PANEL) // 2, parallaxFactorX=1 - distance.pace[0],
                   parallaxFactorY=round(1 - distance.pace[1], 2), parallaxScaling=False)

    def definition(self, thing: Thing) -> Json:
        name, (width, height) = thing.kind.title(), SIZES.get(thing.kind, (TILE, TILE))
        if all(known["identifier"] != name for known in self.defs["entities"]):
            guard = self.model["defs"]["entities"][2]
            number, route = (field | {"uid": next(self.uids)} for field in guard["fieldDefs"])
            number |= {"identifier": "hint", "defaultOverride": None}
            self.defs["entities"].append(guard | {
                "identifier": name, "uid": next(self.uids), "width": width, "height": height, "pivotY": 1,
                "renderMode": "Rectangle", "fieldDefs": [route] if thing.goal else [number] if thing.hint else []})
        found: Json = next(known for known in self.defs["entities"] if known["identifier"] == name)
        return found

    def entity(self, thing: Thing, down: int) -> Json:
        known, (x, y) = self.definition(thing), thing.feet
        value: object = thing.hint
        edited = {"id": "V_Int", "params": [value]}
        if thing.goal:
            value = [{"cx": thing.goal[0], "cy": thing.goal[1]}]
            edited = {"id": "V_String", "params": ["{},{}".format(*thing.goal)]}
        return {"__identifier": known["identifier"], "__grid": thing.cell, "__pivot": [0.5, 1], "__tags": [],
                "__tile": None, "__smartColor": known["color"], "iid": self.iid(), "width": known["width"],
                "height": known["height"], "defUid": known["uid"], "px": [x, y - down], "__worldX": x, "__worldY": y,
                "fieldInstances": [{"__identifier": field["identifier"], "__type": field["__type"], "__value": value,
                                    "__tile": None, "defUid": field["uid"], "realEditorValues": [edited]}
                                   for field in known["fieldDefs"]]}

    def build(self) -> Json:
        scene, plan = self.scene, self.scene.plan
        for distance in scene.distances:
            self.distance(distance)
        numbers = {name: number for number, name in enumerate(VALUES, 1)}
        self.layer("Terrain", "IntGrid", intGridValues=[
            {"value": numbers[name], "identifier": name.replace("-", "_"), "color": colour, "tile": None, "groupUid": 0}
            for name, colour in VALUES.items()
        ])["intGridCsv"] = [numbers.get(plan.meaning(*cell), 0) for cell in plan.cells()]
        tileset = self.tileset("Tiles", scene.tileset.sheet(), TILE)
        for name, cells in scene.under.items():
            self.tiles(name, tileset, cells)
        # A route's points lie on the grid, so the lifts' layer is raised to bring their tops level with floors.
        for name, down in (("Lifts", LIFT_HEIGHT - TILE), ("Creatures", 0)):
            self.layer(name, "Entities", down=down)["entityInstances"] = [
                self.entity(thing, down) for thing in plan.things() if (thing.kind == "lift") == (name == "Lifts")]
        for name, cells in scene.over.items():
            self.tiles(name, tileset, cells)
        level = self.model["levels"][0] | {
            "identifier": scene.name.title(), "iid": self.iid(), "uid": 1, "pxWid": plan.size[0], "pxHei": plan.size[1],
            "__bgColor": scene.colour, "bgColor": scene.colour, "layerInstances": self.layers}
        return self.model | {"iid": self.iid(), "dummyWorldIid": self.iid(), "nextUid": next(self.uids),
                             "minifyJson": True, "defs": self.defs, "levels": [level]}


def write(scene: Scene, path: Path) -> None:
    path.write_text(json.dumps(Project(scene, path).build(), separators=(",", ":")) + "\n")
