// The reference page, made from the same tables that read a game's files.
#include <bestiary/tools/starter.h>

#include <fmt/format.h>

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
        "# Reference\n\nEvery key and word that a game can use. `bestiary reference` writes this page from the tables "
        "that read them.\n[games.md](games.md), [rules.md](rules.md), [screens.md](screens.md) and "
        "[sprites.md](sprites.md) show how they fit "
        "together.\n";
    std::vector<KeySection> sections = definition_key_docs();
    sections.push_back({"game.toml: one of `fonts`", font_key_docs()});
    sections.push_back({"A `sprite` table", sprite_key_docs()});
    sections.push_back({"A `sprite` table: one of its `clips`", clip_key_docs()});
    sections.push_back({"A scenario in `tests/`", scenario_key_docs()});
    for (const KeySection& section : sections) {
        page += table(section.title, "Key | Value");
        for (const KeyDoc& key : section.keys) page += row(key.name, key.form, key.meaning);
    }

    page += table("Rules: built-in variables", "Name | Type");
    for (const BuiltinVariable& variable : builtin_variables()) {
        page += row(variable.name, describe(variable.type), variable.meaning);
    }
    page += table("Rules: values and conditions", "Word | Type");
    for (const Word<ExprOp>& word : expression_words()) {
        const char* of_another = (word.traits & of_others) != 0 ? " †" : "";
        page +=
            row(signature(word.name, word.parameters), std::string(describe(word.result)) + of_another, word.meaning);
    }
    page += "\n† Can also be asked of another creature, as in `target.state`.\n";
    page += table("Rules: actions", "Word | Needs a body");
    for (const Word<ActionOp>& word : action_words()) {
        page +=
            row(signature(word.name, word.parameters), (word.traits & needs_body) != 0 ? "yes" : "no", word.meaning);
    }
    page += "\n## Rules: messages\n\n| Key | When |\n|---|---|\n";
    for (const BuiltinMessage& message : builtin_messages())
        page += fmt::format("| `on.{}` | {} |\n", message.name, message.meaning);
    return page + fmt::format(
                      "\n## Buttons and sticks\n\nA key is named by its place on a US keyboard.\n\n"
                      "Buttons: `{}`.\n\nSticks: `{}`.\n",
                      fmt::join(button_names(), "` `"), fmt::join(stick_names(), "` `"));
}

}  // namespace bestiary
