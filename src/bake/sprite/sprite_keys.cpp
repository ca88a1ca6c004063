#include "bake/sprite/sprite_keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/sprite/clip_directions.h"
#include "bake/sprite/sprite_baker.h"
#include "core/limits.h"
#include "import/source_sprite.h"

namespace bestiary::baker {
namespace {

constexpr int most_rows = 360;

Place line_of(const Node& node) { return {node.place.file, node.place.line}; }

template <typename To, typename From, typename Convert>
Form<To> converted(const Form<From>& from, Convert convert) {
    return {from.description,
            [read = from.read, convert](const Node& node, Problems& problems) -> std::optional<To> {
                std::optional<From> value = read(node, problems);
                return value ? std::optional<To>(convert(std::move(*value), node)) : std::nullopt;
            },
            from.schema};
}

template <typename T>
Form<PlacedValue<T>> placed(const Form<T>& inner) {
    return converted<PlacedValue<T>>(
        inner, [](T value, const Node& node) { return PlacedValue<T>{std::move(value), line_of(node)}; });
}

// A list in which position matters, so that one wrong item spoils it all.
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
                report(problems, node,
                       fmt::format("no direction \"{}\"{}", node.text, suggestion(node.text, direction_names())));
                return std::nullopt;
            }};
}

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

Form<std::vector<Angle>> rows() {
    const std::string description = "a list of directions, or 1, 2, 4, 8 or 16";
    return {description, [description](const Node& node, Problems& problems) -> std::optional<std::vector<Angle>> {
                if (node.type == Node::Type::number) {
                    if (auto angles = even_rows(node)) return angles;
                }
                if (node.type != Node::Type::list || node.children.size() > most_rows)
                    return wrong_form(node, description, problems);
                std::optional<std::vector<Angle>> angles = whole_list(direction(), description).read(node, problems);
                if (!angles) return std::nullopt;
                for (auto row = angles->begin(); row != angles->end(); ++row) {
                    const auto twin = std::find(angles->begin(), row, *row);
                    if (twin == row) continue;
                    report(problems, node,
                           fmt::format("rows {} and {} have the same direction; give each its own",
                                       twin - angles->begin(), row - angles->begin()));
                    return std::nullopt;
                }
                return angles;
            }};
}

Form<Point> gap() {
    const std::string description = "whole pixels from 0, or [x, y]";
    return {description, [description](const Node& node, Problems& problems) -> std::optional<Point> {
                Problems ignored;
                const std::optional<int> both = form::whole(0, limits::image_side).read(node, ignored);
                const std::optional<Point> each = both ? Point{*both, *both} : form::point().read(node, ignored);
                if (each && each->x >= 0 && each->y >= 0) return each;
                return wrong_form(node, description, problems);
            }};
}

Form<std::vector<Time>> frame_times() {
    const Form<Time> one = converted<Time>(form::number(1, longest_frame_ms),
                                           [](Number ms, const Node&) { return Time::seconds(ms / 1000); });
    return whole_list(one, one.description + ", or a list with one for each frame");
}

Form<Time> frame_rate() {
    return converted<Time>(form::number(slowest_fps, fastest_fps),
                           [](Number fps, const Node&) { return Time::seconds(Number(1) / fps); });
}

// Boxes in art are whole pixels, so a fraction grows to the pixels that it touches.
Rect covering_pixels(Box box, const Node& /*node*/) {
    const int left = box.x.floor();
    const int top = box.y.floor();
    return {left, top, -(-box.right()).floor() - left, -(-box.bottom()).floor() - top};
}

Form<std::vector<BoxDef>> boxes() {
    static const Keys<BoxDef> keys = {
        key("frames", &BoxDef::frames, form::frame_range(), "The clip's frames that have the box. The default is all."),
        key("box", &BoxDef::box, converted<Rect>(form::box(), covering_pixels), "From the pivot, facing right."),
    };
    const Form<BoxDef> one{"",
                           [](const Node& node, Problems& problems) {
                               std::optional<BoxDef> def = read_table(keys, node, problems);
                               if (def && node.find("box") == nullptr) {
                                   report(problems, node,
                                          fmt::format("\"{}\" needs box = [x, y, width, height]", node.key));
                               }
                               return def && def->box ? def : std::nullopt;
                           },
                           form::table(keys).schema};
    return form::list(one, "{ frames = [first, last], box = [x, y, width, height] }, or a list of those");
}

template <typename Def>
Keys<Def> with_layout_keys(Keys<Def> keys) {
    const Keys<Def> layout = {
        key_of<Def>("frame", &LayoutDef::frame, placed(form::size(limits::image_side)),
                    "The size of a sheet's cells. The default is the whole image."),
        key_of<Def>("margin", &LayoutDef::margin, gap(), "Before a sheet's first column and row. The default is 0."),
        key_of<Def>("spacing", &LayoutDef::spacing, gap(), "Between a sheet's cells. The default is 0."),
        key_of<Def>("frame_ms", &LayoutDef::frame_ms, placed(frame_times()),
                    "Milliseconds a frame. The default is the art's own times, or 100."),
        key_of<Def>("fps", &LayoutDef::fps, placed(frame_rate()), "Frames a second, in place of `frame_ms`."),
        key_of<Def>("pivot", &LayoutDef::pivot, form::point(),
                    "The point that stands on the creature's position, from a frame's top left corner. The default "
                    "is a slice's pivot, or the bottom centre of the resting clip's pixels."),
        key_of<Def>("rows", &LayoutDef::rows, placed(rows()),
                    "The direction of each row of a sheet. A count runs evenly clockwise from right."),
    };
    keys.insert(keys.begin() + 1, layout.begin(), layout.end());
    return keys;
}

const Keys<ClipDef>& clip_keys() {
    static const Keys<ClipDef> keys = with_layout_keys<ClipDef>({
        key("image", &ClipDef::image, form::text(),
            "A sheet, or other [art](formats.md). `{angle}` or `{direction}` in it takes a file for each direction. "
            "The "
            "default is the sprite's `file`."),
        key("shadow", &ClipDef::shadow, form::text(), "An image laid out like `image`, drawn under all bodies."),
        key("tag", &ClipDef::tag, form::text(),
            "The file's tag or clip to take. The default is the clip's name. `clips.walk = \"Step\"` is short for "
            "this."),
        key("row", &ClipDef::row, placed(form::whole(0, limits::image_side - 1)),
            "The first row used. With neither `rows` nor `frames`, the only one."),
        key("frames", &ClipDef::frames, placed(form::frame_range()),
            "The frames to take from each row of `rows`, from the tag, or else from the whole file."),
        key("mode", &ClipDef::mode, form::choice<PlayMode>({"loop", "once", "ping-pong"}),
            "How it plays. The default is the tag's way, or `loop`."),
        key("reverse", &ClipDef::reverse, form::flag(), "Plays from the last frame to the first."),
        key("direction", &ClipDef::direction, placed(direction()), "The way that this clip's art looks."),
        key("events", &ClipDef::events,
            form::named(form::list(form::whole(0, limits::frames - 1), "a list of frames"),
                        "a table of names and frames, such as { step = [1, 5] }"),
            "Events sent as these frames of the clip begin, besides those in the art."),
        key("hit", &ClipDef::hit, boxes(), "Hit boxes, from the pivot and facing right, in place of the art's."),
        key("hurt", &ClipDef::hurt, boxes(), "Hurt boxes, from the pivot and facing right, in place of the art's."),
    });
    return keys;
}

void check_layout(const LayoutDef& def, Problems& problems) {
    if (def.frame_ms && def.fps) {
        problems.push_back({def.fps->place, R"("fps" and "frame_ms" both set the time of a frame; keep one)"});
    }
}

std::optional<ClipDef> read_clip(const Node& node, Problems& problems) {
    if (node.type == Node::Type::text) return ClipDef{.place = line_of(node), .tag = Located{node.text, line_of(node)}};
    if (node.type != Node::Type::table) return wrong_form(node, "a table, or the name of a tag", problems);
    std::optional<ClipDef> def = read_table(clip_keys(), node, problems);
    check_layout(*def, problems);
    for (const auto& [name, frames] : def->events) {
        if (name.text.size() <= longest_event_name) continue;
        problems.push_back(
            {name.place, fmt::format("this event's name is past the limit of {} letters", longest_event_name)});
        return std::nullopt;
    }
    return def;
}

const Keys<SpriteDef>& sprite_keys() {
    static const Keys<SpriteDef> keys = with_layout_keys<SpriteDef>({
        key("file", &SpriteDef::file, form::text(),
            "[Art](formats.md) with clips of its own, or the sheet of clips that name no `image`."),
        key("prefix", &SpriteDef::prefix, form::text(),
            "Takes only those of the file's clips whose names begin with this, less this: one creature of a shared "
            "atlas."),
        key("color_key", &SpriteDef::color_key, form::color(), "Pixels of this colour are clear, in all its files."),
        key("faces", &SpriteDef::faces, direction(), "The way that art with no direction looks. The default is right."),
        key("mirror", &SpriteDef::mirror, form::flag(),
            "Whether a direction that is not drawn is mirrored from one that is. The default is true."),
        key("clips", &SpriteDef::clips,
            form::named(Form<ClipDef>{"", read_clip, schemas::text_or(schemas::table(clip_key_docs()))},
                        "a table of clips"),
            "Clips by name. They add to the file's clips, or change those of the same name."),
    });
    return keys;
}

}  // namespace

std::optional<SpriteDef> read_sprite_def(const Node& definition, Problems& problems) {
    const Place place = line_of(definition);
    if (definition.type == Node::Type::text) return SpriteDef{.place = place, .file = Located{definition.text, place}};
    if (definition.type != Node::Type::table)
        return wrong_form(definition, "the path of an art file, or a table", problems);
    std::optional<SpriteDef> def = read_table(sprite_keys(), definition, problems);
    check_layout(*def, problems);
    return def;
}

// `like` is merged away before the keys are read.
std::vector<KeyDoc> sprite_key_docs() {
    std::vector<KeyDoc> docs = docs_of(sprite_keys());
    docs.push_back(
        {"like", "text", "In a creature's file: another creature, whose `sprite` to start from.", form::text().schema});
    return docs;
}
std::vector<KeyDoc> clip_key_docs() { return docs_of(clip_keys()); }

}  // namespace bestiary::baker
