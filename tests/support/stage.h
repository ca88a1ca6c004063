// Small games written in place, and ways to play and watch them.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <bestiary/bake.h>
#include <bestiary/creature.h>

#include "support/art.h"

namespace bestiary {

std::ostream& operator<<(std::ostream& out, Fixed value);
std::ostream& operator<<(std::ostream& out, Number value);
std::ostream& operator<<(std::ostream& out, Vec2 point);

namespace test {

// A game's files. "sheet.png" is among them: 16 by 16 cells of 8 by 8 pixels, each of one colour.
class Draft {
public:
    Draft();

    Draft& file(const std::string& path, const std::string& text);
    Draft& game(const std::string& toml) { return file("game.toml", toml); }
    Draft& creature(const std::string& name, const std::string& toml) {
        return file("creatures/" + name + ".toml", toml);
    }
    // A game with this one level, where "#" is a wall.
    Draft& level(const std::vector<std::string>& rows, const std::string& keys = "", const std::string& legend = "");

    const GameSource& source() const { return source_; }
    Extensions& extensions() { return source_.extensions; }

    // Throws, which fails the test, if the game has mistakes.
    Content content() const;
    // One a line, warnings too.
    std::string errors() const;

private:
    GameSource source_;
};

struct Happening {
    std::int64_t tick = 0;
    Event event;
};

// A world, with the input being held and all that has happened.
class Stage {
public:
    explicit Stage(const Draft& draft, const WorldDef& def = {}) : world(draft.content(), def) {}
    explicit Stage(const Content& content, const WorldDef& def = {}) : world(content, def) {}

    CreatureId spawn(const std::string& kind, Vec2 at = {100, 100}, int degrees = 0);
    void run(int ticks = 1);
    void run_to(int tick) { run(tick - static_cast<int>(world.tick())); }

    // Holds it for so many ticks, and lets go.
    void hold(Action action, int ticks);
    void press(Action action) { hold(action, 1); }

    int count(const std::string& kind) const { return world.count(world.content().kind(kind).or_exit()); }
    // The oldest, or none.
    CreatureId first(const std::string& kind) const;
    PlayerInput& player() { return input.players[0]; }
    CreatureView operator[](CreatureId id) const { return world.view(id).value(); }
    // Of the game, if there is no creature.
    VariableView variable(const std::string& name, CreatureId of = {}) const;
    Number number(const std::string& name, CreatureId of = {}) const {
        return std::get<Number>(variable(name, of).value);
    }
    // When such events happened, to this creature if one is given.
    std::vector<int> ticks_of(Event::Type type, const std::string& name = "", CreatureId to = {}) const;

    World world;
    Input input;
    std::vector<Happening> history;
};

}  // namespace test
}  // namespace bestiary
