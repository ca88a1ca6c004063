// What the viewer looks at: a creature's clips, or some levels. Both are drawn as a game draws them, but no rule runs.
#pragma once

#include <memory>
#include <string>

#include <bestiary/draw.h>
#include <bestiary/tools/exhibit.h>

#include "tools/layer.h"

namespace bestiary::tools {

// Where the viewer had got to, in terms that outlast an edit.
struct Bookmark {
    std::string clip;
    Angle direction;
    std::uint32_t step = 0;
    int level = 0;
    std::optional<FloatPair> middle;
};

class Subject {
public:
    virtual ~Subject() = default;

    // Each part is -1, 0 or 1.
    virtual void press(Point arrow, int page) = 0;
    virtual void pan(double /*across*/, double /*down*/) {}
    // In the units of Time.
    virtual void advance(double time) = 0;
    virtual void step(int frames) = 0;

    virtual Bookmark bookmark() const = 0;
    // What the first zoom should fit.
    virtual Size extent() const = 0;
    virtual std::string status() const = 0;
    virtual std::string keys() const = 0;
    virtual void draw(Size size, bool with_boxes, DrawList& list) = 0;
};

std::unique_ptr<Subject> creature_subject(const Exhibit& exhibit, const Bookmark& from);
std::unique_ptr<Subject> level_subject(const Exhibit& exhibit, const Bookmark& from);

inline std::unique_ptr<Subject> subject_of(const Exhibit& exhibit, const Bookmark& from = {}) {
    return (exhibit.creature != KindId::none ? creature_subject : level_subject)(exhibit, from);
}

// For a count that is not 0.
inline std::size_t wrapped(std::size_t index, int by, std::size_t count) { return (index + count + by) % count; }

}  // namespace bestiary::tools
