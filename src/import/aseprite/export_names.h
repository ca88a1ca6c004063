// Reads the names that Aseprite gives the frames of an exported sheet. They are the only record of which file, layer,
// tag and frame each picture came from: the lists of tags and slices always describe the whole files.
#pragma once

#include <map>
#include <span>
#include <string_view>

#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

// A part that the name does not have is empty.
struct FrameName {
    std::string title;  // Of the file.
    std::string layer;
    std::string tag;
    std::optional<int> number;
};

// Finds tags by the way that a frame's name spells them. A tag name format such as `{title}_{tag}` adds words to the
// names in the list of tags, but not to those in the names of frames.
class TagIndex {
public:
    explicit TagIndex(const std::vector<SourceTag>& tags);

    // In rising order: the tags of just this name.
    std::span<const int> named(std::string_view spelling) const { return look_up(whole_, spelling); }
    // The same, or if there are none, the tags whose names begin or end with these words.
    std::span<const int> matching(std::string_view spelling) const;

private:
    using Index = std::map<std::string, std::vector<int>, std::less<>>;

    static std::span<const int> look_up(const Index& index, std::string_view spelling);

    Index whole_;
    Index partial_;
};

// What an export lists besides its frames.
struct ExportLists {
    const std::vector<SourceTag>& tags;
    TagIndex index{tags};
    std::set<std::string, std::less<>> layers;
};

// For Aseprite's own format, `title (layer) #tag 0.aseprite`. Nothing if the names have another form.
std::optional<std::vector<FrameName>> read_default_names(const std::vector<SourceFrame>& frames,
                                                         const ExportLists& lists);
// For any other format. It looks for a listed layer, a listed tag (if asked) and a number, and the rest is the title.
std::vector<FrameName> read_custom_names(const std::vector<SourceFrame>& frames, const ExportLists& lists,
                                         bool with_tags);

}  // namespace bestiary::importers::aseprite
