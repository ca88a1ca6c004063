"""Makes the games that the workloads play."""
from maps import HERO, HUNTER, STROLLER, Files, Level, field, ledges


def crowd(count: int, text: str, keys: str = "", tiles_each: int = 10, side: int = 0) -> Files:
    level = field(count, tiles_each, side)
    level.scatter("mob", count, text)
    return level.game(keys)


def stock(kind: str, count: int) -> Files:
    return crowd(count, f'like = "{kind}"\nsenses.sight = 400\n')


def armies(count: int, like: str = "chaser", kinds: int = 1, target: str = "nearest(foes)", extra: str = "") -> Files:
    """Two teams, each on its own half. None dies, so the count holds."""
    level = field(count)
    for team, span in (("red", (0.0, 0.48)), ("blue", (0.52, 1.0))):
        text = f'like = "{like}"\nteam = "{team}"\nhealth = 1000\nsenses.sight = 2000\ntarget = "{target}"\n{extra}'
        for kind in range(kinds):
            level.scatter(f"{team}{kind}", max(1, count // 2 // kinds), text, span)
    return level.game()


def shots(count: int, shot: str = 'like = "shot"\n', victims: int = 0) -> Files:
    """Turrets in an open field, which keep about `count` shots in the air."""
    level = Level(150, 150)
    level.creatures["bullet"] = shot + "vars.life = 2\n"
    fire = "spawn(bullet, copies = 10, spread = 360); facing += 7 if every(0.2)"
    level.scatter("turret", count // 100, f'team = "players"\ndo = ["{fire}"]\n')
    level.scatter("mob", victims, STROLLER + "health = 1000000\n")
    return level.game()


def kinds(count: int, how_many: int, sizes: int) -> Files:
    level = field(count, 10 if sizes == 1 else 30)
    for kind in range(min(how_many, count)):
        side = 12 if sizes == 1 else 8 + 16 * (kind % sizes) // 2
        text = HUNTER + f"body = {{ speed = {40 + kind % 40}, size = [{side}, {side}] }}\n"
        level.scatter(f"mob{kind}", max(1, count // how_many), text)
    return level.game()


def own_targets(count: int) -> Files:
    level = field(count)
    level.scatter("sheep", count // 2, 'team = "prey"\nhealth = 1000\ndo = ["wander"]\n')
    level.scatter("wolf", count // 2, 'like = "chaser"\ntarget = "nearest(sheep)"\n')
    return level.game()


def routes(count: int) -> Files:
    level = field(count, 30)
    guard = level.code('{ creature = "patroller", route = ["90001", "90002"] }')
    free = [(x, y) for y in range(level.height) for x in range(level.width) if level.is_free(x, y)]
    codes = [guard] * count + [90001, 90002] * min(count // 2, 256)  # A level takes no more of one stop.
    for code, (x, y) in zip(codes, level.random.sample(free, len(codes))):
        level.rows[y][x] = code
    return level.game()


def among(count: int, thing: str, walker: str = HUNTER, walkers: int = 100, keys: str = "", hero: str = HERO) -> Files:
    level = field(count + walkers)
    level.scatter("thing", count, thing)
    level.scatter("mob", walkers, walker)
    return level.game(keys, hero)


def side_on(width: int, height: int, mobs: int, jumpers: int = 1, keys: str = "", thing: str = "", things: int = 0,
            mob: str = HUNTER) -> Files:
    level = ledges(width, height)
    for kind in range(jumpers):
        body = f"body = {{ speed = {60 + 5 * kind}, jump_height = {40 + 3 * kind} }}\n"
        level.scatter(f"mob{kind}", mobs // jumpers, mob + body)
    level.scatter("thing", things, thing)
    return level.game(keys)


def side_armies(count: int) -> Files:
    level = ledges(500, 100)
    for team, foe in (("red", "blue"), ("blue", "red")):
        level.scatter(team, count // 2, f'like = "chaser"\nteam = "{team}s"\nhealth = 1000\n'
                                        f'do = ["hunt(nearest({foe})) if every(0.5)"]\n')
    return level.game()


def late_spawn(width: int) -> Files:
    """Three chasers join in play, each faster than the last."""
    rule = "spawn(mob, at = hero.position, body.speed = 10 * clock * clock + 20) if every(1) and clock < 4"
    return with_creature("mob", HUNTER, ledges(width, 40).game(f'do = ["{rule}"]'))


def with_creature(kind: str, text: str, files: Files) -> Files:
    return {**files, f"creatures/{kind}.toml": text}


def asking(count: int, rule: str, keys: str = "") -> Files:
    """A crowd of which each runs `rule` in every tick. Its squads have about 20 members."""
    variables = f'vars = {{ n = 0, mate = "creature", squad = 0 }}\nenter = ["squad = roll(0, {count // 20})"]'
    return crowd(count, f'team = "monsters"\n{variables}\ndo = ["wander", "{rule}"]\n', keys)


def under_fire(count: int, text: str) -> Files:
    """A crowd in which one creature in a hundred is a turret, whose shots hit the others."""
    level = field(count)
    level.creatures["bullet"] = 'like = "shot"\nvars.life = 1\n'
    level.scatter("turret", count // 100, 'team = "players"\ndo = ["spawn(bullet); facing += 37 if every(0.1)"]\n')
    level.scatter("mob", count, text + "health = 1000000\n")
    return level.game()


def among_tiles(count: int, tile: str, text: str = HUNTER, keys: str = "") -> Files:
    """A crowd in a field of which one tile in twenty is the legend's entry `tile`."""
    level = field(count)
    code = level.code(tile)
    free = [(x, y) for y in range(level.height) for x in range(level.width) if level.is_free(x, y)]
    for x, y in level.random.sample(free, len(free) // 20):
        level.rows[y][x] = code
    level.scatter("mob", count, text)
    return level.game(keys)


def revisited(count: int) -> Files:
    """A level of creatures that it remembers, which is left and entered again every two seconds."""
    return crowd(count, HUNTER + "remember = true\nvars.n = 0\n", 'do = ["load_level(0) if every(2)"]')


def talkers(count: int) -> Files:
    """A crowd of which each member can be talked to."""
    text = 'like = ["wanderer", "talkable"]\nvars.conversation = "Hello"\n'
    return {**crowd(count, text), "dialogue/hello.yarn": "title: Hello\n---\nMob: Hello.\n===\n"}
