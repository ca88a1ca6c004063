#include "bake/sprite/sprite_keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/sprite/clip_directions.h"
#include "bake/sprite/clip_patterns.h"
#include "bake/sprite/palettes.h"
#include "core/limits.h"
#include "import/sprite/source_sprite.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

constexpr int max_rows = 360;

// Returns a form (a reader for one type of value) that also records the line on which the value is written.
template <typename T>
Form<PlacedValue<T>> placed(const Form<T>& inner) {
    return form::converted<PlacedValue<T>>(
        inner, [](T value, const Node& node) { return PlacedValue<T>{std::move(value), line_of(node)}; });
}

// Reads a list whose items are matched up by position, so that one invalid item makes the whole list invalid.
template <typename T>
Form<std::vector<T>> whole_list(const Form<T>& item, const std::string& description) {
    return {description,
            [read = form::list(item, description).read, description](
                const Node& node, Problems& problems) -> std::optional<std::vector<T>> {
                if (node.type == Node::Type::list && node.children.empty())
                    return wrong_form(node, description, problems);
                const std::size_t before = problems.size();
                std::optional<std::vector<T>> items = read(node, problems);
                return problems.size() == before ? items : std::nullopt;
            }};
}

Form<Angle> direction() {
    const std::string description = R"(a direction, such as "left", "ne" or "down_left", or degrees)";
    return {description, [description](const Node& node, Problems& problems) -> std::optional<Angle> {
                if (node.type == Node::Type::number) return Angle::degrees(node.number);
                if (node.type != Node::Type::text) return wrong_form(node, description, problems);
                if (const std::optional<Angle> angle = direction_in_words(node.text)) return angle;
                if (const std::optional<Angle> angle = direction_in_degrees(node.text)) return angle;
                const std::string hint = suggestion(
                    node.text, {"right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right"});
                return add_error(problems, line_of(node), "no direction \"{}\"{}", node.text, hint);
            }};
}

// Turns a count of rows into that many evenly spaced directions, clockwise from right. A count of 1 gives an empty
// list, and any count but 1, 2, 4, 8 or 16 gives nothing.
std::optional<std::vector<Angle>> even_rows(const Node& node) {
    if (node.number == 1) return std::vector<Angle>();
    for (const int count : {2, 4, 8, 16}) {
        if (node.number != count) continue;
        std::vector<Angle> angles(count);
        for (int i = 0; i < count; ++i) angles[i].raw = static_cast<std::uint16_t>(i * 65536 / count);
        return angles;
    }
    return std::nullopt;
}

// Reads the directions of a sheet's rows or columns. `lines` is one of those two words.
Form<std::vector<Angle>> line_directions(const char* lines) {
    const std::string description = "a list of directions, or 1, 2, 4, 8 or 16";
    return {description,
            [description, lines](const Node& node, Problems& problems) -> std::optional<std::vector<Angle>> {
                if (node.type == Node::Type::number) {
                    if (auto angles = even_rows(node)) return angles;
                }
                if (node.type != Node::Type::list || node.children.size() > max_rows)
                    return wrong_form(node, description, problems);
                std::optional<std::vector<Angle>> angles = whole_list(direction(), description).read(node, problems);
                if (!angles) return std::nullopt;
                for (auto row = angles->begin(); row != angles->end(); ++row) {
                    const auto twin = std::find(angles->begin(), row, *row);
                    if (twin == row) continue;
                    return add_error(problems, line_of(node), "{} {} and {} have the same direction; give each its own",
                                     lines, twin - angles->begin(), row - angles->begin());
                }
                return angles;
            }};
}

// Reads a margin or a spacing: one number for both axes, or [x, y].
Form<Point> gap() {
    return form::plain<Point>("whole pixels from 0, or [x, y]", {}, [](const Node& node) {
        Problems ignored;
        const std::optional<int> both = form::whole(0, limits::image_side).read(node, ignored);
        const std::optional<Point> each = both ? Point{*both, *both} : form::point().read(node, ignored);
        return each && each->x >= 0 && each->y >= 0 ? each : std::nullopt;
    });
}

Form<std::vector<Time>> frame_times() {
    const Form<Time> one = form::converted<Time>(form::number(1, max_frame_ms),
                                                 [](Number ms, const Node&) { return Time::seconds(ms / 1000); });
    return whole_list(one, one.description + ", or a list with one for each frame");
}

Form<PlayMode> play_mode() { return form::choice<PlayMode>({"loop", "once", "ping-pong"}); }

Form<Time> frame_rate() {
    return form::converted<Time>(form::number(min_fps, max_fps),
                                 [](Number fps, const Node&) { return Time::seconds(Number(1) / fps); });
}

// Rounds a box outward to whole pixels, because the boxes of a frame have no fractions.
Rect covering_pixels(Box box, const Node& /*node*/) {
    const int left = box.x.floor();
    const int top = box.y.floor();
    return {left, top, -(-box.right()).floor() - left, -(-box.bottom()).floor() - top};
}

Form<std::vector<BoxDef>> boxes() {
    // clang-format off
    static const Keys<BoxDef> keys = {
        key("frames", &BoxDef::frames, form::frame_range(), "The frames of the clip in which the box is active. The default is every frame."),
        key("box", &BoxDef::box, form::converted<Rect>(form::box(), covering_pixels), "The box in pixels, measured from the pivot with the creature facing right."),
    };
    // clang-format on
    const auto read_box = [](const Node& node, Problems& problems) {
        std::optional<BoxDef> def = read_table(keys, node, problems);
        if (def && node.find("box") == nullptr) {
            report(problems, node, fmt::format("\"{}\" needs box = [x, y, width, height]", node.key));
        }
        return def && def->box ? def : std::nullopt;
    };
    const Form<BoxDef> one{"", read_box, form::table(keys).schema};
    return form::list(one, "{ frames = [first, last], box = [x, y, width, height] }, or a list of those");
}

template <typename Def>
Keys<Def> with_layout_keys(Keys<Def> keys) {
    // clang-format off
    const Keys<LayoutDef> layout = {
        key("frame", &LayoutDef::frame, placed(form::size(limits::image_side)), "The size of one frame in a sprite sheet, or in each strip of a folder, in pixels. The default is the whole image."),
        key("margin", &LayoutDef::margin, gap(), "The pixels to skip before a sprite sheet's first column and first row. The default is 0."),
        key("spacing", &LayoutDef::spacing, gap(), "The gap between the frames of a sprite sheet, in pixels. The default is 0."),
        key("frame_ms", &LayoutDef::frame_ms, placed(frame_times()), "How long each frame is shown, in milliseconds. The default is the time in the art file, or 100 if it has none."),
        key("fps", &LayoutDef::fps, placed(frame_rate()), "The animation's speed in frames a second. Use either this key or `frame_ms`."),
        key("pivot", &LayoutDef::pivot, form::point(), "The point of a frame that is drawn at the creature's position, in pixels from the frame's top left corner. The default is the pivot of a slice in the art, or else the bottom centre of the visible pixels of the resting clip, such as `idle`."),
        key("rows", &LayoutDef::rows, placed(line_directions("rows")), "The direction that each row of a sprite sheet faces. A number means that many evenly spaced directions, going clockwise from right."),
        key("columns", &LayoutDef::columns, placed(line_directions("columns")), "The direction that each column of a sprite sheet faces, for a sheet whose frames run downwards. Use either this key or `rows`."),
    };
    // clang-format on
    keys.insert(keys.begin() + 1, layout.begin(), layout.end());
    return keys;
}

const Keys<ClipDef>& clip_keys() {
    // clang-format off
    static const Keys<ClipDef> keys = with_layout_keys<ClipDef>({
        key("image", &ClipDef::image, form::text(), "The sprite sheet or other [art file](formats.md) that holds this clip. Write `{angle}` or `{direction}` in the path to load one file for each direction. The default is the sprite's `image` or `file`."),
        key("shadow", &ClipDef::shadow, form::text(), "An image of the clip's shadow, with the same layout as `image`. Shadows are drawn under all creatures."),
        key("tag", &ClipDef::tag, form::text(), "The tag or clip of the art file that this clip plays. The default is the one with this clip's name. `clips.walk = \"Step\"` is short for setting only this key."),
        key("row", &ClipDef::row, placed(form::whole(0, limits::image_side - 1)), "The row of the sprite sheet at which the clip starts, counted from 0. If neither `rows` nor `frames` is set, the clip uses only this row."),
        key("column", &ClipDef::column, placed(form::whole(0, limits::image_side - 1)), "The column of the sprite sheet at which the clip starts, counted from 0. If neither `row` nor `rows` is set, the clip runs down this column."),
        key("sequence", &ClipDef::sequence, placed(whole_list(form::whole(0, limits::frames - 1), "a list of frames")), "The frames that the clip uses, one by one and in any order. They are counted as `frames` are. Use either this key or `frames`."),
        key("frames", &ClipDef::frames, placed(form::frame_range()), "The range of frames that the clip uses. They are counted within each row if `rows` is set, within the tag if there is one, and otherwise through the whole file."),
        key("mode", &ClipDef::mode, play_mode(), "Whether the clip loops, plays once, or plays back and forth. The default is the sprite's `mode`, or else the setting of its tag in the art file, or else `loop`."),
        key("reverse", &ClipDef::reverse, form::flag(), "Whether the clip plays backwards, from its last frame to its first."),
        key("direction", &ClipDef::direction, placed(direction()), "The direction that the creature faces in this clip's art."),
        key("events", &ClipDef::events, form::named(form::list(form::whole(0, limits::frames - 1), "a list of frames"), "a table of names and frames, such as { step = [1, 5] }"), "Animation events, each with the frames of the clip at whose start it is sent. They are added to any events in the art file."),
        key("hit", &ClipDef::hit, boxes(), "The clip's hitboxes, which deal damage. They are measured from the pivot with the creature facing right, and replace any hitboxes in the art file."),
        key("hurt", &ClipDef::hurt, boxes(), "The clip's hurtboxes, where the creature can be hit. They are measured from the pivot with the creature facing right, and replace any hurtboxes in the art file."),
    });
    // clang-format on
    return keys;
}

void check_layout(const LayoutDef& def, Problems& problems) {
    if (def.frame_ms && def.fps) {
        add_error(problems, def.fps->place, R"("fps" and "frame_ms" both set the time of a frame; keep one)");
    }
    if (def.rows && def.columns)
        add_error(problems, def.columns->place, R"("rows" and "columns" both give the directions; keep one)");
}

std::optional<ClipDef> read_clip(const Node& node, Problems& problems) {
    if (node.type == Node::Type::text) return ClipDef{.place = line_of(node), .tag = Located{node.text, line_of(node)}};
    if (is_false(node)) return ClipDef{.place = line_of(node), .is_removed = true, .was_there = !node.children.empty()};
    if (node.type != Node::Type::table) return wrong_form(node, "a table, the name of a tag, or false", problems);
    std::optional<ClipDef> def = read_table(clip_keys(), node, problems);
    check_layout(*def, problems);
    if (def->frames && def->sequence)
        add_error(problems, def->sequence->place, R"("frames" and "sequence" both choose the frames; keep one)");
    for (const auto& [name, frames] : def->events) {
        if (name.text.size() <= max_event_name_length) continue;
        return add_error(problems, name.place, "this event's name is past the limit of {} letters",
                         max_event_name_length);
    }
    return def;
}

const Keys<SpriteDef>& sprite_keys() {
    // clang-format off
    static const Keys<SpriteDef> keys = with_layout_keys<SpriteDef>({
        key("file", &SpriteDef::file, form::text(), "An [art file](formats.md) that has its own clips, or the sprite sheet for every clip that has no `image`."),
        key("image", &SpriteDef::image, form::text(), "The path of every clip's art, with `{clip}` in place of the clip's name. Each file that fits the path becomes a clip. In a creature's file, `{kind}` in any path stands for the creature's name."),
        key("shadow", &SpriteDef::shadow, form::text(), "The path of every clip's shadow, with `{clip}` in place of the clip's name. A clip that has no such file has no shadow. Without `{clip}`, it is the shadow of the sprite's `file`."),
        key("mode", &SpriteDef::mode, play_mode(), "The `mode` of each clip that has none of its own. If the sprite has several clips, this does not apply to its idle and walk clips."),
        key("prefix", &SpriteDef::prefix, form::text(), "Picks one creature out of a shared atlas. Only the file's clips whose names begin with this text are used, and the text is removed from their names."),
        key("layout", &SpriteDef::layout, sheet_layout_form(), "The [standard layout](sprites.md#standard-layouts) of the sheet in `file`, which gives the sprite its clips. `clips` can change them and add others."),
        key("character", &SpriteDef::character, placed(form::whole(0, 7)), "Which of the eight characters of a sheet with the layout `rpg-maker` to use, counted row by row from 0. The default is 0."),
        key("color_key", &SpriteDef::color_key, form::color(), "Pixels of this colour become transparent in all of the sprite's files."),
        key("palettes", &SpriteDef::palettes, palettes_form(), "A creature's [palette swaps](looks/effects.md#palettes), by name. Each replaces colours of the art, as in `palettes.ice = { \"#6abe30\" = \"#5fcde4\" }`. The key `palette` chooses one."),
        key("faces", &SpriteDef::faces, direction(), "The direction that the creature faces in art that names no direction. The default is right."),
        key("mirror", &SpriteDef::mirror, form::flag(), "Whether a direction that the art lacks is made by mirroring one that it has. The default is true."),
        key("clips", &SpriteDef::clips, form::named(Form<ClipDef>{"", read_clip, schemas::either(schemas::of(ValueSchema::Type::flag), schemas::text_or(schemas::table(clip_key_docs())))}, "a table of clips"), "The sprite's animation clips, by name. Each one is added to the clips of the art file, or changes the file's clip of the same name. `false` takes a clip away."),
    });
    // clang-format on
    return keys;
}

}  // namespace

std::optional<SpriteDef> read_sprite_def(const Node& definition, Problems& problems) {
    const Place place = line_of(definition);
    if (definition.type == Node::Type::text) return SpriteDef{.place = place, .file = Located{definition.text, place}};
    if (definition.type != Node::Type::table)
        return wrong_form(definition, "the path of an art file, or a table", problems);
    std::optional<SpriteDef> def = read_table(sprite_keys(), with_layout_clips(definition), problems);
    check_layout(*def, problems);
    if (def->layout && !def->frame)
        add_error(problems, place, R"(this "layout" needs the size of a cell; add frame = [width, height])");
    if (def->character && def->layout != SheetLayout::rpg_maker)
        add_error(problems, def->character->place, R"("character" needs layout = "rpg-maker")");
    return def;
}

void fill_in_kind(Node& definition, const std::string& kind) {
    definition.text = with_placeholder_filled(std::move(definition.text), "{kind}", kind);
    for (Node& child : definition.children) fill_in_kind(child, kind);
}

// `like` has no row in the table of keys, because inheritance is resolved before the keys are read.
std::vector<KeyDoc> sprite_key_docs() {
    std::vector<KeyDoc> docs = docs_of(sprite_keys());
    docs.push_back(
        {"like", "text",
         "Names another creature, whose `sprite` table this one inherits. It works only in a creature's file.",
         form::text().schema});
    return docs;
}
std::vector<KeyDoc> clip_key_docs() { return docs_of(clip_keys()); }

}  // namespace bestiary::baker
