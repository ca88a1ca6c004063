// Reads the names that Aseprite gives the frames of an exported sheet. They are the only record of which file, layer,
// tag and frame each picture came from: the lists of tags and slices always describe the whole files.
#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string_view>

#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

// The parts of one frame's name. A part that the name lacks is empty.
struct FrameName {
    std::string title;  // The name of the Aseprite file, without its extension.
    std::string layer;
    std::string tag;
    std::optional<int> number;
};

inline bool any_names_a_tag(std::span<const FrameName> names) {
    return std::ranges::any_of(names, [](const FrameName& name) { return !name.tag.empty(); });
}

// Finds tags by the way that a frame's name spells them. A tag name format such as `{title}_{tag}` adds words to the
// names in the list of tags, but not to those in the names of frames.
class TagIndex {
public:
    explicit TagIndex(const std::vector<SourceTag>& tags);

    // Returns the indices, in ascending order, of the tags that have exactly this name.
    std::span<const int> named(std::string_view spelling) const { return look_up(whole_, spelling); }
    // Returns the tags that have exactly this name, or if there are none, the tags whose names begin or end with these
    // words.
    std::span<const int> matching(std::string_view spelling) const;

private:
    using Index = std::map<std::string, std::vector<int>, std::less<>>;

    static std::span<const int> look_up(const Index& index, std::string_view spelling);

    Index whole_;
    Index partial_;
};

// The tags and the layers that an export lists.
struct ExportLists {
    const std::vector<SourceTag>& tags;
    TagIndex index{tags};
    std::set<std::string, std::less<>> layers;
};

// Parses names in Aseprite's default format, `title (layer) #tag 0.aseprite`. Returns nothing if they have another
// format.
std::optional<std::vector<FrameName>> read_default_names(const std::vector<SourceFrame>& frames,
                                                         const ExportLists& lists);
// Parses names in any other format. It looks in each name for a listed layer, a number and, if `with_tags`, a listed
// tag. The rest of the name is the title.
std::vector<FrameName> read_custom_names(const std::vector<SourceFrame>& frames, const ExportLists& lists,
                                         bool with_tags);

}  // namespace bestiary::importers::aseprite
