#include "bake/private_paths.h"

#include <set>

#include "core/paths.h"
#include "model/bundle/format.h"

namespace bestiary::baker {
namespace {

// Calls a function for every string that a bundle stores. Paths can be in keys, source locations, map properties and
// clip names, so this visits every field instead of a list of known ones.
template <typename Function>
class StringVisitor {
public:
    explicit StringVisitor(Function function) : function_(std::move(function)) {}

    template <typename... T>
    void operator()(T&... values) {
        (visit(values), ...);
    }

private:
    void visit(std::string& text) { function_(text); }
    void visit(Sound& sound) { function_(sound.name); }  // `Sound::file` holds audio data, not a path.
    void visit(std::shared_ptr<const Atlas>& /*pixels*/) {}

    template <typename T>
    void visit(std::optional<T>& value) {
        if (value) visit(*value);
    }

    template <typename T>
    void visit(std::vector<T>& items) {
        if constexpr (std::is_class_v<T>) {
            for (T& item : items) visit(item);
        }
    }

    template <typename T>
    void visit(T& value) {
        if constexpr (std::is_class_v<T>) bundle::fields(value, *this);
    }

    Function function_;
};

// Collects the strings that a rule puts in single quotes, as in `door.leads_to == '../maps/cave.tmx'`.
void add_quoted_names(const std::string& text, std::set<std::string>& names) {
    for (std::size_t open = text.find('\''); open != std::string::npos;) {
        const std::size_t close = text.find('\'', open + 1);
        if (close == std::string::npos) return;
        names.insert(text.substr(open + 1, close - open - 1));
        open = text.find('\'', close + 1);
    }
}

}  // namespace

Package without_private_paths(Package package) {
    // Shortening any of these strings would change how the game looks or plays.
    std::set<std::string> in_use;
    for (const Text& text : package.shaped_texts.texts) in_use.insert(text.source);
    for (const char* key : {"name", "id"}) {
        if (const Node* node = package.game.find(key)) in_use.insert(node->text);
    }
    StringVisitor find_quoted([&](const std::string& text) { add_quoted_names(text, in_use); });
    find_quoted(package);

    StringVisitor shorten([&](std::string& text) {
        const std::string_view shortened = without_outside_folders(text);
        if (shortened.size() != text.size() && !in_use.contains(text)) text = std::string(shortened);
    });
    shorten(package);
    return package;
}

}  // namespace bestiary::baker
