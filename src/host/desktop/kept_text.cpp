#include "host/kept_text.h"

#include <nlohmann/json.hpp>

namespace bestiary::host {

using Json = nlohmann::json;

std::optional<KeptText> parse_kept(const std::string& text) {
    const Json json = Json::parse(text, nullptr, false);
    const auto format = json.find("format"), values = json.find("values");
    if (format == json.end() || !format->is_number_unsigned()) return std::nullopt;
    KeptText parsed{format->get<double>()};
    if (values == json.end() || !values->is_object()) return parsed;
    Kept kept;
    for (const auto& [name, value] : values->items()) {
        if (!value.is_boolean() && !value.is_number()) return parsed;
        kept[name] = value.is_boolean() ? Number(value.get<bool>() ? 1 : 0) : nearest_number(value.get<double>());
    }
    parsed.values = std::move(kept);
    return parsed;
}

std::string print_kept(const Kept& kept) {
    Json values = Json::object();
    for (const auto& [name, value] : kept)
        values[name] = value.raw % Number::one == 0 ? Json(value.raw / Number::one) : Json(value.to_double());
    return Json{{"format", kept_format}, {"values", std::move(values)}}.dump(2, ' ', false,
                                                                             Json::error_handler_t::replace) +
           "\n";
}

}  // namespace bestiary::host
