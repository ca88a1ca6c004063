"""The Blender scene: a fixed camera and light, and a model that turns in front of them."""
from math import cos, radians, sin
from pathlib import Path

import bpy
from mathutils import Vector

import toon
from catalog import CAMERA_PITCH, PIXELS_PER_UNIT, Kind
from shapes import SIDES, Part

SAMPLES = {"body": 12, "shadow": 3}
GROUND = -0.08  # Anything lower is hidden. Just under z = 0, to spare the outline of the feet.


def fill(mesh: bpy.types.Mesh, parts: list[Part]) -> None:
    points: list[Vector] = []
    quads = []
    for part in parts:
        for a in range(len(points), len(points) + len(part.points) - SIDES):
            b = a - a % SIDES + (a + 1) % SIDES
            quads.append((a, a + SIDES, b + SIDES, b))
        points += part.points
    mesh.clear_geometry()
    mesh.from_pydata(points, [], quads)
    mesh.polygons.foreach_set("use_smooth", [True] * len(quads))


def move_vertices(mesh: bpy.types.Mesh, points: list[Vector]) -> None:
    mesh.vertices.foreach_set("co", [axis for point in points for axis in point])
    mesh.update()


class Stage:
    def __init__(self, kind: Kind, paint: dict[str, int], unlit: dict[str, int],
                 glow: dict[str, tuple[int, int, int]]) -> None:
        """`unlit` must hold "ink", the colour of the outline."""
        bpy.ops.wm.read_factory_settings(use_empty=True)
        self.kind, self.scene = kind, bpy.context.scene
        self.slots = {name: slot for slot, name in enumerate([*paint, *unlit, *glow])}
        self.casters: list[Vector] = []
        self._set_up_film()
        self._set_up_camera()
        self.skin = self._add([*map(toon.shaded, paint.values()), *map(toon.unlit, unlit.values()),
                               *map(toon.glowing, glow.values())])
        self.hull = self._add([toon.outline(unlit["ink"])])
        self.shadow = self._add([toon.unlit(0)])
        self.ground = self._add([toon.holdout()])
        corners = [(x, y, GROUND) for x, y in ((-20, -20), (20, -20), (20, 20), (-20, 20))]
        self.ground.data.from_pydata(corners, [], [(0, 1, 2, 3)])

    def _set_up_film(self) -> None:
        render, cycles = self.scene.render, self.scene.cycles
        self.scene.view_settings.view_transform = "Standard"  # Filmic dulls the paint.
        render.engine, render.film_transparent, render.dither_intensity = "CYCLES", True, 0
        render.resolution_x = render.resolution_y = self.kind.size
        render.use_persistent_data = True
        cycles.filter_width, cycles.use_denoising = 1.0, False
        cycles.max_bounces, cycles.transparent_max_bounces = 0, 32

    def _set_up_camera(self) -> None:
        pitch, size, (x, y) = radians(CAMERA_PITCH), self.kind.size, self.kind.pivot
        bpy.ops.object.camera_add(location=(0, -20 * cos(pitch), 20 * sin(pitch)), rotation=(radians(90) - pitch, 0, 0))
        self.scene.camera = bpy.context.object
        lens = self.scene.camera.data
        lens.type, lens.ortho_scale = "ORTHO", size / PIXELS_PER_UNIT
        lens.shift_x, lens.shift_y = 0.5 - x / size, y / size - 0.5

    def _add(self, materials: list[bpy.types.Material]) -> bpy.types.Object:
        thing = bpy.data.objects.new("thing", bpy.data.meshes.new("mesh"))
        self.scene.collection.objects.link(thing)
        for material in materials:
            thing.data.materials.append(material)
        return thing

    def show(self, parts: list[Part]) -> None:
        fill(self.skin.data, parts)
        slots = [self.slots[paint] for part in parts for paint in part.paints[:-SIDES]]
        self.skin.data.polygons.foreach_set("material_index", slots)
        outlined = [part for part in parts if part.outlined]
        fill(self.hull.data, outlined)
        move_vertices(self.hull.data, [v.co + v.normal * self.kind.outline for v in self.hull.data.vertices])
        fill(self.shadow.data, [part for part in outlined if part.shadowed])
        self.casters = [v.co + v.normal * self.kind.outline for v in self.shadow.data.vertices]

    def face(self, yaw: float, shadow_lean: float) -> None:
        """Turn the model, and press its hull flat for a shadow. What is underground stays there and casts none."""
        self.skin.rotation_euler.z = self.hull.rotation_euler.z = self.shadow.rotation_euler.z = yaw
        lean = Vector((cos(yaw), -sin(yaw), 0)) * shadow_lean
        flatten = Vector((1, 1, 0.01))
        move_vertices(self.shadow.data, [at * flatten + lean * at.z + Vector((0, 0, GROUND)) for at in self.casters])

    def shoot(self, layer: str, path: Path) -> None:
        self.skin.hide_render = self.hull.hide_render = layer != "body"
        self.shadow.hide_render = layer != "shadow"
        self.scene.cycles.samples, self.scene.render.filepath = SAMPLES[layer], str(path)
        bpy.ops.render.render(write_still=True)
