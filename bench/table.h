// Reads the tab-separated tables that workloads come with.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <bestiary/error.h>

namespace bestiary::bench {

struct Column {
    std::string_view name;
    int min = 0;
    int max = 0;
};

template <typename Value>
using Table = std::vector<std::vector<Value>>;

// The first line must name the columns, and every other line must hold a number for each.
template <typename Value>
Result<Table<Value>> read_table(const std::filesystem::path& path, const std::vector<Column>& columns);

}  // namespace bestiary::bench
