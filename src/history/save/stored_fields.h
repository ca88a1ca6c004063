// Gives the name under which a save stores each member of the structs of the world's state. The creature columns are
// named in sim/state/creature_columns.h instead.
//
// A member may be renamed in C++, but its name here must never change, or old saves would lose its values.
#pragma once

#include <type_traits>

#include "history/layer.h"
#include "sim/state/state.h"

namespace bestiary::history {

// Saves hold message ids as numbers, so these must never change.
static_assert(static_cast<int>(MessageId::first_press) == 256 &&
              static_cast<int>(MessageId::first_named) == 16'843'072);

// Calls `visit(name, member, name, member, ...)` once, with the stored members of `v`.
template <typename T, typename Visit>
void stored_fields(T& v, Visit visit) {
    using std::is_same_v;
    if constexpr (is_same_v<T, Vec2> || is_same_v<T, Point>) {
        visit("x", v.x, "y", v.y);
    } else if constexpr (is_same_v<T, Size>) {
        visit("width", v.width, "height", v.height);
    } else if constexpr (is_same_v<T, Box>) {
        visit("x", v.x, "y", v.y, "width", v.width, "height", v.height);
    } else if constexpr (is_same_v<T, CreatureId>) {
        visit("slot", v.slot, "serial", v.serial);
    } else if constexpr (is_same_v<T, WorldState>) {
        visit("globals", v.globals, "creatures", v.creatures, "platformers", v.platformer_states, "free_slots",
              v.free_slots, "variables", v.variables, "free_blocks", v.free_blocks, "messages", v.messages, "writes",
              v.writes, "spawns", v.queued_spawns, "initial_values", v.initial_values, "hits", v.hit_records, "noises",
              v.noises, "tile_changes", v.tile_changes, "tile_writes", v.tile_writes, "saved_block", v.saved_block,
              "screens", v.screens, "screen_orders", v.screen_orders, "bursts", v.bursts, "explored", v.explored,
              "navigation", v.navigation, "rooms", v.rooms, "arrivals", v.arrivals, "placed_rooms", v.placed_rooms,
              "queued_stamps", v.queued_stamps, "afterimages", v.afterimages, "floating_texts", v.floating_texts,
              "waiting_input", v.waiting_input);
    } else if constexpr (is_same_v<T, StoredRoom>) {
        visit("level", v.level, "size", v.size_in_tiles, "creatures", v.creatures, "variables", v.variables,
              "level_variables", v.level_variables, "tile_changes", v.tile_changes, "explored", v.explored, "stamps",
              v.stamps);
    } else if constexpr (is_same_v<T, StoredCreature>) {
        visit("position", v.position, "id", v.id, "owner", v.owner, "master", v.master, "placement", v.origin,
              "first_variable", v.block, "time_in_state", v.time, "clip_step", v.clip_step, "kind", v.kind, "state",
              v.state, "clip", v.clip, "heading", v.heading, "team", v.team, "player", v.player, "is_clip_done",
              v.is_clip_done, "entered_dead", v.entered_dead);
    } else if constexpr (is_same_v<T, Globals>) {
        visit("tick", v.tick, "clock", v.clock, "played", v.played, "seed", v.seed, "level", v.level, "last_serial",
              v.last_serial, "level_change", v.level_change, "destination", v.destination, "camera", v.camera.corner,
              "previous_camera", v.camera.previous_corner, "glide", v.camera.glide, "lead", v.camera.lead, "zoom",
              v.camera.zoom, "previous_zoom", v.camera.previous_zoom, "wanted_zoom", v.camera.wanted_zoom, "zoom_speed",
              v.camera.zoom_speed, "ease_offset", v.camera.ease_offset, "ease_speed", v.camera.ease_speed, "zoom_ticks",
              v.camera.zoom_ticks, "ease_ticks", v.camera.ease_ticks, "camera_subject", v.camera.subject, "camera_zone",
              v.camera.zone, "is_on_subject", v.camera.is_on_subject, "transition", v.transition, "slow_motion",
              v.slow_motion, "first_person", v.camera.first_person, "input", v.input.players, "menu_pointer",
              v.menu_pointer, "menu_stick", v.menu_stick, "shake", v.shake, "darkness", v.darkness, "music", v.music,
              "bursts_made", v.bursts_made, "last_ticket", v.last_ticket, "arrival", v.arrival, "arrival_marker",
              v.arrival_marker, "crosser", v.crosser, "levels_generated", v.levels_generated);
    } else if constexpr (is_same_v<T, FirstPersonCamera>) {
        visit("viewer", v.viewer, "at", v.at, "previous_at", v.previous_at, "facing", v.facing, "previous_facing",
              v.previous_facing, "sway", v.sway, "sunk", v.sunk, "pitch", v.pitch, "previous_pitch", v.previous_pitch);
    } else if constexpr (is_same_v<T, ScreenTransition>) {
        visit("stage", v.stage, "style", v.style, "direction", v.direction, "age", v.age, "length", v.length,
              "darkness_after", v.darkness_after);
    } else if constexpr (is_same_v<T, SlowMotion>) {
        visit("speed", v.speed, "phase", v.phase, "left", v.left);
    } else if constexpr (is_same_v<T, Input>) {
        visit("players", v.players);
    } else if constexpr (is_same_v<T, PlayerInput>) {
        visit("held", v.held, "pressed", v.pressed, "released", v.released, "axes", v.axes, "pointer", v.pointer,
              "tapped", v.tapped, "aiming", v.aiming, "aim", v.aim);
    } else if constexpr (is_same_v<T, Tween>) {
        visit("from", v.from, "to", v.to, "length", v.length, "age", v.age);
    } else if constexpr (is_same_v<T, Message>) {
        visit("to", v.to, "id", v.id, "other", v.other, "detail", v.detail);
    } else if constexpr (is_same_v<T, QueuedWrite>) {
        visit("to", v.to, "by", v.by, "sequence", v.sequence, "value", v.value, "variable", v.variable, "how", v.how);
    } else if constexpr (is_same_v<T, QueuedSpawn>) {
        visit("at", v.at, "owner", v.owner, "master", v.master, "kind", v.kind, "heading", v.heading, "team", v.team,
              "player", v.player, "first_value", v.first_initial_value, "value_count", v.initial_value_count, "ticket",
              v.ticket);
    } else if constexpr (is_same_v<T, InitialValue>) {
        visit("value", v.value, "variable", v.variable);
    } else if constexpr (is_same_v<T, HitRecord>) {
        visit("attacker", v.attacker, "attack", v.swing, "victim", v.victim, "attacker_slot", v.attacker_slot);
    } else if constexpr (is_same_v<T, Noise>) {
        visit("about", v.about, "at", v.at, "by", v.by, "loudness", v.loudness, "team", v.friends);
    } else if constexpr (is_same_v<T, TileChange>) {
        visit("cell", v.cell, "tile", v.tile);
    } else if constexpr (is_same_v<T, PlacedRoom>) {
        visit("room", v.room, "at", v.at);
    } else if constexpr (is_same_v<T, OpenScreen>) {
        visit("offered", v.offered, "age", v.age, "id", v.id, "selected", v.selected, "more_offered", v.more_offered,
              "scroll", v.scroll, "announced", v.announced);
    } else if constexpr (is_same_v<T, ParticleBurst>) {
        visit("began", v.began, "at", v.at, "effect", v.effect, "seed", v.seed, "heading", v.heading);
    } else if constexpr (is_same_v<T, Afterimage>) {
        visit("began", v.began, "palette", v.palette, "at", v.at, "lift", v.lift, "scale", v.scale, "life", v.life,
              "tint", v.tint, "color", v.color, "kind", v.kind, "clip", v.clip, "direction", v.direction, "frame",
              v.frame, "heading", v.heading, "alpha", v.alpha);
    } else if constexpr (is_same_v<T, FloatingText>) {
        visit("began", v.began, "values", v.values, "at", v.at, "lift", v.lift, "life", v.life, "color", v.color,
              "element", v.element, "over", v.over, "pushed", v.pushed);
    } else if constexpr (is_same_v<T, GridBodyState>) {
        visit("course", v.course, "next", v.next, "latest", v.latest, "buffer", v.memory, "stopped", v.stopped, "turn",
              v.twist);
    } else if constexpr (is_same_v<T, PlatformerState>) {
        visit("route", v.route, "motion", v.motion, "platform_at", v.platform_at, "orders", v.requests, "leap", v.plan,
              "leap_tick", v.plan_tick, "search_delay", v.search_delay, "has_path", v.has_path);
    } else if constexpr (is_same_v<T, Motion>) {
        visit("at", v.at, "velocity", v.speed, "drift", v.drift, "carried", v.carried, "ledge", v.ledge, "platform",
              v.platform, "air_ticks", v.air_ticks, "jump_buffer", v.jump_buffer, "air_jumps", v.air_jumps, "dash_left",
              v.dash_left, "dash_cooldown", v.dash_cooldown, "wall_jump_left", v.wall_jump_left, "footing", v.footing,
              "is_off_edge", v.is_off_edge, "has_coyote", v.has_coyote, "can_cut", v.can_cut, "has_dashed",
              v.has_dashed, "clings", v.clings);
    } else if constexpr (is_same_v<T, MoveRequests>) {
        visit("climb", v.climb, "steered", v.steered, "routed", v.follows_path, "jump", v.jump, "drop", v.drop, "dash",
              v.dash);
    } else if constexpr (is_same_v<T, JumpPlan>) {
        visit("inputs", v.inputs, "count", v.count, "uses_spring", v.uses_spring, "ticks", v.ticks);
    } else if constexpr (is_same_v<T, JumpInput>) {
        visit("tick", v.tick, "direction", v.direction, "button", v.act, "releases_jump", v.releases_jump);
    } else if constexpr (is_same_v<T, PathRequest>) {
        visit("type", v.of, "field", v.field);
    } else if constexpr (is_same_v<T, Navigation>) {
        visit("counters", v.counters, "fields", v.fields, "paths", v.paths, "search", v.path_search, "platformers",
              v.platformers);
    } else if constexpr (is_same_v<T, Navigation::Counters>) {
        visit("terrain", v.terrain, "walls_changed", v.walls_changed, "next_slot", v.next_requester, "walker",
              v.walker);
    } else if constexpr (is_same_v<T, LedgeState>) {
        visit("counters", v.counters, "ledges", v.ledges, "links", v.links, "fixtures", v.fixtures, "routes", v.routes);
    } else if constexpr (is_same_v<T, LedgeState::Counters>) {
        visit("version", v.version, "next_route", v.next_route);
    } else if constexpr (is_same_v<T, Spot>) {
        visit("at", v.at, "lift", v.lift, "stop", v.stop, "footing", v.footing);
    } else if constexpr (is_same_v<T, LedgeLink>) {
        visit("to", v.to, "plan", v.plan, "cost", v.cost, "from", v.from, "kind", v.kind);
    } else if constexpr (is_same_v<T, Ledge>) {
        visit("body", v.body, "last_used", v.last_used, "first", v.first, "spots", v.spots, "bounds", v.bounds, "reach",
              v.reach, "low", v.low, "high", v.high, "key", v.key, "first_link", v.first_link, "link_count",
              v.link_count, "ticks_per_spot", v.ticks_per_spot, "spot_count", v.spot_count, "stage", v.stage);
    } else if constexpr (is_same_v<T, Fixture>) {
        visit("box", v.box, "id", v.id, "idle_ticks", v.idle_ticks, "role", v.role);
    } else if constexpr (is_same_v<T, RouteLeg>) {
        visit("from", v.from, "link", v.link);
    } else if constexpr (is_same_v<T, Route>) {
        visit("last_used", v.last_used, "planned", v.planned, "legs", v.legs, "walker", v.walker, "target", v.target,
              "last_at", v.last_at, "goal", v.goal, "low", v.low, "high", v.high, "nearest", v.nearest, "version",
              v.version, "delay", v.delay, "asked", v.asked, "waited", v.waited, "count", v.count, "next", v.next,
              "end", v.end, "need", v.need, "is_under_way", v.is_under_way);
    } else if constexpr (is_same_v<T, Path>) {
        visit("query", v.query, "walker", v.walker, "waypoints", v.waypoints, "count", v.count, "next", v.next, "end",
              v.end);
    } else if constexpr (is_same_v<T, FlowField>) {
        visit("use", v.use, "near", v.near, "far", v.far);
    } else if constexpr (is_same_v<T, FlowField::Use>) {
        visit("query", v.query, "last_tick", v.last_tick);
    } else if constexpr (is_same_v<T, SearchQuery>) {
        visit("terrain", v.terrain, "goal", v.goal, "span", v.span, "target", v.target, "passes_solids",
              v.passes_solids, "avoids_pits", v.avoids_pits, "walker", v.walker, "cell_size", v.cell_size, "body",
              v.body, "exact_goal", v.exact_goal);
    } else if constexpr (is_same_v<T, DistanceField>) {
        visit("progress", v.progress, "page_of", v.page_of, "pages", v.pages, "open", v.open);
    } else if constexpr (is_same_v<T, DistanceField::Progress>) {
        visit("query", v.query, "nearest", v.nearest, "began", v.begun, "stage", v.stage, "round", v.round, "settled",
              v.settled, "pages_used", v.pages_used, "first_ring", v.first_ring, "ring", v.ring, "size", v.size);
    } else if constexpr (is_same_v<T, Page>) {
        visit("block", v.block, "round", v.round, "cells", v.cells, "clearances", v.clearances, "terrain", v.terrain);
    } else if constexpr (is_same_v<T, Clearance>) {
        visit("anchor_x", v.anchor_x, "anchor_y", v.anchor_y, "exits", v.exits, "is_roomy", v.is_roomy);
    } else if constexpr (is_same_v<T, FieldCell>) {
        visit("cost", v.cost, "via_x", v.via_x, "via_y", v.via_y, "heading", v.heading, "marks", v.marks);
    } else {
        static_assert(is_same_v<T, Candidate>, "give the members of the new struct their names in saves");
        visit("rank", v.rank, "cell", v.cell);
    }
}

}  // namespace bestiary::history
