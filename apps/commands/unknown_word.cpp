#include "unknown_word.h"

#include <algorithm>

#include <bestiary/tools/spelling.h>
#include <fmt/format.h>

namespace bestiary::cli {
namespace {

bool is_option(const std::string& word) { return word.starts_with('-') && word != "--"; }

// CLI11 keeps a group of options as a subcommand with no name.
std::vector<std::string> option_names(const CLI::App& command) {
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    for (const CLI::App* group : command.get_subcommands({})) {
        if (!group->get_name().empty()) continue;
        for (std::string& name : option_names(*group)) {
            if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
        }
    }
    return names;
}

std::string unknown_command(const CLI::App& app, const Games& games, const std::string& word) {
    if (word == "help" || word == "version") return fmt::format(R"(no command "{0}"; did you mean "--{0}"?)", word);
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
    if (!games.is_own() && games.exists(word)) {
        const std::vector<CLI::App*> given = app.get_subcommands();
        return fmt::format(R"("{0}" is not a command, and a command must come first; did you mean "bestiary {1} {0}"?)",
                           word, given.empty() ? "play" : given.front()->get_name());
    }
    const std::string hint = suggestion(word, commands);
    return fmt::format(R"(no command "{}"{})", word,
                       hint.empty() ? fmt::format("; there are: {}", fmt::join(commands, ", ")) : hint);
}

// `command` is the app itself for an option that comes before any command.
std::string unknown_option(const CLI::App& app, const CLI::App& command, const std::string& word) {
    const std::string option = word.substr(0, word.find('='));
    const std::string message = &command == &app ? fmt::format(R"(no option "{}" before a command)", option)
                                                 : fmt::format(R"({} has no option "{}")", command.get_name(), option);
    std::vector<std::string> owners;
    for (const CLI::App* other : app.get_subcommands({})) {
        if (std::ranges::count(option_names(*other), option) > 0) owners.push_back(other->get_name());
    }
    if (!owners.empty()) return fmt::format("{}; it goes after: {}", message, fmt::join(owners, ", "));
    const std::string hint = suggestion(option, option_names(command));
    return message + (hint.empty() ? "; --help lists the options" : hint);
}

}  // namespace

std::optional<std::string> unknown_word(const CLI::App& app, const Games& games) {
    const std::vector<std::string> before_command = app.remaining();
    if (!before_command.empty()) {
        const std::string& word = before_command.front();
        return is_option(word) ? unknown_option(app, app, word) : unknown_command(app, games, word);
    }
    for (const CLI::App* command : app.get_subcommands()) {
        const std::vector<std::string> unused = command->remaining();
        const auto option = std::ranges::find_if(unused, is_option);
        if (option != unused.end()) return unknown_option(app, *command, *option);
    }
    return std::nullopt;
}

}  // namespace bestiary::cli
