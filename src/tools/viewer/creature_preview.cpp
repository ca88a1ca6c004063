// The viewer's preview of a creature. It plays one clip at a time in any direction, and can show the hitboxes,
// hurtboxes and pivot.
#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "draw/outlines.h"
#include "model/clip_names.h"
#include "sim/systems/levels.h"
#include "sim/systems/playback.h"
#include "sim/systems/population.h"
#include "tools/viewer/preview.h"

namespace bestiary::tools {
namespace {

// An entry in the list that the user pages through: a clip, and the state to show it in, since hitboxes can belong to
// the state.
struct Entry {
    std::string name;
    ClipId clip = blank_clip;
    StateId state = 0;
};

// Lists every clip, in a state that plays it if there is one, and preferably a state that attacks. Then it adds any
// attacking state that is still missing or, for a creature with no sprite, every state.
std::vector<Entry> entries_of(const Kind& kind) {
    std::vector<Entry> entries;
    const auto index_of = [&](auto state) { return static_cast<StateId>(state - kind.states.begin()); };
    const auto visible =
        std::find_if(kind.states.begin(), kind.states.end(), [](const State& state) { return state.visible; });
    for (std::size_t clip = 1; clip < kind.appearance.clips.size(); ++clip) {
        const auto plays = [&](const State& state) { return state.clip == clip && state.visible; };
        auto state = std::find_if(kind.states.begin(), kind.states.end(),
                                  [&](const State& each) { return plays(each) && each.hit; });
        if (state == kind.states.end()) state = std::find_if(kind.states.begin(), kind.states.end(), plays);
        if (state == kind.states.end()) state = visible != kind.states.end() ? visible : kind.states.begin();
        entries.push_back({kind.appearance.clips[clip]->name, static_cast<ClipId>(clip), index_of(state)});
    }
    for (auto state = kind.states.begin(); state != kind.states.end(); ++state) {
        const bool is_listed = std::any_of(entries.begin(), entries.end(), [&](const Entry& entry) {
            return entry.state == index_of(state) && entry.clip == state->clip;
        });
        if (!is_listed && (state->hit || kind.appearance.sprite == nullptr))
            entries.push_back({"state " + state->name, state->clip, index_of(state)});
    }
    return entries;
}

class CreaturePreview final : public Preview {
public:
    CreaturePreview(const Exhibit& exhibit, const Bookmark& from)
        : sim_(exhibit.content),
          kind_(sim_.game->kind(exhibit.creature)),
          entries_(entries_of(kind_)),
          angle_(from.direction),
          step_(from.step),
          chosen_palette_(from.palette) {
        begin_game(sim_, {});
        slot_ = spawn_now(sim_, {.kind = exhibit.creature}).slot;
        for (std::vector<Slot>& slots : sim_.slots_by_kind)
            std::erase_if(slots, [&](Slot slot) { return slot != slot_; });
        sim_.globals.shake = {};
        const auto marked =
            std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.name == from.clip; });
        entry_ = marked != entries_.end()             ? marked - entries_.begin()
                 : kind_.appearance.sprite != nullptr ? fallback_clip_for(*kind_.appearance.sprite, "idle")
                                                      : 0;
        pose();
    }

    void press(Point arrow, int page) override {
        if (arrow.y + page != 0) {
            entry_ = wrapped(entry_, arrow.y + page, entries_.size());
            step_ = 0;
            into_step_ = 0;
        }
        const std::vector<Direction>& all = shown_clip().directions;
        if (arrow.x != 0 && all.size() > 1 && !kind_.appearance.rotates) {
            angle_ = all[wrapped(sim_.creatures.direction[slot_], arrow.x, all.size())].angle;
        } else {
            angle_.raw = static_cast<std::uint16_t>(angle_.raw + arrow.x * 8192);
        }
        pose();
    }

    void next_palette() override {
        // The art's own colours come before the first palette, and again after the last.
        const Palette* before = nullptr;
        std::string next;
        for (const auto& [name, palette] : kind_.appearance.palettes) {
            if (std::exchange(before, palette) == shown_palette()) next = palette->name;
        }
        chosen_palette_ = next;
    }

    // The side of the creature that faces the user follows the finger, as on a turntable.
    void drag(double across, double /*down*/, double /*scale*/) override {
        constexpr double points_per_turn = 48;
        for (dragged_ += across; std::abs(dragged_) >= points_per_turn;) {
            press({dragged_ > 0 ? -1 : 1, 0}, 0);
            dragged_ -= std::copysign(points_per_turn, dragged_);
        }
    }

    // Every clip loops here, even one that plays once in the game, so that the artist can keep watching it.
    void advance(double time) override {
        into_step_ += time;
        while (into_step_ >= frame().duration.raw) {
            into_step_ -= frame().duration.raw;
            step_ = (step_ + 1) % playback().cycle();
        }
        pose();
    }

    void step(int frames) override {
        step_ = static_cast<std::uint32_t>(wrapped(step_, frames, playback().cycle()));
        into_step_ = 0;
        pose();
    }

    Bookmark bookmark() const override {
        return {.clip = selected().name, .direction = angle_, .step = step_, .palette = chosen_palette_};
    }

    Size extent() const override {
        const Box box = figure();
        return {(box.width * 2.5).floor() + 8, (box.height * 2).floor() + 8};
    }

    std::string status() const override {
        const bool has_directions = shown_clip().directions.size() > 1 && !kind_.appearance.rotates;
        const Angle angle = has_directions ? pose_of(sim_, slot_).direction.angle : angle_;
        std::string text = fmt::format("{} ({} of {})   {} degrees{}   frame {} of 0 to {}   {} ms", selected().name,
                                       entry_ + 1, entries_.size(), status_number(angle.in_degrees()),
                                       direction().mirrored ? ", mirrored" : "", playback().frame(step_),
                                       direction().frames.size() - 1, status_number(frame().duration.in_ms()));
        if (shown_palette() != nullptr) text += "   palette " + shown_palette()->name;
        for (const std::string& event : frame().events) text += "   event " + event;
        return text;
    }

    std::string keys() const override {
        return std::string("Up Down clip   Left Right direction") +
               (kind_.appearance.palettes.empty() ? "" : "   P palette");
    }

    std::string gestures() const override { return "Drag: turn   Tap: next clip"; }

    void draw(Size size, bool with_boxes, DrawList& list) override {
        const Vec2 at = sim_.level().projection().shown({});
        const Vec2 corner = at + figure().centre() - Vec2{sim_.game->size.width / 2, sim_.game->size.height / 2};
        Canvas canvas(sim_, {.corner = corner, .previous_corner = corner}, {.size = size}, list);
        list.background = {72, 76, 92, 255};
        DrawSettings settings = draw_settings_of(sim_, slot_);
        settings.palette = shown_palette();
        if (is_visible(sim_, slot_)) draw_creature(sim_, slot_, settings, canvas);
        if (!with_boxes) return;
        outline_creatures(sim_, canvas);
        const FloatPair pivot{static_cast<float>(canvas.place_of(slot_).x),
                              static_cast<float>(canvas.place_of(slot_).y)};
        const auto arm = static_cast<float>(std::max(extent().height / 32, 2));
        const Quad look{.tint = {255, 220, 0, 255}, .layer = overlay_layer, .depth = 3};
        canvas.line({pivot.x - arm, pivot.y}, {pivot.x + arm, pivot.y}, look);
        canvas.line({pivot.x, pivot.y + arm}, {pivot.x, pivot.y - arm}, look);
        // Draw the hitboxes from the art file, unless the state attacks with this clip and its hitboxes are already
        // outlined.
        const State& state = sim_.state_of(slot_);
        if (state.hit && state.clip == selected().clip) return;
        each_hit_area(sim_, slot_, {}, pose_of(sim_, slot_), sim_.creatures.heading[slot_], [&](const Area& area) {
            outline(area, {}, {.tint = {255, 0, 0, 255}, .layer = overlay_layer, .depth = 2}, canvas);
        });
    }

private:
    const Entry& selected() const { return entries_[entry_]; }
    const Palette* shown_palette() const {
        if (!chosen_palette_) return draw_settings_of(sim_, slot_).palette;
        for (const auto& [name, palette] : kind_.appearance.palettes) {
            if (palette->name == *chosen_palette_) return palette;
        }
        return nullptr;
    }
    const Clip& clip() const { return *kind_.appearance.clips[selected().clip]; }
    const Clip& shown_clip() const {
        if (selected().clip != blank_clip) return clip();
        return *kind_.appearance.clips[kind_.states[selected().state].fallback_clip];
    }
    const Direction& direction() const {
        return clip().directions[selected().clip != blank_clip ? sim_.creatures.direction[slot_] : 0];
    }
    Playback playback() const { return {clip(), direction()}; }
    const Frame& frame() const { return direction().frames[playback().frame(step_)]; }
    Box figure() const {
        return kind_.appearance.sprite != nullptr
                   ? scaled(kind_.appearance.sprite->figure, kind_.appearance.scale).moved({0, -kind_.appearance.lift})
                   : kind_.physics.box;
    }

    // Writes the chosen clip, direction and frame into the simulation, from which the creature is drawn.
    void pose() {
        Creatures& c = sim_.creatures;
        c.position[slot_] = c.previous_position[slot_] = {};
        c.state[slot_] = selected().state;
        c.clip[slot_] = selected().clip;
        c.heading[slot_] = sim_.game->on_ground(angle_);
        const Angle drawn = kind_.appearance.rotates ? Angle{} : angle_;
        c.direction[slot_] = choose_direction(shown_clip(), drawn, drawn);
        c.step[slot_] = step_ %= playback().cycle();
    }

    Simulation sim_;
    const Kind& kind_;
    std::vector<Entry> entries_;
    Slot slot_ = 0;
    std::size_t entry_ = 0;
    Angle angle_;  // The direction on the screen, which differs from that on the ground in isometric views.
    std::uint32_t step_;
    std::optional<std::string> chosen_palette_;  // See Bookmark::palette.
    double dragged_ = 0;    // The distance dragged since the last change of direction, in points (CSS pixels).
    double into_step_ = 0;  // Time spent in the current frame, in the raw units of Time.
};

}  // namespace

std::unique_ptr<Preview> creature_preview(const Exhibit& exhibit, const Bookmark& from) {
    return std::make_unique<CreaturePreview>(exhibit, from);
}

}  // namespace bestiary::tools
