#include "bake/sprite/clip_tags.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "bake/sprite/clip_directions.h"
#include "core/text.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::baker {
namespace {

// Puts tags whose names differ only in their direction or letter case into one clip. If the clip already has a tag's
// direction, the tag goes to a numbered clip such as `walk_2`.
std::vector<TagClip> gather(const std::vector<SourceTag>& tags, Angle faces) {
    std::vector<std::string> names;
    for (const SourceTag& tag : tags) names.push_back(tag.name.empty() ? "unnamed" : tag.name);
    std::vector<DirectedName> split = split_directions(names, faces);
    for (std::size_t i = 0; i < tags.size(); ++i) {
        if (tags[i].angle) split[i] = {names[i], tags[i].angle};
    }

    // A tag's rank is the number of earlier tags with the same clip and direction. Tags that name a direction are
    // ranked first, because a plain `walk` beside them may only be there to group them.
    std::map<std::pair<std::string, std::uint16_t>, int> takers;
    std::vector<int> ranks(tags.size());
    for (const bool directed : {true, false}) {
        for (std::size_t i = 0; i < tags.size(); ++i) {
            if (split[i].angle.has_value() != directed) continue;
            ranks[i] = takers[{lower_case(split[i].clip), split[i].angle.value_or(faces).raw}]++;
        }
    }

    std::set<std::string> taken;
    for (const DirectedName& name : split) taken.insert(lower_case(name.clip));
    std::map<std::string, int> last_number;
    std::map<std::pair<std::string, int>, std::size_t> clip_index;
    std::vector<TagClip> clips;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        const std::string family = lower_case(split[i].clip);
        const auto [entry, is_new] = clip_index.try_emplace({family, ranks[i]}, clips.size());
        if (is_new) {
            std::string name = split[i].clip;
            int& number = last_number.try_emplace(family, 1).first->second;
            while (ranks[i] > 0 && !taken.insert(lower_case(name)).second) {
                name = fmt::format("{}_{}", split[i].clip, ++number);
            }
            clips.push_back({name});
        }
        clips[entry->second].members.push_back({tags[i], split[i].angle});
    }
    return clips;
}

}  // namespace

TagClips::TagClips(const SourceSprite& art, Angle faces) {
    std::vector<SourceTag> tags;
    std::ranges::partition_copy(art.tags, std::back_inserter(letters_), std::back_inserter(tags),
                                &SourceTag::is_doom_frame);
    clips_ = gather(tags, faces);
    if (clips_.empty() && !art.frames.empty()) {
        clips_.push_back({"idle", {{SourceTag{.name = "idle", .last = static_cast<int>(art.frames.size()) - 1}}}});
    }
    const auto add = [&](const std::string& name, Entry entry) {
        by_name_.emplace(name, entry);
        by_lower_name_.emplace(lower_case(name), entry);
    };
    for (std::size_t clip = 0; clip < clips_.size(); ++clip) add(clips_[clip].name, {clip});
    for (std::size_t clip = 0; clip < clips_.size(); ++clip) {
        const std::vector<TagClip::Member>& members = clips_[clip].members;
        for (std::size_t member = 0; member < members.size(); ++member) add(members[member].tag.name, {clip, member});
    }
}

std::vector<std::string> TagClips::names() const {
    std::vector<std::string> names;
    for (const TagClip& clip : clips_) names.push_back(clip.name);
    return names;
}

std::string TagClips::letters() const {
    std::string all;
    for (const SourceTag& letter : letters_) {
        if (letter.name.size() == 1 && !all.ends_with(letter.name)) all += letter.name;
    }
    return all;
}

std::optional<TagClip> TagClips::spell(const std::string& word) const {
    TagClip clip{word};
    for (const SourceTag& tag : clip_from_letters(letters_, word)) clip.members.push_back({tag, tag.angle});
    return clip.members.empty() ? std::nullopt : std::optional(std::move(clip));
}

std::optional<TagClip> TagClips::find(const std::string& name) const {
    auto found = by_name_.find(name);
    if (found == by_name_.end()) {
        found = by_lower_name_.find(lower_case(name));
        if (found == by_lower_name_.end()) return spell(name);
    }
    const auto& [clip, member] = found->second;
    return member ? TagClip{name, {clips_[clip].members[*member]}} : clips_[clip];
}

}  // namespace bestiary::baker
