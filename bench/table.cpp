#include "table.h"

#include <sstream>
#include <string>

#include <fmt/format.h>

#include "core/files.h"

namespace bestiary::bench {

using namespace core;

template <typename Value>
Result<Table<Value>> read_table(const std::filesystem::path& path, const std::vector<Column>& columns) {
    const auto text = read_file(path, limits::text_bytes);
    if (!text) return text.problems();
    std::istringstream lines(*text);
    std::string line;
    Place place{path.string(), 1};

    std::getline(lines, line);
    std::istringstream header(line);
    for (const Column& column : columns) {
        if (std::string name; !(header >> name) || name != column.name) {
            return Problem{place, fmt::format("expected the heading \"{}\"", column.name)};
        }
    }

    Table<Value> table;
    while (std::getline(lines, line)) {
        ++place.line;
        std::istringstream fields(line);
        std::vector<Value>& row = table.emplace_back();
        for (const Column& column : columns) {
            Value& value = row.emplace_back();
            if (!(fields >> value) || value < column.min || value > column.max) {
                return Problem{place, fmt::format("{} must be a {}number from {} to {}", column.name,
                                                  std::is_integral_v<Value> ? "whole " : "", column.min, column.max)};
            }
        }
        if (std::string rest; fields >> rest)
            return Problem{place, fmt::format("\"{}\" is past the last column", rest)};
    }
    return table;
}

template Result<Table<int>> read_table(const std::filesystem::path&, const std::vector<Column>&);
template Result<Table<double>> read_table(const std::filesystem::path&, const std::vector<Column>&);

}  // namespace bestiary::bench
