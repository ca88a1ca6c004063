// The body of a format 1 save is a name table and then a list of parts. Each part has a name, an element size, and the
// bytes of its elements, exactly as they lay in memory. The two tables here record those layouts. They describe files
// that already exist, so they must never change, whatever happens to the structs.
//
// The tables use these types:
//
//     u1, i4, ...   an unsigned or a signed little-endian integer of that many bytes
//     text          a u4 length and that many bytes
//     T[8]          eight values of type T
//     T[]           a u4 length and that many values of type T
//     Vec2, ...     a struct from `format1_structs`
#include "history/save/format1.h"

#include <functional>

#include "core/text.h"

namespace bestiary::history {
namespace {

// Each struct's members in order, as NAME:TYPE. NAME is the member's name in format 2.
constexpr std::pair<std::string_view, std::string_view> format1_structs[] = {
    {"Vec2", "x:i4 y:i4"},
    {"Size", "width:i4 height:i4"},
    {"Id", "slot:u4 serial:u4"},
    {"Names",
     "game_id:text content_hash:u8 data_words:u4 kinds:Kind[] variables:Variable[] names:text[] messages:text[] "
     "tiles:text[] screens:text[] sounds:text[] actions:text[] axes:text[] levels:text[] menu_sizes:u4[] tile_size:i4 "
     "size_in_tiles:Size tiles_hash:u8 music:u4 placements:Placement[]"},
    {"Kind",
     "name:text team:u2 body:u1 states:text[] state_clips:u2[] clips:text[] variables:KindVariable[] block_size:u4"},
    {"KindVariable", "variable:u2 offset:i4 initial:i8 expression:text"},
    {"Variable", "name:text type:u1"},
    {"Placement", "kind:text hash:u8"},
    {"Fingerprint", "file:u8 keys:u8 layout:u8"},
    {"FirstPerson", "viewer:Id at:Vec2 previous_at:Vec2 facing:u2 previous_facing:u2 sway:i4 sunk:i4 unused:u4"},
    {"Input", "held:u4 pressed:u4 released:u4 axes:i2[8] pointer:Vec2 tapped:u4"},
    {"Tween", "from:i4 to:i4 length:i4 age:i4"},
    {"Message", "to:Id id:u4 other:Id unused:u4 detail:i8"},
    {"Write", "to:Id by:u4 sequence:u4 value:i8 variable:u2 how:u1 unused:u5"},
    {"Spawn", "at:Vec2 owner:Id master:Id kind:u2 heading:u2 team:u2 player:u2 first_value:u4 value_count:u4"},
    {"InitialValue", "value:i8 variable:u2 unused:u6"},
    {"Hit", "attacker:u4 attack:u4 victim:u4 attacker_slot:u4"},
    {"Noise", "about:i8 at:Vec2 by:Id loudness:i4 team:u2 unused:u2"},
    {"TileChange", "cell:u4 tile:u4"},
    {"Screen", "offered:u8 age:i4 id:u2 selected:u2"},
    {"Burst", "began:i8 at:Vec2 effect:u4 seed:u2 heading:u2"},
    {"GridBody", "course:u1 next:u1 latest:u1 buffer:u1 stopped:u1 unused:u1 turn:i2"},
    {"Platformer",
     "query:u8 link:u4 motion:Motion platform_at:Vec2 orders:Orders leap:Leap leap_tick:u2 search_delay:u1 "
     "link_arrives:u1 has_path:u1 unused:u3"},
    {"Motion",
     "at:Vec2 velocity:Vec2 drift:i4 carried:i4 ledge:Vec2 platform:Id air_ticks:u1 jump_buffer:u1 air_jumps:u1 "
     "dash_left:u1 dash_cooldown:u1 wall_jump_left:u1 footing:u1 is_off_edge:u1 has_coyote:u1 can_cut:u1 "
     "has_dashed:u1 clings:u1"},
    {"Orders", "climb:i4 steered:u1 routed:u1 jump:u1 drop:u1 dash:u1 unused:u3"},
    {"Leap", "inputs:LeapInput[8] count:u2 ticks:u2"},
    {"LeapInput", "tick:u1 direction:i1 button:u1 releases_jump:u1"},
    {"PathRequest", "type:u1 field:u1"},
    {"Counters", "terrain:u8 walls_changed:u4 next_slot:u4 walker:Id leap_searches:u8"},
    {"Obstacle", "cell:u4 is_one_way:u4"},
    {"Query", "terrain:u8 goal:Vec2 span:Size target:Id passes_solids:u8 walker:Vec2"},
    {"Path", "query:Query walker:Id waypoints:Vec2[12] count:u2 next:u2 end:u4"},
    {"FieldUse", "query:Query last_tick:i8"},
    {"Progress",
     "query:Query nearest:i8 began:i8 stage:u4 round:u4 settled:u4 pages_used:u4 first_ring:i4 ring:i4 size:Size"},
    {"Candidate", "rank:u8 cell:Vec2"},
    {"PageHead", "block:u4 round:u4"},
    {"FieldCell", "cost:u4 via_x:i1 via_y:i1 heading:u1 marks:u1"},
};

// Parts whose names begin alike. Each is listed as PART:TYPE, or as PART>FIELD:TYPE if format 2 has another name for
// it.
struct PartGroup {
    std::string_view part_prefix;   // The start of each name in format 1, without digits.
    std::string_view field_prefix;  // The start of each name in format 2.
    bool are_lists = false;         // Whether each part is a whole list, whose length format 2 also stores.
    std::string_view parts;
};

constexpr std::string_view distance_field_lists = "page_of:u4 open:Candidate pages:PageHead";
constexpr std::string_view distance_field_values = "progress:Progress spots>pages[].cells:FieldCell[256]";

constexpr PartGroup format1_parts[] = {
    {"", "state.globals.", false,
     "tick:i8 clock:i8 seed:u8 level:u4 last_serial:u4 journey>level_change:u4 destination:u4 camera:Vec2 "
     "previous_camera:Vec2 glide:Vec2 lead:Vec2 gaze>first_person:FirstPerson input>input[]:Input menu_pointer:Vec2 "
     "menu_stick:Vec2 shake:Tween darkness:Tween music:u4 bursts_made:u4"},
    {"creature.", "state.creatures.", true,
     "serial:u4 kind:u2 flags:u2 owner:Id master:Id side>team:u2 player:u1 origin>placement:u4 "
     "block>first_variable:u4 draws>random_draws:u4 presses:u4 state:u2 requested>requested_state:u2 "
     "time>time_in_state:i4 time_in_earlier_states:i8 entered_dead:u1 target:Id hunted:Id lost>time_since_seen:i4 "
     "position:Vec2 previous>previous_position:Vec2 wish>desired_velocity:Vec2 velocity:Vec2 drift:Vec2 heading:u2 "
     "gridwork>grid_body:GridBody need>path_request:PathRequest errand>path_goal:Vec2 route>path:u4 clip:u2 "
     "direction>clip_direction:u2 shown>shown_angle:u2 step>clip_step:u4 into_step>time_into_step:i4 "
     "step_lasts>step_duration:i4 swing>attack:u4 landed>hits_landed:u4 since_hit>time_since_hit:i4 stop>hit_stop:i4"},
    {"", "state.", true,
     "footwork>platformers:Platformer free_slots:u4 variables:i8 free_blocks:i8 messages:Message writes:Write "
     "births>spawns:Spawn gifts>initial_values:InitialValue struck>hits:Hit cries>noises:Noise "
     "tile_changes:TileChange tile_writes:TileChange saved_block:i8 screens:Screen screen_orders:i4 bursts:Burst "
     "explored:u1"},
    {"navigation.", "state.navigation.", false, "counters:Counters field.use>fields[].use:FieldUse"},
    {"navigation.", "state.navigation.", true, "obstacles:Obstacle routes>paths:Path"},
    {"navigation.errand.", "state.navigation.search.", false, distance_field_values},
    {"navigation.errand.", "state.navigation.search.", true, distance_field_lists},
    {"navigation.field.near.", "state.navigation.fields[].near.", false, distance_field_values},
    {"navigation.field.near.", "state.navigation.fields[].near.", true, distance_field_lists},
    {"navigation.field.far.", "state.navigation.fields[].far.", false, distance_field_values},
    {"navigation.field.far.", "state.navigation.fields[].far.", true, distance_field_lists},
    // Release 0.1.0 wrote no parts about levels.
    {"levels.", "levels.", true, "fingerprints:Fingerprint"},
    {"level.", "levels.", true, "cells:u2 starts:Vec2"},
};

// Reads one value in its format 1 layout, and appends it to its fields.
using ValueCopier = std::function<void(ByteReader&)>;

ValueCopier copier_for(std::string_view type, const std::string& field, FieldMap& fields) {
    ByteWriter& out = fields[field];
    if (type.ends_with(']')) {
        const ValueCopier copy = copier_for(take_until(type, "["), field + "[]", fields);
        const int fixed_length = parse_number<int>(type.substr(0, type.find(']'))).value_or(0);
        return [&out, copy, fixed_length](ByteReader& in) {
            const std::uint32_t length = fixed_length > 0 ? fixed_length : in.u32();
            out.varint(length);
            for (std::uint32_t i = 0; i < length && !in.failed; ++i) copy(in);
        };
    }
    if (type == "text") return [&out](ByteReader& in) { out.text(in.take(in.u32())); };
    if (type[0] == 'u' || type[0] == 'i') {
        const int size = type[1] - '0';
        const int shift = type[0] == 'i' ? 64 - 8 * size : 0;  // Shifting up and back down extends the sign.
        return [&out, size, shift](ByteReader& in) {
            out.signed_varint(static_cast<std::int64_t>(in.fixed(size) << shift) >> shift);
        };
    }
    std::vector<ValueCopier> members;
    for (auto [name, layout] : format1_structs) {
        while (name == type && !layout.empty()) {
            const std::string member(take_until(layout, ":"));
            members.push_back(copier_for(take_until(layout, " "), (field + ".").append(member), fields));
        }
    }
    return [members](ByteReader& in) {
        for (const ValueCopier& copy : members) copy(in);
    };
}

struct PartCopier {
    ValueCopier copy_element;
    ByteWriter* list_length = nullptr;  // Null unless the part is a whole list.
    std::uint64_t parts_seen = 0;
};

std::map<std::string, PartCopier> part_copiers(FieldMap& fields) {
    std::map<std::string, PartCopier> copiers;
    for (auto [part_prefix, field_prefix, are_lists, parts] : format1_parts) {
        while (!parts.empty()) {
            std::string_view new_name = take_until(parts, ":");
            const std::string old_name(take_until(new_name, ">"));
            const std::string field = std::string(field_prefix).append(new_name.empty() ? old_name : new_name);
            copiers[std::string(part_prefix) + old_name] = {
                copier_for(take_until(parts, " "), are_lists ? field + "[]" : field, fields),
                are_lists ? &fields[field] : nullptr};
        }
    }
    return copiers;
}

}  // namespace

std::optional<FieldMap> migrate_format1(std::string_view body) {
    FieldMap fields;
    ByteReader in{body};
    copier_for("Names", "names", fields)(in);
    std::map<std::string, PartCopier> copiers = part_copiers(fields);
    for (std::uint32_t parts = in.u32(); parts > 0 && !in.failed; --parts) {
        // The players' inputs and the flow fields have numbered parts, such as "input2", which come in order.
        std::string name(in.take(in.u32()));
        std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
        in.skip(4);  // The element size follows from the tables.
        ByteReader elements{in.take(in.u32())};
        const auto known = copiers.find(name);
        if (known == copiers.end()) continue;
        auto& [copy_element, list_length, parts_seen] = known->second;
        std::uint64_t length = 0;
        for (; elements.left() > 0; ++length) copy_element(elements);
        if (elements.failed) return std::nullopt;
        if (list_length != nullptr) list_length->varint(length);
        ++parts_seen;
    }
    fields["state.globals.input"].varint(copiers["input"].parts_seen);
    fields["state.navigation.fields"].varint(copiers["navigation.field.use"].parts_seen);
    return in.finished() ? std::optional(std::move(fields)) : std::nullopt;
}

}  // namespace bestiary::history
