#include "tools/packs/clip_reading.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "bake/sprite/clip_directions.h"
#include "bake/toml_string.h"
#include "model/clip_names.h"
#include "tools/packs/motion.h"
#include "tools/packs/plan_fitting.h"

namespace bestiary::tools::packs {
namespace {

constexpr std::size_t max_read_clips = 128;

// Whether a clip's name leaves open that it serves a purpose. "jump" does not, but "idle_saber" may be an attack.
bool may_serve(const std::string& name, Purpose purpose) {
    if (is_effect_name(name)) return false;
    return !has_known_action(name) || (purpose == Purpose::attack && meaning_of_clip(name).purpose == Purpose::idle);
}

void give_purpose(const std::string& clip, Purpose purpose, SpritePlan& plan) {
    const char* name = purpose_names[static_cast<std::size_t>(purpose)];
    plan.doubts.push_back(fmt::format(
        R"(no clip is named for {0}, so "{1}" is taken for it from how it moves; if that is wrong, change or remove clips.{0})",
        name, clip));
    if (plan.clips.empty()) return plan.keys.push_back({fmt::format("clips.{}", name), toml_string(clip)});
    for (PlannedClip& planned : plan.clips) {
        if (planned.name != clip) continue;
        planned.name = name;
        std::erase_if(planned.keys, [](const PlannedKey& key) { return key.name == "mode"; });
        planned.keys.push_back({"mode", purpose > Purpose::walk ? "\"once\"" : "\"loop\""});
    }
}

// Returns how much an attack goes to the right rather than to the left, in about the units of `face_offset`.
double attack_direction(const Motion& attack) {
    double left = attack.stance(0).left, right = attack.stance(0).right, leftmost = 0, rightmost = 0;
    for (int i = 0; i < attack.size(); ++i) {
        const Stance& stance = attack.stance(i);
        left = std::max(left, stance.left);
        right = std::max(right, stance.right);
        leftmost = std::min(leftmost, stance.shift);
        rightmost = std::max(rightmost, stance.shift);
    }
    return std::clamp(2 * (right - left), -1.5, 1.5) + 0.8 * std::clamp(8 * (leftmost + rightmost), -1.5, 1.5);
}

}  // namespace

void fill_missing_purposes(const Sprite& sprite, const AtlasBuilder& atlas, SpritePlan& plan) {
    if (find_clip(sprite, "attack") && find_clip(sprite, "walk")) return;
    const std::size_t resting = fallback_clip_for(sprite, "idle");
    const PoseLine rest = poses_of_clip(sprite, resting, atlas);
    if (rest.empty()) return;
    std::map<std::size_t, std::array<double, 5>> spare;  // The evidence of each clip that is not played.
    for (std::size_t i = 0; i < std::min(sprite.clips.size(), max_read_clips); ++i) {
        if (i == resting || !may_serve(sprite.clips[i].name, Purpose::attack)) continue;
        PoseLine poses = poses_of_clip(sprite, i, atlas);
        // A projectile or a piece of scenery never looks like the creature.
        const auto is_creature = [&](const Pose& pose) {
            return color_likeness(pose, rest[0]) > 0.6 && pose.mass < 2 * rest[0].mass && rest[0].mass < 2 * pose.mass;
        };
        if (poses.size() > 1 && std::ranges::any_of(poses, is_creature))
            spare[i] = Motion(std::move(poses), rest[0]).evidence();
    }
    // A teleport looks like a death, and a parry like a flinch, and those two are less missed.
    for (const Purpose purpose : {Purpose::attack, Purpose::walk}) {
        const auto index = static_cast<std::size_t>(purpose);
        if (find_clip(sprite, purpose_names[index])) continue;
        std::optional<std::size_t> best;
        double least = 0.5;
        for (const auto& [clip, evidence] : spare) {
            const std::string& name = sprite.clips[clip].name;
            // An attack that is made standing suits more moments than one that is made in the air or on a wall.
            const double own = std::min(evidence[index], 2.0) + (has_known_action(name) ? 0.4 : 0);
            if (may_serve(name, purpose) && own > least) std::tie(best, least) = std::pair(clip, own);
        }
        if (!best) continue;
        give_purpose(sprite.clips[*best].name, purpose, plan);
        spare.erase(*best);
    }
}

void set_facing(const Sprite& sprite, const AtlasBuilder& atlas, SpritePlan& plan) {
    const std::size_t resting = fallback_clip_for(sprite, "idle");
    const auto is_side = [](const PlannedClip& clip) { return clip.direction == "side"; };
    const auto is_right = [](const PlannedClip& clip) { return direction_in_words(clip.direction) == Angle{}; };
    const auto is_turned = [](const Direction& each) { return !each.mirrored && each.angle != Angle{}; };
    if (std::ranges::count(plan.keys, "layout", &PlannedKey::name) > 0 || std::ranges::any_of(plan.clips, is_right) ||
        (std::ranges::none_of(plan.clips, is_side) && std::ranges::any_of(sprite.clips[resting].directions, is_turned)))
        return;
    const PoseLine standing = poses_of_clip(sprite, resting, atlas);
    const PoseLine walking = poses_of_clip(sprite, find_clip(sprite, "walk").value_or(resting), atlas);
    const std::optional<std::size_t> attack = find_clip(sprite, "attack");
    PoseLine swing = attack && !standing.empty() ? poses_of_clip(sprite, *attack, atlas) : PoseLine();
    // This is the logarithm of the odds that the art faces right, as most does. A creature often stands facing the
    // viewer, so its face counts most as it walks.
    const std::array signs{0.75 * (rightwardness(standing) + rightwardness(walking)), 2 * face_offset(walking),
                           swing.empty() ? 0 : 1.5 * attack_direction(Motion(std::move(swing), standing[0]))};
    const double odds = std::accumulate(signs.begin(), signs.end(), 0.8);
    const bool is_disputed =
        std::ranges::any_of(signs, [&](double sign) { return sign * odds < 0 && 4 * std::abs(sign) > std::abs(odds); });
    const char *side = odds < 0 ? "left" : "right", *other = odds < 0 ? "right" : "left";
    plan.keys.push_back(
        {"faces", fmt::format("\"{}\"", side), "The way that the art looks. It is mirrored for the other way."});
    const std::string advice = fmt::format(R"(if it looks {0} in the contact sheet, set faces = "{0}")", other);
    // A figure that looks straight ahead gives no sign at all, and is right either way.
    if (((odds > -3 && odds < 1.5) || is_disputed) && symmetry(walking) < 0.95)
        return plan.doubts.push_back("it is not clear which way the art faces; " + advice);
    plan.notes.push_back(fmt::format("The art is taken to face {}; {}.", side, advice));
}

}  // namespace bestiary::tools::packs
