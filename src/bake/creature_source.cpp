// A creature defined in C++ becomes a file like any other, whose rules name its functions.
#include <bestiary/bake.h>

#include <fmt/core.h>

#include "bake/toml_string.h"
#include "model/game.h"

namespace bestiary {

using namespace baker;

namespace {

class CreatureWriter {
public:
    explicit CreatureWriter(Extensions& extensions) : extensions_(extensions) {}

    std::string write(const CreatureSource& creature) {
        text("like", creature.like);
        text("sprite", creature.sprite);
        text("team", creature.team);
        number("health", creature.health);
        number("body.speed", creature.speed);
        number("senses.sight", creature.sight);
        transitions("any", creature.any);
        for (const StateSource& state : creature.states) {
            toml_ += fmt::format("[states.{}]\n", toml_string(state.name));
            text("play", state.play);
            action("enter", state.enter);
            action("do", state.each_tick);
            transitions("go", state.go);
            if (state.hit) hit(*state.hit);
        }
        return std::move(toml_);
    }

private:
    void text(const char* key, const std::string& value) {
        if (!value.empty()) toml_ += fmt::format("{} = {}\n", key, toml_string(value));
    }

    void number(const char* key, std::optional<Number> value) {
        if (value) toml_ += fmt::format("{} = {}\n", key, value->to_double());
    }

    void action(const char* key, const std::function<void(Creature&)>& function) {
        if (!function) return;
        const std::string name = fmt::format("cpp_action_{}", tables_of(extensions_).actions.size());
        extensions_.action(name, function);
        text(key, name);
    }

    void transitions(const char* key, const std::vector<TransitionSource>& list) {
        std::string rules;
        for (const auto& [state, when] : list) {
            const std::string name = fmt::format("cpp_condition_{}", tables_of(extensions_).conditions.size());
            if (when) extensions_.condition(name, when);
            rules += toml_string(fmt::format("'{}'{}", state, when ? " if " + name : "")) + ", ";
        }
        if (!list.empty()) toml_ += fmt::format("{} = [{}]\n", key, rules);
    }

    void hit(const HitSource& hit) {
        // A state strikes only if it has the table.
        if (!hit.box && !hit.damage && !hit.knockback && !hit.frames) toml_ += "hit = {}\n";
        number("hit.damage", hit.damage);
        number("hit.knockback", hit.knockback);
        if (hit.frames) toml_ += fmt::format("hit.frames = [{}, {}]\n", hit.frames->first, hit.frames->second);
        if (!hit.box) return;
        toml_ += fmt::format("hit.box = [{}, {}, {}, {}]\n", hit.box->x.to_double(), hit.box->y.to_double(),
                             hit.box->width.to_double(), hit.box->height.to_double());
    }

    Extensions& extensions_;
    std::string toml_;
};

}  // namespace

void GameSource::add_creature(const CreatureSource& creature) {
    files["creatures/" + creature.name + ".toml"] = CreatureWriter(extensions).write(creature);
}

}  // namespace bestiary
