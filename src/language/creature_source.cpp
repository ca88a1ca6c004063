// Turns a creature that is defined in C++ into the same tree that a TOML file gives. Each C++ function is registered as
// an extension, and the tree's rules call it by a generated name.
#include <bestiary/bake.h>

#include <fmt/core.h>

#include "language/compile.h"

namespace bestiary {

using namespace language;

namespace {

class CreatureTreeBuilder {
public:
    CreatureTreeBuilder(const std::string& name, Extensions& extensions)
        : place_{fmt::format("add_creature({})", name)}, extensions_(extensions) {}

    Node build(const CreatureSource& creature) {
        Node tree{.place = place_};
        Node& likes = creature.traits.empty() ? tree : add(tree, "like", Node::Type::list);
        add_text(likes, "like", creature.like);
        for (const std::string& trait : creature.traits) add_text(likes, "like", trait);
        add_text(tree, "sprite", creature.sprite);
        add_text(tree, "team", creature.team);
        add_number(tree, "health", creature.health);
        if (creature.speed) add_number(add(tree, "body"), "speed", creature.speed);
        if (creature.sight) add_number(add(tree, "senses"), "sight", creature.sight);
        add_transitions(tree, "any", creature.any);
        if (creature.states.empty()) return tree;
        Node& states = add(tree, "states");
        for (const StateSource& source : creature.states) {
            Node& state = add(states, source.name);
            add_text(state, "play", source.play);
            add_action(state, "enter", source.enter);
            add_action(state, "do", source.each_tick);
            add_transitions(state, "go", source.go);
            if (source.hit) fill_hit(add(state, "hit"), *source.hit);
        }
        return tree;
    }

private:
    Node& add(Node& parent, const std::string& key, Node::Type type = Node::Type::table) const {
        return parent.children.emplace_back(Node{.type = type, .key = key, .place = place_});
    }

    void add_text(Node& parent, const char* key, const std::string& value) const {
        if (!value.empty()) add(parent, key, Node::Type::text).text = value;
    }

    void add_number(Node& parent, const char* key, std::optional<Number> value) const {
        if (value) add(parent, key, Node::Type::number).number = *value;
    }

    void add_numbers(Node& parent, const char* key, std::initializer_list<Number> values) const {
        Node& list = add(parent, key, Node::Type::list);
        for (const Number value : values) add_number(list, key, value);
    }

    void add_action(Node& parent, const char* key, const std::function<void(Creature&)>& function) {
        if (!function) return;
        const std::string name = fmt::format("cpp_action_{}", tables_of(extensions_).actions.size());
        extensions_.action(name, function);
        add_text(parent, key, name);
    }

    void add_transitions(Node& parent, const char* key, const std::vector<TransitionSource>& transitions) {
        if (transitions.empty()) return;
        Node& list = add(parent, key, Node::Type::list);
        for (const auto& [state, when] : transitions) {
            const std::string name = fmt::format("cpp_condition_{}", tables_of(extensions_).conditions.size());
            if (when) extensions_.condition(name, when);
            add_text(list, key, fmt::format("'{}'{}", state, when ? " if " + name : ""));
        }
    }

    void fill_hit(Node& table, const HitSource& hit) const {
        add_number(table, "damage", hit.damage);
        add_number(table, "knockback", hit.knockback);
        if (hit.frames) add_numbers(table, "frames", {hit.frames->first, hit.frames->second});
        if (const std::optional<Box>& box = hit.box)
            add_numbers(table, "box", {Number(box->x), Number(box->y), Number(box->width), Number(box->height)});
    }

    Place place_;
    Extensions& extensions_;
};

}  // namespace

void GameSource::add_creature(const CreatureSource& creature) {
    added_creatures["creatures/" + creature.name + ".toml"] = std::make_shared<detail::AddedCreature>(
        detail::AddedCreature{CreatureTreeBuilder(creature.name, extensions).build(creature)});
}

}  // namespace bestiary
