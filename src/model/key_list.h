// Declares each key that is also a variable, once. From its row come the TOML key with its checks, its schema and its
// row in the reference, the variable, and the range to which the engine clamps that variable.
//
//     BESTIARY_KEY(VariableId, KeyTable, name in rules, KeyRange, text in the reference)
//     BESTIARY_OTHER_KEY(VariableId, KeyTable, name in rules, Type, why no rule can set it, or "")
//
// The second form is for a key whose TOML value needs more than a range, so it is read in language/keys like the keys
// that are no variables. Files include this list with their own definitions of the macros. key_settings.cpp turns the
// values into what the systems use. A save stores a variable under its name, so the rows can be in any order, except
// that each range of rows which a comment names must stay together.

// clang-format off

// The keys whose names `vars` cannot take, from `health` to `call`: see `is_reserved_name`.
BESTIARY_KEY(health, creature, "health", number(0, 1'000'000'000, 1), "The creature's initial health. In a rule, it is the current health, which hits reduce. When its health falls to 0, the creature is [dead](rules.md#the-dead). The default is 1.")
BESTIARY_KEY(clip_speed, creature, "clip_speed", number(0, 100, 1), "A factor that multiplies the playback speed of the creature's clips. The default is 1.")
BESTIARY_KEY(speed, body, "body.speed", number(0, 100'000, 60), "The walking speed, in pixels per second. The default is 60.")
BESTIARY_KEY(acceleration, body, "body.acceleration", number(0, 1'000'000, 0), "How quickly the creature speeds up and slows down, in pixels per second squared. The default is 0, which changes its speed instantly.")
BESTIARY_KEY(gravity, body, "body.gravity", number(-100'000, 100'000, 0), "The downward acceleration, in pixels per second squared. The default is 0, except that a platformer gets the gravity that makes its jump peak after `jump_time`. In a game with [height](games.md#height), it pulls `z` down, and every creature but a projectile gets that default.")
BESTIARY_KEY(jump_height, platformer, "body.jump_height", number(1, 16'384, 40), "The height of a full jump, in pixels. The default is 40. A rule that changes it does not change gravity, so a higher jump takes longer. Outside the side view, giving this key to a creature that uses `steer` makes it [jump](games.md#height) when its player presses `jump`.")
BESTIARY_KEY(jumps, platformer, "body.jumps", number(0, max_jumps, 1), "The total number of jumps: one from the ground, and the rest in the air. 2 gives a double jump. The default is 1, but stock creatures have 2.")
BESTIARY_KEY(sight, senses, "senses.sight", number(0, 500'000, 160), "How far the creature can see, in pixels. Walls block its line of sight. The default is 12 tiles or 160 pixels, whichever is more.")
BESTIARY_KEY(field, senses, "senses.field", number(0, 360, 360), "The creature's field of view, in degrees, centred on the direction that it faces. The default is 360.")
BESTIARY_KEY(hearing, senses, "senses.hearing", number(0, 500'000, 0), "The distance, in pixels, at which the creature hears the action `noise`. The default is 0.")
BESTIARY_KEY(call, senses, "senses.call", number(0, 500'000, 0), "The distance, in pixels, over which teammates hear the creature's `call_for_help`. The default is 0.")

// The keys of DrawSettings, from `scale` to `rides`.
BESTIARY_KEY(scale, creature, "scale", number(0.01, 64, 1), "The factor by which the art is scaled, together with the hitboxes and hurtboxes in it. The default is 1. An expression or a rule does not change the size of the body.")
BESTIARY_KEY(layer, creature, "layer", whole(-100, 100, 0), "The drawing layer. A creature on a higher layer is drawn over one on a lower layer. The default is 0.")
BESTIARY_KEY(lift, creature, "lift", number(-4096, 4096, 0), "Draws the creature this many pixels higher on the screen, above its shadow.")
BESTIARY_KEY(rotate, creature, "rotate", flag(false), "Whether the art rotates to point in the direction that the creature faces. The shadow does not rotate. The art must be drawn facing right, or in the direction that `sprite.faces` gives. With `upright`, it also flips over while it points left, [as a gun should](looks/effects.md#a-gun-that-stays-upright).")
BESTIARY_KEY(tint, creature, "tint", color(), "A colour that multiplies the colours of the art. For a creature without art, it is the colour of the box.")
BESTIARY_KEY(alpha, creature, "alpha", number(0, 1, 1), "The opacity of the creature and its shadow, from 0 (invisible) to 1. The default is 1.")
BESTIARY_KEY(visible, creature, "visible", flag(true), "Whether the creature is drawn. The default is true.")
BESTIARY_KEY(glows, creature, "glows", flag(false), "If true, neither darkness nor fog dims the creature.")
BESTIARY_KEY(blend, creature, "blend", name(), "How the creature is [combined](looks/effects.md#blending) with what is behind it. `normal`, the default, covers it. `add` brightens it, as fire does, and `multiply` darkens it, as smoke does.")
BESTIARY_KEY(palette, creature, "palette", name(), "The one of the sprite's [`palettes`](looks/effects.md#palettes) that the creature is drawn in. The default is `none`, which is the art's own colours.")
BESTIARY_KEY(outline, creature, "outline", color(), "Draws an [outline](looks/effects.md#outlines) of this colour around the creature, one pixel of the art wide.")
BESTIARY_KEY(squash, creature, "squash", number(-0.9, 0.9, 0), "[Squash and stretch](looks/effects.md#squash-and-stretch): 0.3 draws the creature 30% flatter and wider, and -0.3 taller and thinner. After a rule sets it, it eases back by itself. It changes only the picture. The default is 0.")
BESTIARY_KEY(marker, creature, "marker", color(), "The colour of the creature's marker on a `minimap`. Without this key, the creature is not shown on the minimap.")
BESTIARY_KEY(cone, senses, "senses.cone", color(), "Draws the creature's vision cone in this colour, while the creature has health. It is not drawn in the first-person view.")
BESTIARY_KEY(rides, creature, "rides", offset(no_point), "Attaches the creature to its owner, at this offset from an owner that faces right. It is removed when its owner is. It faces the same direction as its owner, unless it has turned in its current state.")

// The keys of BodySettings, from `rides` to `drag`.
BESTIARY_KEY(paths_through, creature, "paths_through", flag(false), "If true, pathfinding leads through the creature even while it is solid. Use it for a door that opens for whoever approaches.")
BESTIARY_KEY(slides, body, "body.slides", flag(true), "Whether the body slides along a wall that it hits. If false, it stops dead, as a projectile does. The default is true.")
BESTIARY_KEY(through, body, "body.through", flag(false), "What the body passes through. True means walls and solid creatures, and `solids` means solid creatures only. The default is false.")
BESTIARY_KEY(turn_buffer, body, "body.turn_buffer", number(0, 4, 0.25), "How many seconds a grid body remembers a turn that the player pressed early. It always remembers the turn at least until the next tile. The default is 0.25.")
BESTIARY_KEY(turn_speed, body, "body.turn_speed", number(0, 3600, 150), "How fast the keys or a stick turn the creature in the first-person view, in degrees per second. The default is 150.")
BESTIARY_KEY(corner_slip, body, "body.corner_slip", number(0, 1024, 4), "Corner correction, in pixels. A platformer whose jump clips the corner of a ceiling by up to this much slips past it; its default is 4. A grid body moves back by up to this much to take a turn that was pressed late; its default is 3/8 of a tile.")
BESTIARY_KEY(drag, body, "body.drag", number(0, 1'000'000, 600), "How quickly the velocity from knockback and `push` wears off, in pixels per second squared. If the body has gravity, drag acts only horizontally. The default is 600.")

// The keys that a platformer's step needs besides the reserved ones, from `corner_slip` to `wary`.
BESTIARY_KEY(jump_time, platformer, "body.jump_time", number(0.05, 4, 0.35), "How many seconds a full jump takes to reach its peak. The default is 0.35.")
BESTIARY_KEY(jump_cut, platformer, "body.jump_cut", number(0, 1, 0.5), "The fraction of the upward speed that remains when the player releases `jump`, which gives a variable jump height. The default is 0.5.")
BESTIARY_KEY(coyote, platformer, "body.coyote", number(0, 4, 0.1), "Coyote time: for how many seconds, or how many pixels out and down, after leaving a ledge a jump still counts as a jump from the ground. The default is 0.1 seconds.")
BESTIARY_KEY(jump_buffer, platformer, "body.jump_buffer", number(0, 4, 0.1), "How many seconds a press of `jump` is remembered if the body cannot jump yet. The default is 0.1.")
BESTIARY_KEY(fall_speed, platformer, "body.fall_speed", number(0, 100'000, 400), "The highest speed that gravity gives a falling body, in pixels per second. The default is 400.")
BESTIARY_KEY(air_control, platformer, "body.air_control", number(0.01, 1, 1), "The fraction of `acceleration` that the body has while it is in the air. The default is 1.")
BESTIARY_KEY(max_slope, platformer, "body.max_slope", number(0, 85, 50), "The steepest slope that the body can walk up and stand on, in degrees. It slides down a steeper one. The default is 50.")
BESTIARY_KEY(step_up, platformer, "body.step_up", number(0, 1024, 2), "The highest step that the body walks up or down without a jump or a fall, in pixels. The default is a quarter of a tile or 2 pixels, whichever is more.")
BESTIARY_KEY(climb_speed, platformer, "body.climb_speed", number(0, 100'000, 50), "The speed on ladders, in pixels per second. With 0, the body does not use ladders. The default is 50.")
BESTIARY_KEY(wall_jump, platformer, "body.wall_jump", flag(false), "Whether the body slides down walls and can jump off them. The default is false.")
BESTIARY_KEY(wall_slide_speed, platformer, "body.wall_slide_speed", number(0, 100'000, 50), "How fast a body with `wall_jump` slides down a wall, in pixels per second. The default is 50.")
BESTIARY_KEY(dash_distance, platformer, "body.dash_distance", number(0, 4096, 0), "How many pixels the action `dash` moves the body. The default is 0.")
BESTIARY_KEY(dash_time, platformer, "body.dash_time", number(0.05, 4, 0.15), "How many seconds a dash lasts. The default is 0.15.")
BESTIARY_KEY(dash_rest, platformer, "body.dash_rest", number(0, 4, 0.3), "The cooldown, in seconds, from the end of one dash until the next can start. The default is 0.3.")
BESTIARY_KEY(wary, platformer, "body.wary", flag(true), "Whether the body stops at ledges and hazards when its rules make it walk. The action `steer` never stops there. The default is true.")

// The keys that belong to no struct of settings. Each is read where it is needed.
BESTIARY_KEY(player, creature, "player", whole(1, max_players, 1), "The number of the player whose input the creature's rules read. The default is its owner's player, or 1 if it has no owner.")
BESTIARY_KEY(travels, creature, "travels", flag(false), "Whether the creature goes along, with its riders, when play moves to [another room](whole-game/worlds.md) over an edge or by `travel`. The default is true for a creature that uses `steer`.")
BESTIARY_KEY(invulnerable, creature, "invulnerable", number(0, 3600, 0), "Invincibility frames: for how many seconds after a hit the creature cannot be hit again. The default is 0.")
BESTIARY_KEY(squash_time, creature, "squash_time", number(0.05, 60, 0.3), "How many seconds `squash` takes to ease back. The default is 0.3.")
BESTIARY_KEY(z, creature, "z", number(0, 4096, 0), "The creature's [height](games.md#height) above the ground, in pixels. Gravity brings it down, so give a creature that hovers `body.gravity = 0`. The default is 0. The side view has no `z`.")
BESTIARY_KEY(body_height, body, "body.height", number(1, 4096, 1), "How tall the body is, in a game with [height](games.md#height). Hits, touches and solid creatures meet it from `z` up to this many pixels above that. The default is the height of the drawn figure or, without art, the second number of `body.size`. A `panel` is too tall to jump over.")
BESTIARY_KEY(solid, creature, "solid", flag(false), "Whether the creature blocks bodies, sight and rays. With true, it pushes out any free body or platformer that is inside it. With `once-clear`, it lets such a body walk out first. With `one-way`, it is only a one-way platform for platformers.")

// The keys of LightDef, from `light_radius` to `light_shadows`.
BESTIARY_KEY(light_radius, light, "light.radius", number(0, max_light_radius, 0), "How far the light reaches, in pixels. The default is 0, which is no light.")
BESTIARY_KEY(light_color, light, "light.color", color(white), "The colour of the light. The default is white.")
BESTIARY_KEY(light_intensity, light, "light.intensity", number(0, 16, 1), "A factor that multiplies the light's colour. Where all light adds up to 1, art has its own colours, and at 2 it is twice as bright. The default is 1.")
BESTIARY_KEY(light_flicker, light, "light.flicker", number(0, 1, 0), "How much the light wavers, from 0 for a steady lamp to 1. A torch has about 0.3. The default is 0.")
BESTIARY_KEY(light_cone, light, "light.cone", number(0, 360, 360), "The width of the beam in degrees, centred on the direction that the creature faces. The default is 360.")
BESTIARY_KEY(light_direction, light, "light.direction", number(-360, 360, 0), "Turns the `cone` this many degrees clockwise. A tile faces right, so 90 makes it shine down. The default is 0.")
BESTIARY_KEY(light_offset, light, "light.offset", offset(0), "Moves the light from the centre of the body, the tile or the burst. For a creature, x is ahead of it and y is down the screen.")
BESTIARY_KEY(light_shadows, light, "light.shadows", flag(true), "Whether walls block this light. The default is true.")
BESTIARY_KEY(blocks_light, creature, "blocks_light", flag(true), "Whether the creature [casts shadows](looks/light.md#shadows) while it is solid and visible. The default is true if it has no light of its own, and its body is at least one tile wide or tall, as a door's is.")

// The keys that are variables of the level.
BESTIARY_KEY(ambient, level, "ambient", color(white), "The [light](looks/light.md) that reaches everything. The default is white, which shows art in its own colours. A dark colour makes night.")
BESTIARY_KEY(vignette, level, "vignette", color(), "The picture fades to this colour towards its corners, as strongly as the colour is opaque. By default there is no vignette.")
BESTIARY_KEY(grading_hue, grading, "grading.hue", number(-360, 360, 0), "Turns every colour round the colour wheel, in degrees. The default is 0.")
BESTIARY_KEY(grading_saturation, grading, "grading.saturation", number(0, 4, 1), "How vivid the colours are. 0 gives shades of grey. The default is 1.")
BESTIARY_KEY(grading_contrast, grading, "grading.contrast", number(0, 4, 1), "How far the colours are from middle grey. The default is 1.")
BESTIARY_KEY(grading_brightness, grading, "grading.brightness", number(0, 4, 1), "A factor that multiplies every colour. The default is 1.")
BESTIARY_KEY(grading_tint, grading, "grading.tint", color(white), "A colour that multiplies every colour, after the other keys have been applied. The default is white.")

// The keys of CameraRules, from `camera_lag` to `camera_bob`. They are variables of `game`.
BESTIARY_KEY(camera_lag, camera, "camera.lag", number(0, 3600, 0), "Camera smoothing: how many seconds the camera trails behind the creature that it follows. The default is 0, which locks the camera to the creature.")
BESTIARY_KEY(camera_look_ahead, camera, "camera.look_ahead", number(0, 4096, 0), "How many pixels the camera drifts ahead of the followed creature, in the direction that the creature walks. The default is 0.")
BESTIARY_KEY(camera_slack, camera, "camera.slack", offset(0), "The dead zone: how many pixels the followed creature can move in either direction, along x and y, before the camera follows.")
BESTIARY_KEY(camera_offset, camera, "camera.offset", offset(0), "The offset, in pixels, from the followed creature to the centre of the screen.")
BESTIARY_KEY(camera_zoom, camera, "camera.zoom", number(0.25, 16, 1), "How much the level is [magnified](looks/camera.md#zoom). The HUD and the screens keep their size. In the first-person view, it narrows the field of view. The default is 1.")
BESTIARY_KEY(camera_ease, camera, "camera.ease", number(0, 10, 0.5), "How many seconds the camera takes to reach a new zoom, zone or group. 0 cuts to it. The default is 0.5. If a game sets this key, the camera also [eases](looks/camera.md#easing) to each new creature that it follows.")
BESTIARY_KEY(camera_frame, camera, "camera.frame", flag(false), "If true, the camera [keeps all the living members](looks/camera.md#several-players) of the followed group in view. The default is false, which follows the oldest.")
BESTIARY_KEY(camera_min_zoom, camera, "camera.min_zoom", number(0, 16, 0), "With `frame`, how far the camera may zoom out to show the whole group, down to 0.25. The default is 0, which means that it never zooms out.")
BESTIARY_KEY(camera_margin, camera, "camera.margin", number(0, 4096, 0), "With `min_zoom`, how many pixels of the level the camera tries to show on each side of the group. The default is 3 tiles.")
BESTIARY_KEY(camera_leash, camera, "camera.leash", flag(true), "With `frame`, whether the edge of the picture stops a player who would walk out of it. The default is true.")
BESTIARY_KEY(camera_transition_time, camera, "camera.transition_time", number(0, 10, 0.6), "How many seconds a whole `transition` or `crossing` takes. The default is 0.6.")
BESTIARY_KEY(camera_fov, camera, "camera.fov", number(10, 160, 90), "In the first-person view, the field of view across the width of the game's `size`, in degrees. The default is 90.")
BESTIARY_KEY(camera_height, camera, "camera.height", number(0, 1024, 0), "In the first-person view, the height of the eye in pixels, which is kept between the floor and the ceiling. The default is half a tile.")
BESTIARY_KEY(camera_bob, camera, "camera.bob", number(0, 1024, 0), "In the first-person view, how many pixels the eye rises and falls while the player walks. The default is 0.")

// The keys for looking up and down. They are variables of `game`, and `camera.invert_y` is a setting of the player's.
BESTIARY_KEY(camera_pitch, camera, "camera.pitch", number(-60, 60, 0), "In the first-person view, how many degrees the camera [looks up](first-person.md#looking-up-and-down). A negative number looks down. The default is 0.")
BESTIARY_KEY(camera_max_pitch, camera, "camera.max_pitch", number(0, 60, 0), "In the first-person view, how many degrees the player can [look up and down](first-person.md#looking-up-and-down). Giving this key adds the controls for that. The default is 0.")
BESTIARY_KEY(camera_invert_y, camera, "camera.invert_y", flag(false), "Whether pushing the mouse or the stick forward looks down instead of up. It is one of the player's [options](whole-game/options.md), and is kept between runs. The default is false.")

// The keys that are settings of the player's. They are variables of `game`, and only drawing reads them.
BESTIARY_KEY(camera_shake, camera, "camera.shake", whole(0, 100, 100), "The strength of screen shake, in percent. It is one of the player's [options](whole-game/options.md), and is kept between runs. The default is 100.")
BESTIARY_KEY(camera_flashing, camera, "camera.flashing", whole(0, 100, 100), "The strength of hit flashes and of blinking, in percent. Below 100, sudden fades are also slowed down. It is one of the player's [options](whole-game/options.md), and is kept between runs. The default is 100.")

BESTIARY_OTHER_KEY(camera_follow, camera, "camera.follow", creature, "")
BESTIARY_OTHER_KEY(camera_transition, camera, "camera.transition", name, "")
BESTIARY_OTHER_KEY(camera_crossing, camera, "camera.crossing", name, "")
BESTIARY_OTHER_KEY(team, creature, "team", name, "a team is a list of kinds; make it hunt(CREATURE), or spawn a kind of the other team in its place")
BESTIARY_OTHER_KEY(panel, creature, "panel", flag, "it decides the size and the place of the body; spawn another kind in its place")
BESTIARY_OTHER_KEY(assume_reachable, creature, "assume_reachable", flag, "only `check` reads it; set it in the creature's file")
BESTIARY_OTHER_KEY(remember, creature, "remember", flag, "it must be known even after the creature is gone; set it in the creature's file or in the map")
BESTIARY_OTHER_KEY(start, creature, "start", name, "the creature has started already; write go(STATE)")
BESTIARY_OTHER_KEY(body_kind, body, "body.kind", name, "each type of body moves in its own way; spawn another kind in its place")
BESTIARY_OTHER_KEY(body_size, body, "body.size", point, "paths and crowds are prepared for it; set scale for the art and the hitboxes, or spawn another kind in its place")
BESTIARY_OTHER_KEY(body_crowd, body, "body.crowd", name, "a crowd is a list of kinds; spawn another kind in its place")
BESTIARY_OTHER_KEY(view, game, "view", name, "the art and the levels are baked for it; set it in game.toml")
BESTIARY_OTHER_KEY(grid, game, "grid", flag, "it decides each creature's type of body; set it in game.toml")
BESTIARY_OTHER_KEY(language, game, "language", name, "")
// clang-format on

#undef BESTIARY_KEY
#undef BESTIARY_OTHER_KEY
