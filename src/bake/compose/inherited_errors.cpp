#include "bake/compose/inherited_errors.h"

#include <algorithm>

#include <fmt/format.h>

#include "bake/compose/merge.h"
#include "language/keys/forms.h"

namespace bestiary::baker {
namespace {

// Returns the first text in double quotes in a message, which is the name that the message is about.
std::string subject_of(const Problem& problem) {
    const std::string& message = problem.message;
    const std::size_t open = message.find('"');
    return open == std::string::npos ? message : message.substr(open + 1, message.find('"', open + 1) - open - 1);
}

// Returns a text that is equal for one mistake in several creatures, even though its suggested fix differs among them.
std::string identity_of(const Problem& problem) {
    return to_string(Problem{problem.place, subject_of(problem), problem.warning});
}

bool declares_name(const Node& tree, const std::string& name) {
    const auto has_entry = [&](const char* key) {
        return tree.find(key) != nullptr && tree.find(key)->find(name) != nullptr;
    };
    return std::ranges::any_of(std::array{"vars", "states", "shapes", "define"}, has_entry) ||
           std::ranges::count(items_of(tree.find("timers")), name, &Node::text) > 0;
}

std::string as_trait_of(const std::vector<std::string>& kinds) {
    const std::size_t others = kinds.size() - 1;
    return fmt::format(R"(as a trait of "{}"{}: )", kinds.front(),
                       others == 0   ? ""
                       : others == 1 ? fmt::format(R"( and "{}")", kinds.back())
                                     : fmt::format(" and {} other creatures", others));
}

}  // namespace

std::string trait_is_no_creature(const std::string& trait) {
    return fmt::format(
        R"("{0}" is a trait, not a creature; make a file in creatures/ with like = [BASE, "{0}"], and name that)",
        trait);
}

void InheritedErrors::add_kind(const CreatureFile& file, std::vector<Ancestor> ancestors) {
    for (const Ancestor& ancestor : ancestors) {
        if (ancestor.is_in_trait || library_.is_only_trait(*ancestor.file))
            users_[ancestor.file->tree->place.file].insert(file.name);
    }
    kinds_[file.name] = {&file, std::move(ancestors)};
}

void InheritedErrors::attribute(const std::string& kind, std::span<const Problem> problems) {
    if (!kinds_.contains(kind)) return;
    for (const Problem& problem : problems) {
        found_in_[identity_of(problem)].insert(kind);
        if (!problem.warning) failed_.insert(kind);
    }
}

// A stock creature inherits from the stock file of a name, even if the game has its own file of that name. If the
// problem is about a name that only the game's file declares, this returns a message that says so.
std::string InheritedErrors::own_file_not_inherited(const Problem& problem, const Lineage& kind) const {
    const std::string name = subject_of(problem);
    const auto declares = [&](const Ancestor& ancestor) { return declares_name(*ancestor.file->tree, name); };
    if (declares_name(*kind.file->tree, name) || std::ranges::any_of(kind.ancestors, declares)) return "";
    for (const Ancestor& ancestor : kind.ancestors) {
        const auto own = library_.own().find(lower_case(ancestor.file->name));
        if (!is_stock(ancestor.child->tree->place) || own == library_.own().end()) continue;
        if (!own->second.tree || !declares_name(*own->second.tree, name)) continue;
        std::vector<std::string> likes;
        for (const Node& like : items_of(kind.file->tree->find("like"))) likes.push_back(like.text);
        likes.push_back(own->second.name);
        return fmt::format(R"("{}" is declared in {}, but the stock "{}" inherits from the stock "{}" and not from )"
                           R"(that file; to add that file as a trait of "{}", write like = ["{}"])",
                           name, own->second.path, ancestor.child->name, ancestor.file->name, kind.file->name,
                           fmt::join(likes, R"(", ")"));
    }
    return "";
}

// A stock file names a group only in a game that uses it, so that a new one takes no name away from an older game.
std::string InheritedErrors::stock_file_not_used(const Problem& problem) const {
    const std::string name = subject_of(problem);
    const bool has_suggestion = problem.message.ends_with('?');
    if (!problem.message.starts_with("no kind, team or tag ") || has_suggestion ||
        !library_.stock().contains(lower_case(name)))
        return "";
    return fmt::format(R"(no kind, team or tag "{0}": the stock "{0}" is not placed or spawned, and no creature has )"
                       R"(it as a trait; place it, or list it after a creature's base, as in like = [BASE, "{0}"])",
                       name);
}

std::string InheritedErrors::stock_trait_as_creature(const Problem& problem) const {
    const auto file = library_.stock().find(lower_case(subject_of(problem)));
    const bool is_trait = file != library_.stock().end() && is_stock_trait(file->second);
    return is_trait && problem.message.starts_with("no creature ") ? trait_is_no_creature(file->first) : "";
}

Problems InheritedErrors::explain(const Problems& problems) const {
    Problems explained;
    std::set<std::string> reported;
    for (Problem problem : problems) {
        const std::string identity = identity_of(problem);
        const auto found = found_in_.find(identity), users = users_.find(problem.place.file);
        std::string cause = stock_file_not_used(problem);
        if (cause.empty()) cause = stock_trait_as_creature(problem);
        if (cause.empty() && found != found_in_.end() && !problem.warning)
            cause = own_file_not_inherited(problem, kinds_.at(*found->second.begin()));
        if (!cause.empty()) problem.message = cause;
        if (users != users_.end()) {
            if (!reported.insert(identity).second) continue;
            // A problem that was not found in any one kind, such as an unknown key, concerns all that have the trait.
            std::vector<std::string> kinds;
            std::ranges::set_intersection(users->second, found != found_in_.end() ? found->second : users->second,
                                          std::back_inserter(kinds));
            const bool names_creature =
                problem.message.starts_with("for the art of ") || problem.message.starts_with("without ");
            if (!kinds.empty() && !names_creature) problem.message.insert(0, as_trait_of(kinds));
            // No creature that has the trait is at fault, so the trait itself has been placed or spawned.
            if (kinds.empty() && found != found_in_.end() && !problem.warning) {
                const CreatureFile& file = *kinds_.at(*found->second.begin()).file;
                if (library_.is_only_trait(file))
                    problem.message +=
                        fmt::format(" (it is placed or spawned alone, but {})", trait_is_no_creature(file.name));
            }
        }
        explained.push_back(std::move(problem));
    }
    return explained;
}

}  // namespace bestiary::baker
