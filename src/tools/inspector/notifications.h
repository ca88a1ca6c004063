// Shows messages along the top of the game: short-lived notifications, and the errors from the last hot reload.
#pragma once

#include <chrono>
#include <string>

#include <bestiary/error.h>

#include "tools/inspector/gui.h"

namespace bestiary::tools {

class Notifications {
public:
    // Shows a notification for a few seconds, in place of the previous one.
    void notify(std::string text, ImU32 color = colors::plain) {
        message_ = std::move(text);
        color_ = color;
        left_ = std::chrono::seconds(color == colors::plain ? 3 : 8);
    }

    // Shows the first problem as a notification, and prints all of them on the standard error stream.
    void notify(const Problems& problems) {
        print(problems);
        if (!problems.empty())
            notify(to_string(problems.front()), has_errors(problems) ? colors::bad : colors::highlight);
    }

    // Prints the problems, and shows the errors among them until the next call. It also hides the current notification.
    void set_errors(Problems problems) {
        print(problems);
        std::erase_if(problems, [](const Problem& problem) { return problem.warning; });
        errors_ = std::move(problems);
        left_ = {};
    }

    void show(float width, std::chrono::nanoseconds passed) {
        constexpr std::size_t max_shown = 5;
        left_ -= std::min(left_, passed);
        if (errors_.empty() && left_.count() == 0) return;
        ImGui::SetNextWindowBgAlpha(0.9F);
        begin_panel("notices", {0, 0}, {width, 0}, ImGuiWindowFlags_NoInputs);
        for (std::size_t i = 0; i < std::min(errors_.size(), max_shown); ++i)
            show_text(to_string(errors_[i]), colors::bad);
        if (!errors_.empty())
            show_text(errors_.size() > max_shown ? "The rest are in the terminal. The last good version plays on."
                                                 : "The last good version plays on.",
                      colors::faint);
        if (left_.count() > 0) show_text(message_, color_);
        ImGui::End();
    }

private:
    Problems errors_;
    std::string message_;
    ImU32 color_ = colors::plain;
    std::chrono::nanoseconds left_{};  // How much longer the notification is shown.
};

}  // namespace bestiary::tools
