// What `bestiary view` shows, and what its keys do. It has no window and no clock.
#pragma once

#include <memory>
#include <set>

#include <bestiary/draw_list.h>
#include <bestiary/tools/exhibit.h>

#include "core/buttons.h"
#include "platform/window.h"
#include "tools/viewer/subject.h"

namespace bestiary::tools {

class Viewer {
public:
    explicit Viewer(Exhibit exhibit, int level = 0);

    // After a save. The clip, the place and the settings stay.
    void replace(Exhibit exhibit);
    // Shown until the next `replace`.
    void complain(const Problems& problems);

    // False if it is to close.
    bool hear(const WindowEvent& event);
    void press(Button key);
    void release(Button key) { held_.erase(key); }
    void advance(double seconds);

    const Content& content() const { return exhibit_.content; }
    std::string status() const;
    void draw(Size window, DrawList& list);

private:
    double zoom() const;
    void fit(Size window);

    Exhibit exhibit_;
    std::unique_ptr<Subject> subject_;
    std::set<Button> held_;
    std::vector<std::string> complaints_;
    std::optional<int> zoom_;  // These two count in lists of steps.
    int speed_;
    bool is_paused_ = false;
    bool shows_boxes_;
};

}  // namespace bestiary::tools
