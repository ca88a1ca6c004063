// Groups the tags of an art file, which are its named sequences of frames, into clips. For example, the tags
// `walk_left` and `walk_up` become two directions of the clip `walk`.
#pragma once

#include <map>

#include "bake/layer.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::baker {

// A clip that is made of one or more tags.
struct TagClip {
    struct Member {
        SourceTag tag;
        std::optional<Angle> angle;
    };

    std::string name;
    std::vector<Member> members;  // There is one member for each direction.
};

// All the clips of one art file, which can be looked up by name.
class TagClips {
public:
    // `faces` is the direction of a tag that names none.
    TagClips(const SourceSprite& art, Angle faces);

    // Returns the clips, each of which has a different name. A file with no tags has one clip, `idle`.
    const std::vector<TagClip>& all() const { return clips_; }
    std::vector<std::string> names() const;
    // Finds a clip by its name, a single tag by its full name, or a sequence of DOOM frames by their letters, such as
    // "ABCD". DOOM names each frame of a sprite with one letter. An exact match is preferred, and otherwise case is
    // ignored.
    std::optional<TagClip> find(const std::string& name) const;

    // Returns the letters of the file's DOOM frames, or an empty string if it has none.
    std::string letters() const;

private:
    // What a name refers to: a whole clip, or one of its members.
    struct Entry {
        std::size_t clip = 0;
        std::optional<std::size_t> member;
    };

    std::optional<TagClip> spell(const std::string& word) const;

    std::vector<TagClip> clips_;
    std::vector<SourceTag> letters_;  // The tags that are single DOOM frames.
    std::map<std::string, Entry> by_name_;
    std::map<std::string, Entry> by_lower_name_;
};

}  // namespace bestiary::baker
