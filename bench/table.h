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

using Table = std::vector<std::vector<int>>;

// The first line must name the columns, and each of the others hold a whole number for each.
Result<Table> read_table(const std::filesystem::path& path, const std::vector<Column>& columns);

}  // namespace bestiary::bench
