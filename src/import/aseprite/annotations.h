// Reads a frame's annotations, which are its hitboxes, hurtboxes, pivot and events, from the names and user data in an
// Aseprite file or its export.
#pragma once

#include <string_view>

#include "import/import_job.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

// Returns the role that a layer's or a slice's name gives it, such as `hit` for "Hitbox 2".
Role role_in_name(std::string_view name);
// Returns a layer's role. `inherited` is the role of the group that holds the layer, or `body` if it is in no group. A
// layer that is named as a hitbox or a hurtbox has that role. Any other takes its group's role, unless that is `body`.
Role role_of_layer(std::string_view name, Role inherited);
inline bool gives_boxes(Role role) { return role == Role::hit || role == Role::hurt; }

// Returns the names of the events in user data such as `event:step, event: dust`.
std::vector<std::string> events_in(const std::string& text);

// Adds annotations to a sprite's frames. It throws `ImportError` once there are more than `max_annotations` boxes and
// events.
class FrameAnnotator {
public:
    explicit FrameAnnotator(std::vector<SourceFrame>& frames) : frames_(frames) {}

    void add_box(std::size_t frame, Role role, Rect box);
    void add_events(std::size_t frame, const std::vector<std::string>& names);
    // Adds the boxes and the pivot that the slices define.
    void add_slices(const std::vector<SourceSlice>& slices);

private:
    void add_pivots(const std::vector<SourceSlice>& slices);

    std::vector<SourceFrame>& frames_;
    Budget annotations_{max_annotations, "its frames pass the limit of {} boxes and events"};
};

}  // namespace bestiary::importers::aseprite
