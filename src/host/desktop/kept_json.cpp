#include "host/kept_json.h"

#include <nlohmann/json.hpp>

namespace bestiary::host {

KeptJson parse_kept(const std::string& text) {
    const nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
    const auto format = json.find("format"), values = json.find("values");
    KeptJson parsed;
    if (format != json.end() && format->is_number_unsigned()) parsed.format = format->get<std::uint64_t>();
    if (values == json.end() || !values->is_object()) return parsed;
    std::vector<std::pair<std::string, double>> numbers;
    for (const auto& [name, value] : values->items()) {
        if (!value.is_boolean() && !value.is_number()) return parsed;
        numbers.emplace_back(name, value.is_boolean() ? (value.get<bool>() ? 1 : 0) : value.get<double>());
    }
    parsed.values = std::move(numbers);
    return parsed;
}

std::string print_kept(const Kept& kept) {
    using Json = nlohmann::json;
    Json values = Json::object();
    for (const auto& [name, value] : kept)
        values[name] = value.raw % Number::one == 0 ? Json(value.raw / Number::one) : Json(value.to_double());
    const Json file{{"format", kept_format}, {"values", std::move(values)}};
    return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace bestiary::host
