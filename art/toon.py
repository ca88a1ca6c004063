"""Cel-shaded Cycles materials. There are no lamps: paint is emitted, so a few samples give a clean picture."""
from typing import Any

import bpy
from mathutils import Vector

SUN = Vector((-0.45, -0.4, 0.8)).normalized()
TINTS = {0: 0x8C80B4, 0.35: 0xCCC8DC, 0.86: 0xFFFFF0}  # From this N.L up: cool shade, middle, warm light.
EXPOSURE = 1.3
GLOW_STEPS = (0, 0.58, 0.87)


def linear(rgb: int) -> tuple[float, ...]:
    return (*(((rgb >> shift & 255) / 255) ** 2.2 for shift in (16, 8, 0)), 1)


class Graph:
    """The nodes of one new material."""

    def __init__(self) -> None:
        self.material = bpy.data.materials.new("toon")
        self.material.use_nodes = True
        self.material.cycles.sample_as_light = False
        self.tree = self.material.node_tree

    def node(self, kind: str, *inputs: Any, **settings: Any) -> bpy.types.Node:
        new = self.tree.nodes.new("ShaderNode" + kind)
        for key, value in settings.items():
            setattr(new, key, value)
        for socket, value in zip(new.inputs, inputs):
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            else:
                socket.default_value = value
        return new

    def finish(self, shader: bpy.types.Node) -> bpy.types.Material:
        self.tree.links.new(shader.outputs[0], self.tree.nodes["Material Output"].inputs[0])
        return self.material


def unlit(rgb: int) -> bpy.types.Material:
    graph = Graph()
    return graph.finish(graph.node("Emission", linear(rgb)))


def bands(graph: Graph, towards: Any, colours: dict[float, int], gain: float = 1) -> bpy.types.NodeSocket:
    """One of three colours, by how squarely the surface looks `towards` a direction."""
    normal = graph.node("NewGeometry").outputs["Normal"]
    ramp = graph.node("ValToRGB", graph.node("VectorMath", normal, towards, operation="DOT_PRODUCT").outputs[1])
    ramp.color_ramp.interpolation = "CONSTANT"
    ramp.color_ramp.elements.new(0.5)
    for step, (at, colour) in zip(ramp.color_ramp.elements, colours.items()):
        step.position, step.color = at, [channel * gain for channel in linear(colour)]
    return ramp.outputs[0]


def shaded(rgb: int) -> bpy.types.Material:
    """Paint times a three-step ramp of N.L."""
    graph = Graph()
    colour = graph.node("MixRGB", 1, bands(graph, SUN, TINTS, EXPOSURE), linear(rgb), blend_type="MULTIPLY")
    return graph.finish(graph.node("Emission", colour.outputs[0]))


def glowing(colours: tuple[int, int, int]) -> bpy.types.Material:
    """Lit from within: the colours go from the rim to the core."""
    graph = Graph()
    camera = graph.node("NewGeometry").outputs["Incoming"]
    return graph.finish(graph.node("Emission", bands(graph, camera, dict(zip(GLOW_STEPS, colours)))))


def outline(rgb: int) -> bpy.types.Material:
    """Ink that shows on back faces only, for a swollen copy of the model."""
    graph = Graph()
    backfacing = graph.node("NewGeometry").outputs["Backfacing"]
    clear, ink = graph.node("BsdfTransparent"), graph.node("Emission", linear(rgb))
    return graph.finish(graph.node("MixShader", backfacing, clear.outputs[0], ink.outputs[0]))


def holdout() -> bpy.types.Material:
    """Leaves the picture transparent, hiding whatever is behind."""
    graph = Graph()
    return graph.finish(graph.node("Holdout"))
