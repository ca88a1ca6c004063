"""The hydra's heads and necks, enlarged for the logo."""
from mathutils import Matrix

from models import hydra
from shapes import Moment, Part, place, shadowless

PAINT, UNLIT = hydra.PAINT, hydra.UNLIT


def bust(yaw: float, reach: float, gape: float) -> list[Part]:
    m = place(yaw=yaw) @ Matrix.Scale(3, 4)
    neck = hydra.crested(m, 0.36, (-0.6 * reach, 0, -0.3, 0.36), (-0.55 * reach, 0, 0.7, 0.33),
                         (-0.6 * reach - 0.15, 0, 1.45, 0.28), (0, 0, 1.95, 0.25))
    head = hydra.head(m @ place((0, 0, 1.95), pitch=-0.25 - 0.3 * gape) @ Matrix.Scale(1.2, 4), gape)
    return shadowless(neck + head)


def front(_: Moment) -> list[Part]:
    return bust(-1.15, 0.2, 0.85)


def side(_: Moment) -> list[Part]:
    return bust(-0.45, 1, 0.9)
