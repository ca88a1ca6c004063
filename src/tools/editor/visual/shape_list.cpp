#include "tools/editor/visual/shape_list.h"

#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "bake/sprite/clip_directions.h"
#include "sim/collision/geometry.h"
#include "sim/systems/animation.h"
#include "tools/editor/toml_edit.h"

namespace bestiary::tools::editor {
namespace {

KeyPath longer(KeyPath key, const std::string& part) {
    key.push_back(part);
    return key;
}

const Node* node_at(const Node* node, const KeyPath& key) {
    for (const std::string& part : key) node = node != nullptr ? node->find(part) : nullptr;
    return node;
}

Json box_value(const Box& box) {
    Json numbers;
    for (const Fixed number : {box.x, box.y, box.width, box.height})
        numbers.push_back(std::round(number.to_double() * 100) / 100);
    return numbers;
}

Json pair_value(double first, double second) { return Json::array({first, second}); }

Json key_edit(const KeyPath& key, Json value) {
    Json edit;
    edit["key"] = key;
    edit["value"] = std::move(value);
    return edit;
}

class ShapeLister {
public:
    ShapeLister(const ShownClip& shown, Json& reply)
        : shown_(shown),
          kind_(shown.game.kind(shown.kind)),
          tree_(shown.game.package.creatures[static_cast<std::size_t>(shown.kind) - 1]),
          clip_(kind_.appearance.sprite->clips[shown.clip]),
          drawn_(draft_of(shown.draft.clips[shown.clip], shown.direction)),
          reply_(reply) {
        Problems reported_by_baker;
        def_ = read_sprite_def(shown.sprite, reported_by_baker).value_or(SpriteDef{});
        find_clip_entry();
        for (const char* list : {"shapes", "additions", "adoptions"}) reply_[list] = Json::array();
    }

    void list() {
        add_pivot();
        add_body();
        add_hurtboxes();
        add_hitboxes();
    }

private:
    // An entry such as `clips.walk_left` has the last word on its direction.
    void find_clip_entry() {
        std::vector<std::string> names;
        for (const auto& [name, def] : def_.clips) names.push_back(name.text);
        const std::vector<DirectedName> split = split_directions(names, def_.faces);
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const bool is_direction =
                split[i].angle == drawn_.angle && lower_case(split[i].clip) == lower_case(clip_.name);
            if (is_direction || (!found && lower_case(names[i]) == lower_case(clip_.name))) found = i;
        }
        if (found) clip_def_ = def_.clips[*found].value;
        clip_key_ = {"sprite", "clips", found ? names[*found] : clip_.name};
        clip_node_ = node_at(&shown_.sprite, {"clips", clip_key_.back()});
        // A table would replace an inherited `clips.walk = "TAG"`, and not add to it.
        if (clip_node_ != nullptr && clip_node_->type == Node::Type::text && !is_own(clip_node_))
            clip_adoption_.push_back(key_edit(longer(clip_key_, "tag"), clip_node_->text));
    }

    bool is_own(const Node* node) const {
        const auto is_here = [&](const Node& each) { return is_same_path(each.place.file, shown_.file); };
        return node != nullptr && is_here(*node) && std::ranges::all_of(node->children, is_here);
    }

    // Says where a value comes from. `otherwise` is for one that no key gives.
    std::string origin_of(const Node* node, const std::string& otherwise) const {
        if (node == nullptr) return otherwise;
        return is_own(node) ? "" : fmt::format("It is inherited from {}.", node->place.file);
    }

    int adoption(Json edits) {
        reply_["adoptions"].push_back(std::move(edits));
        return static_cast<int>(reply_["adoptions"].size()) - 1;
    }

    Json& add(const char* role, const char* form, const KeyPath& key, Json value, const std::string& origin) {
        Json& shape = reply_["shapes"].emplace_back();
        shape["role"] = role;
        shape["form"] = form;
        shape["key"] = key;
        shape["keyText"] = dotted_key(key);
        shape["value"] = std::move(value);
        shape["origin"] = origin;
        shape["scale"] = 1;
        return shape;
    }

    // Adds a shape that one key gives, and that can be taken out of the file if that key is there.
    Json& add_keyed(const char* role, const char* form, const KeyPath& key, Json value, const Node* node,
                    const std::string& default_origin) {
        Json& shape = add(role, form, key, std::move(value), origin_of(node, default_origin));
        if (is_own(node)) shape["removal"] = key;
        return shape;
    }

    // One pivot for the sprite is right only if it would leave every other clip where it is.
    bool has_one_pivot() const {
        for (const DraftClip& clip : shown_.draft.clips) {
            for (const DraftDirection& direction : clip.directions) {
                for (const DraftFrame& frame : direction.frames) {
                    if (frame.pivot != drawn_.frames.front().pivot) return false;
                }
            }
        }
        return true;
    }

    void add_pivot() {
        const bool is_shared = !clip_def_.pivot && (def_.pivot || has_one_pivot());
        const Point pivot = *drawn_.frames.front().pivot;
        Json& shape = add_keyed("pivot", "point", is_shared ? KeyPath{"sprite", "pivot"} : longer(clip_key_, "pivot"),
                                pair_value(pivot.x, pivot.y),
                                node_at(is_shared ? &shown_.sprite : clip_node_, {"pivot"}), "It comes from the art.");
        shape["scale"] = kind_.appearance.scale.to_double();
        if (!is_shared) shape["adoption"] = adoption(clip_adoption_);
    }

    void add_body() {
        const KeyPath key{"body", "size"};
        Json& shape = add_keyed("body", "size", key, box_value(kind_.physics.box), node_at(&tree_, key),
                                "It is the default size.");
        shape["stands"] = shown_.game.view == View::side;
    }

    // Returns the number by which the sprite's keys know each frame. A nested tag plays some frames more than once.
    std::vector<int> frame_numbers() const {
        int first = INT32_MAX;
        for (const DraftFrame& frame : drawn_.frames) first = std::min(first, frame.origin.frame);
        std::vector<int> numbers;
        for (const DraftFrame& frame : drawn_.frames) numbers.push_back(frame.origin.frame - first);
        const bool repeats = *std::max_element(numbers.begin(), numbers.end()) + 1 < std::ssize(numbers);
        if (drawn_.tag.empty() || clip_def_.sequence || !repeats) std::iota(numbers.begin(), numbers.end(), 0);
        return numbers;
    }

    // Returns the art's boxes as a clip's key would give them.
    std::vector<BoxDef> boxes_in_art(std::vector<Rect> Frame::* member, const std::vector<int>& numbers) const {
        const Direction& right = nearest_direction(clip_, {});
        const bool flips = right.mirrored != (unit_vector(right.angle).x < 0);
        std::vector<BoxDef> boxes;
        for (int number = 0; number < std::ssize(numbers); ++number) {
            const auto index = static_cast<std::size_t>(std::ranges::find(numbers, number) - numbers.begin());
            if (index >= std::min(right.frames.size(), numbers.size())) continue;
            for (Rect box : right.frames[index].*member) {
                if (flips) box.x = -box.x - box.width;
                const auto same = std::ranges::find_if(
                    boxes, [&](const BoxDef& each) { return each.box == box && each.frames->last == number - 1; });
                (same != boxes.end() ? *same : boxes.emplace_back(BoxDef{{}, FrameRange{number}, box})).frames->last =
                    number;
            }
        }
        return boxes;
    }

    // Adds the boxes that the clip's key `hit` or `hurt` gives, or else those in its art. Returns whether it has any.
    bool add_clip_boxes(const char* role, std::vector<Rect> Frame::* member,
                        const std::optional<std::vector<BoxDef>>& written) {
        const std::vector<int> numbers = frame_numbers();
        const std::vector<BoxDef> boxes = written ? *written : boxes_in_art(member, numbers);
        const KeyPath key = longer(clip_key_, role);
        const Node* node = node_at(clip_node_, {role});
        const FrameRange all{0, *std::max_element(numbers.begin(), numbers.end())};
        const bool is_list = is_own(node) ? node->type == Node::Type::list : boxes.size() != 1;
        Json list = Json::array(), edits = clip_adoption_;
        const int adopted = static_cast<int>(reply_["adoptions"].size());
        for (const BoxDef& def : boxes) {
            const KeyPath item = is_list ? longer(key, std::to_string(list.size())) : key;
            const FrameRange frames = def.frames.value_or(all);
            Json& entry = list.emplace_back();
            entry["box"] = box_value({def.box->x, def.box->y, def.box->width, def.box->height});
            if (def.frames) entry["frames"] = pair_value(frames.first, frames.last);
            Json& shape = add(role, "box", longer(item, "box"), entry["box"],
                              origin_of(node, fmt::format("It is drawn in {}.", drawn_.image)));
            shape["keyText"] = dotted_key(key);
            shape["scale"] = kind_.appearance.scale.to_double();
            shape["frames"] = pair_value(frames.first, frames.last);
            shape["framesKey"] = longer(item, "frames");
            shape["frameNumbers"] = numbers;
            shape["adoption"] = adopted;
            if (is_own(node)) shape["removal"] = boxes.size() > 1 ? item : key;
        }
        if (!is_own(node) && !boxes.empty()) edits.push_back(key_edit(key, is_list ? list : list.front()));
        adoption(std::move(edits));

        Json& addition = reply_["additions"].emplace_back();
        addition["role"] = role;
        addition["key"] = key;
        addition["append"] = !boxes.empty();
        addition["adoption"] = adopted;
        addition["frameNumbers"] = numbers;
        const Rect figure = kind_.appearance.sprite->figure;
        addition["box"] = box_value(member == &Frame::hurt ? Box{figure.x, figure.y, figure.width, figure.height}
                                                           : Box{0, figure.y + figure.height / 4, figure.width,
                                                                 std::max(figure.height / 2, 1)});
        return !boxes.empty();
    }

    void add_hurtboxes() {
        if (!shown_.game.is_flat()) {
            add_clip_boxes("hurt", &Frame::hurt, clip_def_.hurt);
            if (std::ranges::none_of(shown_.direction.frames, [](const Frame& frame) { return frame.hurt.empty(); }))
                return;
        }
        const Node* node = tree_.find("hurt");
        if (node != nullptr && node->type == Node::Type::flag && !node->flag) return;
        if (kind_.combat.hurt_follows_scale) node = nullptr;
        const bool is_list = node != nullptr && node->children.front().type == Node::Type::list;
        Json list, edits = Json::array();
        for (const Box& box : kind_.combat.hurt) list.push_back(box_value(box));
        if (is_list && !is_own(node)) edits.push_back(key_edit({"hurt"}, list));
        const int adopted = adoption(std::move(edits));
        for (std::size_t i = 0; i < list.size(); ++i) {
            const KeyPath key = is_list ? KeyPath{"hurt", std::to_string(i)} : KeyPath{"hurt"};
            Json& shape = add_keyed("hurt", "box", key, list[i], node, "It is the default, which follows the body.");
            shape["keyText"] = "hurt";
            shape["adoption"] = adopted;
            shape["isFallback"] = true;
            if (is_own(node) && list.size() == 1) shape["removal"] = KeyPath{"hurt"};
        }
    }

    void add_hitboxes() {
        const Hit* hit = shown_.attack != nullptr ? &*shown_.attack->hit : nullptr;
        if (hit == nullptr || hit->shape.form == Shape::Form::drawn) add_clip_boxes("hit", &Frame::hit, clip_def_.hit);
        if (hit == nullptr) return;
        const KeyPath key{"states", shown_.attack->name, "hit"};
        const Node* node = node_at(&tree_, key);
        if (hit->shape.form == Shape::Form::drawn && hit->frames != Hit::Frames::range) return;

        Json& shape = add_state_shape(hit->shape, key, node);
        const bool has_own_clip = shown_.attack->clip != blank_clip;
        const Direction& timing =
            has_own_clip ? shown_.direction : kind_.appearance.clips[blank_clip]->directions.front();
        FrameRange frames{INT32_MAX, 0};
        for (int i = 0; i < std::ssize(timing.frames); ++i) {
            if (is_active_frame(*hit, timing, i)) frames = {std::min(frames.first, i), i};
        }
        const Json range = pair_value(std::min(frames.first, frames.last), frames.last);
        if (has_own_clip) {
            shape["frames"] = range;
            shape["framesKey"] = longer(key, "frames");
        } else {
            const double frame_ms = timing.frames.front().duration.in_ms();
            const std::string when = hit->frames == Hit::Frames::all
                                         ? "all the time"
                                         : fmt::format("after {:.0f} ms", frames.first * frame_ms);
            shape["timing"] = fmt::format("The state {} has no clip of its own, so it strikes {}, on any frame.",
                                          shown_.attack->name, when);
        }
        // A hit that is given a shape would become active on every frame.
        if (hit->frames == Hit::Frames::middle || hit->frames == Hit::Frames::drawn)
            shape["adoption"] = adoption(Json::array({key_edit(longer(key, "frames"), range)}));
    }

    Json& add_state_shape(const Shape& shape, const KeyPath& key, const Node* hit) {
        const Node *radius = node_at(hit, {"radius"}), *arc = node_at(hit, {"arc"});
        const auto is_number = [](const Node* node) { return node != nullptr && node->type == Node::Type::number; };
        const bool is_named = shape.name != no_name;
        if (shape.form == Shape::Form::box && !is_named) {
            Json& box = add_keyed("hit", "box", longer(key, "box"), box_value(shape.box), node_at(hit, {"box"}),
                                  "It is the default box, in front of the body.");
            box["isCentred"] = shown_.game.is_flat();
            return box;
        }
        if (shape.form == Shape::Form::circle && !is_named && is_number(radius) && (arc == nullptr || is_number(arc))) {
            const Json value = pair_value(radius->number.to_double(), arc != nullptr ? arc->number.to_double() : 360);
            Json& circle = add("hit", "sector", key, value, origin_of(radius, ""));
            const Vec2 centre = kind_.physics.box.centre() + turned(shape.offset, shown_.direction.angle);
            circle["centre"] = pair_value(centre.x.to_double(), centre.y.to_double());
            return circle;
        }
        return add("hit", "frames", key, Json::array(),
                   shape.form == Shape::Form::drawn ? "The clip's hitboxes strike only on these frames."
                                                    : "A shape like this one is edited in the text.");
    }

    const ShownClip& shown_;
    const Kind& kind_;
    const Node& tree_;
    const Clip& clip_;
    const DraftDirection& drawn_;
    Json& reply_;
    SpriteDef def_;
    ClipDef clip_def_;
    KeyPath clip_key_;
    const Node* clip_node_ = nullptr;
    Json clip_adoption_ = Json::array();  // The edits that must come before any to a key of the clip.
};

}  // namespace

void list_shapes(const ShownClip& shown, Json& reply) { ShapeLister(shown, reply).list(); }

}  // namespace bestiary::tools::editor
