"""Clips that the small spiders share."""
from math import pi

from models import debris
from models.arachnid import Breed, Pose, build
from shapes import Moment, Part


def idle(breed: Breed, now: Moment) -> list[Part]:
    return build(breed, Pose(beat=now.angle))


def walk(breed: Breed, now: Moment) -> list[Part]:
    return build(breed, Pose(beat=now.angle, walk=1))


def hurt(breed: Breed, now: Moment) -> list[Part]:
    hit = now.keyed({0: 1, 1: 0.45})
    return build(breed, Pose(beat=1 + 2 * now.frame, shove=-0.3 * hit, squash=0.2 * hit, rear=0.45 * hit, flail=hit,
                             roll=0.15 * hit, claw=0.25 * hit, gape=hit, swell=-0.12 * hit, dead=True))


def bite(breed: Breed, now: Moment, leap: float) -> list[Part]:
    """Rears for four frames with its eyes flaring, and lands the blow on frame 4."""
    wind = now.keyed({0: 0.35, 1: 0.75, 2: 1, 3: 1.12, 4: 0})
    blow = now.keyed({3: 0, 4: 1, 5: 0.8, 6: 0.3})
    return build(breed, Pose(rear=wind - 0.15 * blow, arms=wind, strike=blow, shove=0.4 * blow - 0.3 * wind,
                             leap=leap * blow, squash=0.08 * blow, gape=wind - 0.3 * blow, rage=0 < now.frame < 5))


def rise(breed: Breed, now: Moment, depth: float = 1) -> list[Part]:
    """The ground swells, legs claw through it, and the spider hops out into the first frame of idle."""
    now = now.retimed(12)
    lift = now.keyed({1: -2.6, 2: -1.75, 3: -1.3, 4: -1, 5: -0.65, 6: -0.1, 7: 0.45, 8: 0.4, 9: 0})
    pose = Pose(lift=min(lift, lift * depth),
                pitch=now.keyed({4: -0.95, 6: -0.6, 8: -0.05, 9: 0.08, 11: 0}),
                squash=now.keyed({8: 0, 9: 0.2, 10: 0.1, 11: 0}),
                claw=now.keyed({4: 1, 6: 0.6, 8: 0.15, 9: 0}),
                flail=now.keyed({6: 1, 9: 0}), beat=now.frame * 2 if now.frame < 9 else 0)
    burrow = debris.burrow(size=now.keyed({0: 0.35, 1: 0.6, 3: 1, 7: 1, 9: 0.8, 10: 0.5, 11: 0}),
                           opening=now.keyed({1: 0, 3: 1}))
    return build(breed, pose) + burrow + debris.spray("soil", now.keyed({1: 0, 11: 1}), count=12, radius=0.15)


def die(breed: Breed, now: Moment, deflate: float = 0) -> list[Part]:
    """Knocked into the air, the spider lands on its back and its legs curl up. Keyed for up to 12 frames."""
    pose = Pose(beat=now.frame * 2.2, dead=True,
                lift=now.keyed({0: 0, 1: 0.55, 2: 1.0, 3: 1.05, 4: 0.65, 5: 0, 6: 0.18, 7: 0}),
                roll=now.keyed({0: 0, 1: 0.35, 4: 2.7, 5: pi, 6: pi + 0.15, 7: pi}),
                pitch=now.keyed({0: 0, 2: -0.35, 5: -0.15}), squash=now.keyed({0: 0.25, 1: 0}),
                curl=now.keyed({1: 0, 5: 0.45, 8: 1}), flail=now.keyed({0: 0, 1: 1, 6: 0.8, 9: 0}),
                swell=deflate * now.keyed({0: 0.4, 3: -1}), arch=deflate * now.keyed({0: 0, 4: -1.6}))
    splash = debris.spray("goo", now.keyed({-1: 0, 7: 1}), count=9, radius=0.14)
    return build(breed, pose) + splash + debris.puddle("goo", now.keyed({4: 0, 5: 0.7, 8: 1}))
