// Generates docs/reference.md from the same tables of keys and words that are used to read a game's files.
#include <bestiary/tools/starter.h>

#include <fmt/format.h>

#include "bake/generation/generate_keys.h"
#include "bake/sprite/sprite_keys.h"
#include "bake/text/font_keys.h"
#include "language/keys/definitions.h"
#include "language/rules/vocabulary.h"
#include "tools/starter/scenario_keys.h"

namespace bestiary {

using namespace tools;

namespace {

std::string table(std::string_view title, std::string_view columns) {
    return fmt::format("\n## {}\n\n| {} | Meaning |\n|---|---|---|\n", title, columns);
}

std::string row(std::string_view name, std::string_view middle, std::string_view meaning) {
    return fmt::format("| `{}` | {} | {} |\n", name, middle, meaning);
}

}  // namespace

std::string reference_manual() {
    std::string page =
        "# Reference\n\nThis page lists every key of a game's TOML files and every word of the rule language. The "
        "command `bestiary reference`\ngenerates it from the engine's own tables. For explanations and examples, see "
        "[games.md](games.md), [rules.md](rules.md),\n[screens.md](screens.md) and [sprites.md](sprites.md).\n";
    std::vector<KeySection> sections = definition_key_docs();
    sections.push_back({"game.toml: one of `fonts`", font_key_docs()});
    sections.push_back({"A level: `generate`", generate_key_docs()});
    sections.push_back({"A level: one of `generate.rooms`", pool_item_key_docs()});
    sections.push_back({"A `sprite` table", sprite_key_docs()});
    sections.push_back({"A `sprite` table: one of its `clips`", clip_key_docs()});
    sections.push_back({"A scenario in `tests/`", scenario_key_docs()});
    for (const KeySection& section : sections) {
        page += table(section.title, "Key | Value");
        for (const KeyDoc& key : section.keys) page += row(key.name, key.form, key.meaning);
    }

    page += table("Rules: built-in variables", "Name | Type");
    for (const BuiltinVariable& variable : builtin_variables()) {
        if (variable.meaning != nullptr) page += row(variable.name, describe(variable.type), variable.meaning);
    }
    page += table("Rules: values and conditions", "Word | Type");
    for (const Word<ExprOp>& word : expression_words())
        page += row(signature(word.name, word.parameters), describe(word.result), word.meaning);
    page += "\nAny word about a creature can also be asked of another one, as in `target.sees`.\n";
    page += table("Rules: actions", "Word | Needs a body");
    for (const Word<ActionOp>& word : action_words()) {
        page += row(signature(word.name, word.parameters), (word.properties & needs_body) != 0 ? "yes" : "no",
                    word.meaning);
    }
    page += "\n## Rules: messages\n\n| Key | When |\n|---|---|\n";
    for (const BuiltinMessage& message : builtin_messages())
        page += fmt::format("| `on.{}` | {} |\n", message.name, message.meaning);
    return page + fmt::format(
                      "\n## Buttons and sticks\n\nThese are the names that input bindings can use. A keyboard key is "
                      "named by its position on a US layout.\n\n"
                      "Buttons: `{}`.\n\nSticks: `{}`.\n",
                      fmt::join(button_names(), "` `"), fmt::join(stick_names(), "` `"));
}

}  // namespace bestiary
