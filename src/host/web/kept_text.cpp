#include "host/kept_text.h"

#include "platform/web/bridge.h"

namespace bestiary::host {

std::optional<KeptText> parse_kept(const std::string& text) {
    KeptText parsed{page_parse_values(text.c_str())};
    if (parsed.format < 0) return std::nullopt;
    Kept kept;
    double value = 0;
    while (const std::optional<std::string> name = from_page(page_take_value(&value))) {
        if (std::isnan(value)) return parsed;
        kept[*name] = nearest_number(value);
    }
    parsed.values = std::move(kept);
    return parsed;
}

std::string print_kept(const Kept& kept) {
    for (const auto& [name, value] : kept) page_add_value(name.c_str(), value.to_double());
    return *from_page(page_print_values(kept_format));
}

}  // namespace bestiary::host
