// Answers the requests of the web editor's level painter and sprite editor.
#include <fmt/core.h>

#include "core/files.h"
#include "core/limits.h"
#include "tools/editor/requests.h"
#include "tools/editor/toml_edit.h"
#include "tools/editor/visual/handlers.h"

namespace bestiary::tools::editor {
namespace {

// Returns the argument `text`, or else what is in the project's `file`.
Result<std::string> text_to_edit(const EditedGame& game, const Json& arguments) {
    if (arguments.contains("text")) return arguments.at("text").get<std::string>();
    return read_file(game.source.folder / arguments.at("file").get<std::string>(), limits::text_bytes);
}

std::string json_as_toml(const Json& value) {
    // The JSON library would write a whole number such as 8 as 8.0.
    if (value.is_number_float()) return fmt::format("{}", value.get<double>());
    if (!value.is_structured()) return value.dump();
    std::string items;
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (!items.empty()) items += ", ";
        items += value.is_object() ? dotted_key({item.key()}) + " = " + json_as_toml(*item) : json_as_toml(*item);
    }
    return value.is_array() ? "[" + items + "]" : items.empty() ? "{}" : "{ " + items + " }";
}

// Returns the `text` of a TOML `file` after some `edits`, and writes nothing. An edit has a `key`, which is a list of
// its parts, and a `value`, which is null to remove the key. With `append`, the value is added to the key's list.
Result<Json> set_keys(EditedGame& game, const Json& arguments) {
    Result<std::string> text = text_to_edit(game, arguments);
    for (const Json& edit : arguments.at("edits")) {
        if (!text) break;
        using enum KeyEdit::Action;
        const Json& value = edit.at("value");
        const KeyEdit::Action action = value.is_null() ? remove : edit.value("append", false) ? append : set;
        text = edit_toml(std::move(*text), arguments.at("file"), {edit.at("key"), json_as_toml(value), action});
    }
    if (!text) return text.problems();
    return Json{{"text", *text}};
}

}  // namespace

RequestTable visual_requests() {
    return {{"set_keys", set_keys},           {"level_cells", level_cells}, {"level_palette", level_palette},
            {"painted_level", painted_level}, {"map_picture", map_picture}, {"creature_clip", creature_clip}};
}

}  // namespace bestiary::tools::editor
