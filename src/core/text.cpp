// Implements core/text.h, and the "did you mean" suggestions of <bestiary/tools/spelling.h>.
#include "core/text.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include <fmt/core.h>

namespace bestiary::core {
namespace {

constexpr std::size_t max_letters_compared = 64;
constexpr std::size_t max_names_listed = 12;

// Counts the insertions, deletions, substitutions and swaps of neighbouring letters that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1), above(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& c : lowered) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lowered;
}

std::string_view first_character(std::string_view text) {
    std::size_t size = 1;
    while (size < std::min<std::size_t>(text.size(), 4) && (text[size] & 0xc0) == 0x80) ++size;
    return text.substr(0, size);
}

std::string_view take_until(std::string_view& rest, std::string_view separators) {
    const std::string_view taken = rest.substr(0, rest.find_first_of(separators));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

std::string decimal_text(Number number) {
    std::string text = fmt::format("{}{}.{:06}", number.raw < 0 ? "-" : "", std::abs(number.raw / Number::one),
                                   std::abs(number.raw % Number::one));
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text;
}

LineReader::LineReader(std::string_view text) : rest_(text) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
}

bool LineReader::next(std::string_view& line) {
    if (rest_.empty()) return false;
    line = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++number_;
    return true;
}

bool is_utf16(std::string_view text) { return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"); }

}  // namespace bestiary::core

namespace bestiary {

using namespace core;

std::string suggestion(std::string_view unknown, const std::vector<std::string>& known) {
    const std::string wanted = lower_case(unknown.substr(0, max_letters_compared));
    const std::string* best = nullptr;
    std::size_t best_distance = std::max<std::size_t>(1, wanted.size() / 3) + 1;
    for (const std::string& name : known) {
        const std::size_t distance = edit_distance(wanted, lower_case(name.substr(0, max_letters_compared)));
        if (distance < best_distance && name != unknown) {
            best = &name;
            best_distance = distance;
        }
    }
    if (best != nullptr) return "; did you mean \"" + *best + "\"?";
    if (known.empty() || known.size() > max_names_listed) return "";
    std::string list = known.size() == 1 ? "; there is only: " : "; there are: ";
    for (const std::string& name : known) list += (&name == known.data() ? "" : ", ") + name;
    return list;
}

}  // namespace bestiary
