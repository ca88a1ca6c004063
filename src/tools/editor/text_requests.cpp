// Answers the web editor's requests about the text of a file. Those that help with TOML take the file's `path` and its
// present `text`. Their positions count UTF-16 code units, as JavaScript does.
#include "tools/editor/requests.h"
#include "tools/editor/text/game_names.h"
#include "tools/editor/text/text_help.h"

namespace bestiary::tools::editor {
namespace {

// Converts between the two ways to count positions in a text. Each position must be at or after the one before it.
class TextPositions {
public:
    explicit TextPositions(std::string_view text) : text_(text) {}

    std::size_t to_bytes(std::size_t units) {
        while (units_ < units && bytes_ < text_.size()) pass_character();
        return bytes_;
    }

    std::size_t to_units(std::size_t bytes) {
        while (bytes_ < std::min(bytes, text_.size())) pass_character();
        return units_;
    }

private:
    void pass_character() {
        const std::size_t size = first_character(text_.substr(bytes_)).size();
        bytes_ += size;
        units_ += size == 4 ? 2 : 1;
    }

    std::string_view text_;
    std::size_t bytes_ = 0;
    std::size_t units_ = 0;
};

text_help::EditedText edited_text(const EditedGame& game, const Json& arguments) {
    return {game.source, game.content ? &game_of(*game.content) : nullptr, arguments.at("path"), arguments.at("text")};
}

Json completion_as_json(const text_help::Completion& completion, std::string_view text) {
    Json list = Json::array();
    for (const text_help::Suggestion& one : completion.suggestions) {
        Json& entry = list.emplace_back();
        const std::pair<const char*, std::string_view> texts[] = {
            {"label", one.label},   {"kind", one.kind},   {"parameters", one.parameters},
            {"detail", one.detail}, {"doc", one.doc},     {"file", one.definition.file},
            {"before", one.before}, {"after", one.after}, {"closing", one.closing}};
        for (const auto& [name, value] : texts) {
            if (!value.empty()) entry[name] = value;
        }
        if (one.definition.line != 0) entry["line"] = one.definition.line;
        if (one.rank != 0) entry["rank"] = one.rank;
    }
    TextPositions positions(text);
    Json value;
    value["from"] = positions.to_units(completion.from);
    value["to"] = positions.to_units(completion.to);
    value["suggestions"] = std::move(list);
    return value;
}

// Returns what can be written at the cursor, which is `at`.
Result<Json> complete_text(EditedGame& game, const Json& arguments) {
    const text_help::EditedText edited = edited_text(game, arguments);
    const std::size_t cursor = TextPositions(edited.text).to_bytes(arguments.at("at"));
    return completion_as_json(text_help::complete(edited, cursor), edited.text);
}

// Returns the key, word or name whose letter is `at`.
Result<Json> explain_text(EditedGame& game, const Json& arguments) {
    const text_help::EditedText edited = edited_text(game, arguments);
    const std::size_t letter = TextPositions(edited.text).to_bytes(arguments.at("at"));
    return completion_as_json(text_help::explain(edited, letter), edited.text);
}

// Returns `[from, to, style]` for each token of the rules between `from` and `to`.
Result<Json> colour_text(EditedGame& game, const Json& arguments) {
    const text_help::EditedText edited = edited_text(game, arguments);
    TextPositions asked(edited.text), found(edited.text);
    const std::size_t from = asked.to_bytes(arguments.at("from")), to = asked.to_bytes(arguments.at("to"));
    Json list = Json::array();
    for (const text_help::ColouredRange& range : text_help::colour_rules(edited, from, to))
        list.push_back({found.to_units(range.from), found.to_units(range.to), range.style});
    return list;
}

// Returns the text of a file that comes with the engine, by the `path` that a Place gives it.
Result<Json> stock_file(EditedGame& /*game*/, const Json& arguments) {
    const std::string path = arguments.at("path");
    const std::string* text = text_help::stock_text(path);
    if (text == nullptr) return Problem{{path}, "the engine has no such file"};
    return Json(*text);
}

}  // namespace

RequestTable text_requests() {
    return {{"complete", complete_text},
            {"explain", explain_text},
            {"colour_rules", colour_text},
            {"stock_file", stock_file}};
}

}  // namespace bestiary::tools::editor
