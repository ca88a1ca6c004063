// An inputs file: one change a line, such as `30 +jump`, which acts in the tick that it names.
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
    struct Change {
        enum class Type { press, release, hold, tap, point, axis };

        std::int64_t tick = 0;
        std::size_t player = 0;
        Type type = Type::press;
        Action action{};
        Axis axis{};
        std::int16_t value = 0;
        Point at;
    };

    static Result<InputScript> parse(std::string_view text, const std::string& file, const Content& content);

    // The lines that give these inputs, the first of them in tick 1.
    static std::vector<std::string> lines_for(std::span<const Input> inputs, const Content& content);

    // Its ticks count from `after`, which must not be before the last of these.
    void append(const InputScript& more, std::int64_t after);
    std::int64_t last_tick() const { return changes_.empty() ? 0 : changes_.back().tick; }
    // Ticks must be asked for in rising order.
    const Input& input_for(std::int64_t tick);

private:
    std::vector<Change> changes_;
    std::size_t next_ = 0;
    Input input_;
};

}  // namespace bestiary::host
