// Boxes, pivots and events, from the names and user data of an Aseprite file or its export.
#pragma once

#include <string_view>

#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

Role role_in_name(std::string_view name);
// `inherited` is the role of the group that holds the layer, or `body` if none does.
Role role_of_layer(std::string_view name, Role inherited);
inline bool gives_boxes(Role role) { return role == Role::hit || role == Role::hurt; }

// The names in text such as `event:step, event: dust`.
std::vector<std::string> events_in(const std::string& text);

// Refuses past `max_annotations`.
class FrameAnnotator {
public:
    explicit FrameAnnotator(std::vector<SourceFrame>& frames) : frames_(frames) {}

    void add_box(std::size_t frame, Role role, Rect box);
    void add_events(std::size_t frame, const std::vector<std::string>& names);
    // Their boxes, and the pivot.
    void add_slices(const std::vector<SourceSlice>& slices);

private:
    void add_pivots(const std::vector<SourceSlice>& slices);
    void count(std::int64_t annotations);

    std::vector<SourceFrame>& frames_;
    std::int64_t annotations_ = 0;
};

}  // namespace bestiary::importers::aseprite
