#include "bake/asset_search.h"

#include "core/limits.h"
#include "language/keys/definitions.h"

namespace bestiary::baker {

const std::vector<Node>& entries_in(const Node& tree, std::string_view key) {
    static const std::vector<Node> none;
    const Node* table = tree.find(key);
    return table != nullptr && table->type == Node::Type::table ? table->children : none;
}

std::vector<const Node*> find_elements(const Node& game) {
    std::vector<const Node*> elements;
    const auto add = [&](const Node& table, const char* key) {
        auto items = peek(table, key, form::list(form::node(""), "")).value_or(std::vector<const Node*>());
        std::erase_if(items, [](const Node* item) { return item->type != Node::Type::table; });
        std::copy_n(items.begin(), std::min<std::size_t>(items.size(), limits::elements), std::back_inserter(elements));
    };
    add(game, "hud");
    for (const Node& screen : entries_in(game, "screens")) {
        add(screen, "show");
        add(screen, "menu");
    }
    return elements;
}

std::vector<const Node*> find_surface_art(const Node& tree) {
    std::vector<const Node*> art{tree.find("floor"), tree.find("ceiling"), tree.find("sky")};
    std::erase_if(art, std::not_fn(is_art));
    return art;
}

std::vector<const Node*> find_game_art(const Node& game) {
    std::vector<const Node*> art{game.find("icon")};
    for (const Node* element : find_elements(game))
        art.insert(art.end(), {element->find("icon"), element->find("empty")});
    for (const Node& particles : entries_in(game, "particles")) art.push_back(particles.find("sprite"));
    std::erase(art, nullptr);
    return joined(std::move(art), find_surface_art(game));
}

}  // namespace bestiary::baker
