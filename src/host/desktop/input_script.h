// Reads and writes input scripts, which drive headless play and scenarios. Each line is one change to the input. For
// example, `30 +jump` presses jump in tick 30. Ticks count from 1.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/input.h>

#include "host/layer.h"

namespace bestiary::host {

class InputScript {
public:
    // One line of a script. `type` decides which of the later fields apply. `hold`, written `=jump`, makes an action
    // held without a press.
    struct Change {
        enum class Type { press, release, hold, tap, point, axis, aim };

        std::int64_t tick = 0;
        std::size_t player = 0;  // Counted from 0, although a script calls the first player `p1`.
        Type type = Type::press;
        Action action{};
        Axis axis{};
        std::int16_t value = 0;
        Point at;
        // For `aim`. A tap or a move of the pointer has `Aiming::pointer` if it aims as well.
        Aiming aiming = Aiming::none;
        Angle direction;
    };

    static Result<InputScript> parse(std::string_view text, const std::string& file, const Content& content);

    // Returns the lines of a script that reproduces `inputs`, of which the first is for tick 1.
    static std::vector<std::string> lines_for(std::span<const Input> inputs, const Content& content);

    // Adds the changes of `more`, with `after` added to their ticks. `after` must not be less than `last_tick()`.
    void append(const InputScript& more, std::int64_t after);
    std::int64_t last_tick() const { return changes_.empty() ? 0 : changes_.back().tick; }
    // Returns the input for a tick. Calls must be in increasing order of tick.
    const Input& input_for(std::int64_t tick);

private:
    std::vector<Change> changes_;
    std::size_t next_ = 0;
    Input input_;
};

}  // namespace bestiary::host
