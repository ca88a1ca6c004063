#include "host/kept_json.h"

#include "platform/web/bridge.h"

namespace bestiary::host {

KeptJson parse_kept(const std::string& text) {
    KeptJson parsed;
    if (const double format = page_parse_kept(text.c_str()); format >= 0)
        parsed.format = static_cast<std::uint64_t>(format);
    const int count = page_count_kept();
    if (count < 0) return parsed;
    int index = 0;
    for (auto& [name, value] : parsed.values.emplace(static_cast<std::size_t>(count)))
        name = from_page(page_kept_entry(index++, &value)).value_or("");
    return parsed;
}

std::string print_kept(const Kept& kept) {
    std::vector<const char*> names;
    std::vector<double> values;
    for (const auto& [name, value] : kept) {
        names.push_back(name.c_str());
        values.push_back(value.to_double());
    }
    return from_page(page_print_kept(kept_format, kept.size(), names.data(), values.data())).value_or("");
}

}  // namespace bestiary::host
