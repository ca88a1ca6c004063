"""The table of workloads. To add one, give it a row in WORKLOADS."""
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from games import (among, among_tiles, armies, asking, crowd, kinds, late_spawn, own_targets, revisited, routes, shots,
                   side_armies, side_on, stock, talkers, under_fire, with_creature)
from maps import HUNTER, ROAMER, STROLLER, Files, tiled

CROWDS = (1_000, 10_000)


@dataclass(frozen=True)
class Workload:
    make: Callable[[int], Files]  # Makes the game of a given size.
    sizes: tuple[int, int] = CROWDS


ANYWHERE = "point(random(32, centre.x * 2 - 32), random(32, centre.y * 2 - 32))"
BUILD = f'do = ["set_tile(random_point(32), solid)", "set_tile({ANYWHERE}, empty)"]'
BUILD_SLOWLY = 'do = ["set_tile(random_point(32), solid) if every(0.5)"]'
CRATE = "solid = true\n"
FALLING_CRATE = 'solid = true\nbody = { kind = "platformer", size = [16, 16] }\ndo = ["jump if chance(0.005)"]\n'
GATE = ('body.size = [16, 16]\nstates.idle = { solid = true, go = ["open if chance(0.01)"] }\n'
        'states.open.go = ["idle if time > 1"]\n')
HUNDRED = '"spawn(mob, at = centre, copies = 100)",'
COIN = 'like = "pickup"\n'
RIDER = 'rides = [8, 0]\ndo = ["facing += 5"]\nstates.idle.hit = { radius = 6 }\n'
WITH_TRAITS = ('like = ["chaser", "burnable", "poisonable", "freezable", "shielded", "elite"]\nhealth = 1000\n'
               'states.idle.do = ["hunt(hero)"]\ndo = ["burning = 2 if chance(0.005)"]\n')
WITH_TIMERS = ('timers = ["reload", "rage"]\nvars.n = 0\non.reload = ["n += 1"]\n'
               'do = ["reload = random(0.2, 1) if reload == 0", "rage = 3 if every(4)"]\n')
WITH_STEPS = ('team = "monsters"\nstates.idle.steps = ["wait(random(0, 0.5))", "move(random(0, 360)); wait(0.5)", '
              '"face(hero); wait_until(time > 1.5)", "go(idle)"]\n')
ITEMS = "[tables.items]\n" + "".join(f"item{n} = {{ price = {n}, weight = {1 + n % 5} }}\n" for n in range(20))
SHOPPER = ('vars = { coins = 10, prize = { row = "items" }, bag = { each = "items", first = 0 }, n = 0 }\n'
           'do = ["prize = pick(items, it.price <= coins); bag[prize] += 1 if chance(0.1)", '
           '"n = sum(items, bag[it] * it.price) if chance(0.1)"]\n')
CHANGING_KEYS = ('do = ["scale = 1 + sin(time * 90) / 4", "body.speed = 40 + time % 20", '
                 '"tint = #ff8080 if sees else none"]\n')
ARMOURED = 'on.incoming = ["refuse if chance(0.3)", "event.damage /= 2"]\n'
JUMPER = 'body.jump_height = 12\ndo = ["jump if chance(0.02)"]\n'
DIAMOND = '{ tile = "solid", shape = [[8, 2], [14, 8], [8, 14], [2, 8]] }'
TORCH = 'light = { radius = 40, flicker = 0.3 }\ndo = ["light.radius = 40 + time % 8"]\n'

# The size is a count of creatures, unless a comment says otherwise.
WORKLOADS: dict[str, Workload] = {
    "baseline": Workload(partial(crowd, text=HUNTER)),
    **{kind: Workload(partial(stock, kind)) for kind in ("chaser", "patroller", "wanderer", "shooter", "flyer")},
    "armies": Workload(armies),
    "armies-living": Workload(partial(armies, target="nearest(foes, it.health > 0)")),
    "armies-20-kinds": Workload(partial(armies, kinds=10)),
    "armies-shooters": Workload(partial(armies, like="shooter")),
    "armies-turns": Workload(partial(armies, extra="states.attack.at_once = 3\n")),
    "shots": Workload(shots),
    "shots-on-1000": Workload(partial(shots, victims=1000)),
    "shots-homing": Workload(partial(shots, shot='like = "shot"\ndo = ["face(nearest(mob))"]\n', victims=1000)),
    "kinds-20": Workload(partial(kinds, how_many=20, sizes=1)),
    "kinds-200": Workload(partial(kinds, how_many=200, sizes=1)),
    "body-sizes": Workload(partial(kinds, how_many=20, sizes=10)),
    "own-targets": Workload(own_targets),
    "routes": Workload(routes),
    "roam-100x100": Workload(partial(crowd, text=ROAMER, side=100), (100, 1_000)),
    "roam-1000x1000": Workload(partial(crowd, text=ROAMER, side=1000)),
    "crates": Workload(partial(among, thing=CRATE)),
    "solid-walkers": Workload(partial(crowd, text=HUNTER + CRATE)),
    "doors": Workload(lambda n: among(n, 'like = "sliding_door"\n', walkers=n)),
    "dig-top": Workload(partial(crowd, text=HUNTER, keys=BUILD)),
    "chase-far": Workload(lambda side: crowd(100, HUNTER, side=side), (300, 1_000)),  # tiles a side
    "dig-top-big": Workload(lambda side: crowd(100, HUNTER, BUILD, side=side), (300, 1_000)),  # tiles a side
    "dig-side": Workload(lambda width: side_on(width, 40, 10, keys=BUILD), (200, 1_000)),  # tiles wide
    "dig-side-slowly": Workload(lambda n: side_on(200, 40, 10, n, BUILD_SLOWLY), (3, 10)),  # kinds of jumper
    "side-hunters": Workload(lambda n: side_on(600, 200 if n > 1000 else 40, n)),
    "side-width": Workload(lambda width: side_on(width, width // 10, 100), (600, 2_000)),  # tiles wide
    "side-jumpers": Workload(lambda n: side_on(200, 40, 30, n), (3, 10)),  # kinds of jumper
    "side-2000x200": Workload(lambda n: side_on(2000, 200, 100, n), (1, 10)),  # kinds of jumper
    "side-roam": Workload(lambda n: side_on(500, 100, n, mob=ROAMER), (100, 1_000)),
    "side-armies": Workload(side_armies, (100, 1_000)),
    "side-late-spawn": Workload(late_spawn, (500, 1_000)),  # tiles wide
    "side-doors": Workload(lambda n: side_on(200, 40, 30, 3, thing=GATE, things=n), (10, 30)),  # doors
    "side-falling-crates": Workload(lambda n: side_on(200, 40, 10, thing=FALLING_CRATE, things=n), (10, 100)),
    "side-patrollers": Workload(lambda n: side_on(500, 40, n, mob='like = "patroller"\n'), (100, 1_000)),
    "side-lifts": Workload(lambda n: side_on(500, 40, 100, thing='like = "lift"\n', things=n), (100, 1_000)),
    "grid": Workload(partial(crowd, text=HUNTER, keys="grid = true")),
    "grid-solid": Workload(partial(crowd, text=HUNTER + CRATE, keys="grid = true")),
    "grid-avoid": Workload(lambda n: among(n // 10, 'states.idle.hit = { shape = "cross", length = 32 }\n',
                                           'team = "monsters"\nhealth = 1000\ndo = ["wander", "avoid(thing)"]\n', n,
                                           "grid = true")),
    "first-person": Workload(partial(crowd, text=HUNTER, keys='view = "first-person"\nhud = [{ minimap = 3 }]')),
    "pickups": Workload(partial(among, thing=COIN)),
    "pickups-for-all": Workload(lambda n: among(n, 'on.touch.monsters = ["other.health += 1"]\n', STROLLER, n)),
    "touch-each-other": Workload(partial(crowd, text=HUNTER + 'on.touch.monsters = ["health += 1"]\n')),
    "count-plain": Workload(partial(asking, rule="n = count(monsters)")),
    "count-where": Workload(partial(asking, rule="n = count(monsters, it.health > 0)")),
    "count-near": Workload(partial(asking, rule="n = count(monsters, distance(it) < 48)")),
    "count-owned": Workload(partial(asking, rule="n = count(monsters, it.owner == self)")),
    "nearest-wounded": Workload(partial(asking, rule="mate = nearest(monsters, it.health < it.max_health)")),
    "all-write": Workload(partial(asking, rule="all(monsters).n = 1")),
    "noise": Workload(partial(crowd, text=HUNTER + 'senses.hearing = 200\ndo = ["noise if every(1)"]\n')),
    "call-for-help": Workload(partial(crowd, text='like = "chaser"\nsenses.call = 200\n')),
    "cones": Workload(partial(crowd, text='like = "patroller"\nsenses.cone = "#ff000040"\n')),
    "particles": Workload(partial(crowd, text='team = "monsters"\ndo = ["wander", "particles(dust) if chance(0.1)"]\n',
                                  keys="particles.dust = { count = 16 }")),
    "riders": Workload(lambda n: with_creature("blade", RIDER, crowd(n, HUNTER + 'enter = ["spawn(blade)"]\n'))),
    "one-spot": Workload(lambda n: crowd(1, HUNTER, f"enter = [{HUNDRED * (n // 100)}]", side=200)),
    "tiled-8-layers": Workload(tiled, (300, 1_000)),  # tiles a side
    "tiled-isometric": Workload(partial(tiled, orientation="isometric"), (300, 1_000)),  # tiles a side
    "traits": Workload(partial(crowd, text=WITH_TRAITS)),
    "timers": Workload(partial(crowd, text=HUNTER + WITH_TIMERS)),
    "steps": Workload(partial(crowd, text=WITH_STEPS)),
    "tables": Workload(partial(crowd, text=HUNTER + SHOPPER, keys=ITEMS)),
    "pick-creature": Workload(partial(asking, rule="mate = pick(monsters)")),
    "sum-squad": Workload(partial(asking, rule="n = sum(monsters, it.health, it.squad == squad)")),
    "nearest-in-squad": Workload(partial(asking, rule="mate = nearest(monsters, it.squad == squad)")),
    "keys": Workload(partial(crowd, text=HUNTER + CHANGING_KEYS)),
    "incoming": Workload(partial(under_fire, text=HUNTER + ARMOURED)),
    "height": Workload(partial(among_tiles, tile='"hazard"', text=HUNTER + JUMPER)),
    "shaped-tiles": Workload(partial(among_tiles, tile=DIAMOND)),
    "lights": Workload(partial(crowd, text=HUNTER + TORCH, keys='ambient = "#303050"')),
    "floating-text": Workload(partial(crowd, text=HUNTER + 'do = ["float_text(health) if chance(0.02)"]\n')),
    "remembered": Workload(revisited),
    "dialogue": Workload(talkers),
}
