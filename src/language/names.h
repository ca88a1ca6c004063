// A string table, which numbers names from 0 in the order in which they are first added.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"
#include "language/layer.h"

namespace bestiary::language {

// Returns the index of a name in a plain list of names.
inline std::optional<std::size_t> position_in(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

class Names {
public:
    // Returns the name's number. The name is added if it is new.
    std::size_t add(const std::string& name) {
        const auto [entry, is_new] = numbers_.try_emplace(name, names_.size());
        if (is_new) names_.push_back(name);
        if (is_new) in_lower_case_.try_emplace(lower_case(name), entry->second);
        return entry->second;
    }

    std::optional<std::size_t> find(std::string_view name) const {
        const auto entry = numbers_.find(name);
        return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
    }

    // Returns the first name that equals this one when letter case is ignored, or null.
    const std::string* like(std::string_view name) const {
        const auto entry = in_lower_case_.find(lower_case(name));
        return entry == in_lower_case_.end() ? nullptr : &names_[entry->second];
    }

    const std::vector<std::string>& all() const { return names_; }

private:
    std::map<std::string, std::size_t, std::less<>> numbers_;
    std::map<std::string, std::size_t> in_lower_case_;
    std::vector<std::string> names_;
};

}  // namespace bestiary::language
