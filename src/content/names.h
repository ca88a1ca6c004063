// Gives names small numbers, in the order that they are first met.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bestiary {

class Names {
public:
    std::size_t add(const std::string& name) {
        const auto [entry, is_new] = numbers_.try_emplace(name, names_.size());
        if (is_new) names_.push_back(name);
        return entry->second;
    }

    std::optional<std::size_t> find(std::string_view name) const {
        const auto entry = numbers_.find(name);
        return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
    }

    const std::vector<std::string>& all() const { return names_; }

private:
    std::map<std::string, std::size_t, std::less<>> numbers_;
    std::vector<std::string> names_;
};

}  // namespace bestiary
