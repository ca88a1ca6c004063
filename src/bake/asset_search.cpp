#include "bake/asset_search.h"

#include "language/keys/definitions.h"
#include "language/keys/interface_art.h"

namespace bestiary::baker {

const std::vector<Node>& entries_in(const Node& tree, std::string_view key) {
    static const std::vector<Node> none;
    const Node* table = tree.find(key);
    return table != nullptr && table->type == Node::Type::table ? table->children : none;
}

std::vector<const Node*> find_surface_art(const Node& tree) {
    std::vector<const Node*> art{tree.find("floor"), tree.find("ceiling"), tree.find("sky")};
    std::erase_if(art, std::not_fn(is_art));
    return art;
}

std::vector<const Node*> find_game_art(const Node& game) {
    std::vector<const Node*> art{game.find("icon"), game.find("cursor")};
    const InterfaceArt interface = find_interface_art(game);
    art.insert(art.end(), interface.icons.begin(), interface.icons.end());
    for (const Node* panel : interface.panels) art.push_back(&art_of_panel(*panel));
    for (const Node& particles : entries_in(game, "particles")) art.push_back(particles.find("sprite"));
    std::erase(art, nullptr);
    return joined(std::move(art), find_surface_art(game));
}

}  // namespace bestiary::baker
