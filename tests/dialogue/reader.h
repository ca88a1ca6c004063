// A game with some Yarn, and a player who reads it.
#pragma once

#include <bestiary/play.h>
#include <nlohmann/json.hpp>

#include "support/stage.h"

namespace bestiary::test {

using Lines = std::vector<std::string>;

inline std::string node(const std::string& title, const std::string& body) {
    return "title: " + title + "\n---\n" + body + "\n===\n";
}

// Pressing `left` starts the node Start, whose first line is line 3 of the file.
inline Draft with_yarn(const std::string& start, const std::string& more_nodes = "", const std::string& toml = "") {
    return Draft()
        .game("on.press.left = ['talk(Start)']\n" + toml)
        .file("dialogue/a.yarn", node("Start", start) + more_nodes);
}

class Reader : public Stage {
public:
    using Stage::Stage;

    // Plays one tick, and notes each line as "Speaker: text" and each choice as "-> text".
    void tick(PlayerInput given = {}) {
        player() = given;
        run();
        player() = {};
        const nlohmann::json trace = nlohmann::json::parse(trace_line(world));
        for (const nlohmann::json& event : trace["events"]) {
            if (event["type"] == "line") {
                const nlohmann::json& speaker = event["speaker"];
                heard.push_back((speaker.is_null() ? "" : speaker.get<std::string>() + ": ") +
                                event["text"].get<std::string>());
            } else if (event["type"] == "choice") {
                heard.push_back("-> " + event["text"].get<std::string>());
            }
        }
    }
    void push(Action action) { tick({.pressed = PlayerInput::bit(action)}); }
    void wait_for_typing() { run(120); }

    // Dismisses the present line, or takes the choice with this index.
    void answer(int choice = 0) {
        wait_for_typing();
        for (; choice > 0; --choice) push(Action::down);
        push(Action::confirm);
    }

    // Goes on until the box stays closed, with these choices and then always the first. Returns what was shown.
    Lines finish(const std::vector<int>& choices = {}) {
        std::size_t next = 0;
        for (int left = 100; left > 0 && world.screen() == "dialogue"; --left) {
            const bool is_choice = !heard.empty() && heard.back().starts_with("-> ");
            answer(is_choice && next < choices.size() ? choices[next++] : 0);
        }
        return std::exchange(heard, {});
    }
    Lines converse(const std::vector<int>& choices = {}) {
        push(Action::left);
        return finish(choices);
    }

    Lines heard;
};

}  // namespace bestiary::test
