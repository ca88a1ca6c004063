// What the workbench has to tell, along the top of the game.
#pragma once

#include <chrono>
#include <string>

#include <bestiary/error.h>

#include "tools/inspector/gui.h"

namespace bestiary::tools {

class Notices {
public:
    // It shows for a few seconds.
    void tell(std::string text, ImU32 color = ink::plain) {
        passing_ = std::move(text);
        color_ = color;
        left_ = std::chrono::seconds(color == ink::plain ? 3 : 8);
    }

    // They also go to the standard error stream.
    void tell(const Problems& problems) {
        print(problems);
        if (!problems.empty()) tell(to_string(problems.front()), has_errors(problems) ? ink::bad : ink::lit);
    }

    // They show until they are replaced.
    void set_mistakes(Problems problems) {
        print(problems);
        std::erase_if(problems, [](const Problem& problem) { return problem.warning; });
        mistakes_ = std::move(problems);
        left_ = {};
    }

    void show(float width, std::chrono::nanoseconds passed) {
        constexpr std::size_t most_shown = 5;
        left_ -= std::min(left_, passed);
        if (mistakes_.empty() && left_.count() == 0) return;
        ImGui::SetNextWindowBgAlpha(0.9F);
        begin_panel("notices", {0, 0}, {width, 0}, ImGuiWindowFlags_NoInputs);
        for (std::size_t i = 0; i < std::min(mistakes_.size(), most_shown); ++i) say(to_string(mistakes_[i]), ink::bad);
        if (!mistakes_.empty())
            say(mistakes_.size() > most_shown ? "The rest are in the terminal. The last good version plays on."
                                              : "The last good version plays on.",
                ink::faint);
        if (left_.count() > 0) say(passing_, color_);
        ImGui::End();
    }

private:
    Problems mistakes_;
    std::string passing_;
    ImU32 color_ = ink::plain;
    std::chrono::nanoseconds left_{};
};

}  // namespace bestiary::tools
