// Adds up the time that each rule takes, so that the inspector can name the slowest.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <bestiary/content.h>

#include "model/node.h"
#include "tools/layer.h"

namespace bestiary::tools {

class RuleProfile {
public:
    // A rule that several kinds inherit counts as one.
    struct Cost {
        std::string place;  // The rule's file and line.
        std::string text;
        double ms = 0;  // A moving average of the milliseconds in a tick, summed over all threads.
        double ms_in_this_tick = 0;
    };

    static std::int64_t now();
    // Charges a rule of this content for the time since `began`, which came from `now`. Any thread may call it.
    void add(const Content& content, const Node& rule, std::int64_t began);
    void end_tick();

    // Returns at most `count` rules, the slowest first.
    std::vector<Cost> slowest(std::size_t count) const;

private:
    std::mutex mutex_;
    std::optional<Content> content_;  // It keeps the nodes of `by_node_` alive.
    std::map<std::pair<std::string, std::string>, Cost> costs_;
    std::unordered_map<const Node*, Cost*> by_node_;
};

}  // namespace bestiary::tools
