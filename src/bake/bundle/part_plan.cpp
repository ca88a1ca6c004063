#include "bake/bundle/part_plan.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "bake/bundle/asset_needs.h"
#include "import/pixels.h"

namespace bestiary::baker {
namespace {

// An asset's stage is when it is first needed. Level n, counted from 0, has the stage n + 1.
constexpr std::size_t title_stage = 0, first_level_stage = 1, unknown_stage = SIZE_MAX;

// A part of fewer bytes than this is not worth a request of its own.
constexpr std::int64_t min_part_bytes = 48 << 10;
// Nor does a part have less than this fraction of the whole, which keeps their number under `bundle::max_parts`.
constexpr std::int64_t max_equal_parts = 200;
// Typical art takes a byte for this many pixels.
constexpr std::int64_t pixels_per_byte = 4;

class PartPlanner {
public:
    PartPlanner(const Game& game, const Derivations& derivations)
        : package_(game.package),
          derivations_(derivations.of_picture),
          survey_(game),
          picture_stages_(derivations_.size(), unknown_stage),
          sound_stages_(package_.sounds.size(), unknown_stage) {}

    bundle::PartTable plan() {
        find_stages();
        const std::map<Slot, std::size_t> parts = number_parts();
        const auto part_of = [&](Slot slot) { return static_cast<std::uint8_t>(parts.at(slot)); };
        bundle::PartTable table;
        for (const std::size_t stage : picture_stages_) table.of_picture.push_back(part_of({stage, 0}));
        for (std::size_t sound = 0; sound < sound_stages_.size(); ++sound)
            table.of_sound.push_back(part_of(slot_of_sound(sound)));
        for (std::size_t level = 0; level < package_.levels.size(); ++level) {
            std::set<std::uint8_t> needed{part_of({first_level_stage, 0})};
            for (const PictureId picture : survey_.of_level(level).pictures) {
                if (picture != PictureId::none) needed.insert(table.of_picture[static_cast<std::size_t>(picture) - 1]);
            }
            table.of_level.emplace_back(needed.begin(), needed.end());
        }
        std::size_t count = 0;
        for (const auto& [slot, part] : parts) count = std::max(count, part + 1);
        table.sizes.resize(count);
        table.hashes.resize(count);
        return table;
    }

private:
    // The assets that always share a part: a stage, and either 0 for its art and effects, or a piece of music's id.
    using Slot = std::pair<std::size_t, std::size_t>;

    void need(const AssetNeeds& needs, std::size_t stage) {
        const auto lower = [=](std::size_t& known) { known = std::min(known, stage); };
        for (const PictureId picture : needs.pictures) {
            if (picture != PictureId::none) lower(picture_stages_[static_cast<std::size_t>(picture) - 1]);
        }
        for (const std::size_t sound : needs.sounds) lower(sound_stages_[sound]);
    }

    void find_stages() {
        need(survey_.of_title(), title_stage);
        need(survey_.of_game(), first_level_stage);
        for (std::size_t level = 0; level < package_.levels.size(); ++level)
            need(survey_.of_level(level), first_level_stage + level);
        // What no level is known to need may be needed at any time.
        std::ranges::replace(picture_stages_, unknown_stage, first_level_stage);
        const auto stage_of_source = [&](std::size_t index) -> std::size_t& {
            const auto source = static_cast<std::size_t>(derivations_[index].source);
            return picture_stages_[source != 0 ? source - 1 : index];
        };
        for (std::size_t index = picture_stages_.size(); index-- > 0;)
            stage_of_source(index) = std::min(stage_of_source(index), picture_stages_[index]);
        for (std::size_t index = 0; index < picture_stages_.size(); ++index)
            picture_stages_[index] = stage_of_source(index);
    }

    // Every level waits for the first level's stage, so no effect there is ever missed.
    Slot slot_of_sound(std::size_t sound) const {
        if (survey_.is_music(sound) && sound_stages_[sound] != title_stage) return {sound_stages_[sound], sound + 1};
        return {std::min(sound_stages_[sound], first_level_stage), 0};
    }

    // Gives each slot a part. A small slot of art joins the art before it, and small music the music or the art.
    std::map<Slot, std::size_t> number_parts() const {
        std::map<Slot, std::int64_t> bytes{{{title_stage, 0}, 0}, {{first_level_stage, 0}, 0}};
        for (std::size_t index = 0; index < picture_stages_.size(); ++index) {
            const bool is_stored = derivations_[index].source == PictureId::none;
            const std::int64_t pixels = is_stored ? area_of(package_.atlas->regions[index].rect) : 0;
            bytes[{picture_stages_[index], 0}] += pixels / pixels_per_byte;
        }
        for (std::size_t sound = 0; sound < sound_stages_.size(); ++sound)
            bytes[slot_of_sound(sound)] += std::ssize(package_.sounds[sound].file);
        std::int64_t total = 0;
        for (const auto& [slot, size] : bytes) total += size;
        const std::int64_t least = std::max(min_part_bytes, total / max_equal_parts + 1);

        std::map<Slot, std::size_t> parts;
        std::size_t count = 1;
        // For art and then for music: the latest part, and the bytes that have joined it since its first slot.
        std::array<std::pair<std::size_t, std::int64_t>, 2> open{};
        for (const auto& [slot, size] : bytes) {
            auto& [part, joined] = open[slot.second != 0 ? 1 : 0];
            if (slot.first != title_stage) joined += size;
            if (joined >= least) {
                part = count++;
                joined = 0;
            }
            parts[slot] = slot.second != 0 && part == 0 ? open[0].first : part;
        }
        return parts;
    }

    const Package& package_;
    const std::vector<Derivation>& derivations_;
    AssetSurvey survey_;
    std::vector<std::size_t> picture_stages_;  // In the order of Atlas::regions.
    std::vector<std::size_t> sound_stages_;
};

}  // namespace

bundle::PartTable plan_parts(const Game& game, const Derivations& derivations) {
    return PartPlanner(game, derivations).plan();
}

}  // namespace bestiary::baker
