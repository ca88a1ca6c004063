// An art file's tags, gathered into clips.
#pragma once

#include <map>

#include "bake/layer.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::baker {

struct TagClip {
    struct Member {
        SourceTag tag;
        std::optional<Angle> angle;
    };

    std::string name;
    std::vector<Member> members;  // One for each direction.
};

class TagClips {
public:
    // `faces` is the direction of a tag that names none.
    TagClips(const SourceSprite& art, Angle faces);

    // Their names differ. A file with no tags has the one clip `idle`.
    const std::vector<TagClip>& all() const { return clips_; }
    std::vector<std::string> names() const;
    // A clip, a single tag by its full name, or DOOM frames by their letters. Letter case matters only between names
    // that differ in no more.
    std::optional<TagClip> find(const std::string& name) const;

    // Of its DOOM frames, if it has any.
    std::string letters() const;

private:
    struct Entry {
        std::size_t clip = 0;
        std::optional<std::size_t> member;
    };

    void index_names();
    std::optional<TagClip> spell(const std::string& word) const;

    std::vector<TagClip> clips_;
    std::vector<SourceTag> letters_;
    std::map<std::string, Entry> by_name_;
    std::map<std::string, Entry> by_lower_name_;
};

}  // namespace bestiary::baker
