#include "support/stage.h"

#include <stdexcept>

namespace bestiary {

std::ostream& operator<<(std::ostream& out, Fixed value) { return out << value.to_double(); }
std::ostream& operator<<(std::ostream& out, Number value) { return out << value.to_double(); }
std::ostream& operator<<(std::ostream& out, Vec2 point) { return out << "(" << point.x << ", " << point.y << ")"; }

namespace test {

Draft::Draft() { file("sheet.png", png(numbered_sheet({8, 8}, 16, 16))); }

Draft& Draft::file(const std::string& path, const std::string& text) {
    source_.files[path] = text;
    return *this;
}

Draft& Draft::level(const std::vector<std::string>& rows, const std::string& keys, const std::string& legend) {
    std::string text;
    for (const std::string& row : rows) text += row + "\n";
    return file("level.txt", text).game("levels = ['level.txt']\n" + keys + "\n[legend]\n'#' = 'solid'\n" + legend);
}

Content Draft::content() const {
    const Result<Content> baked = bestiary::bake(source_);
    if (!baked) throw std::runtime_error(messages(baked.problems()));
    return *baked;
}

std::string Draft::errors() const { return messages(bestiary::bake(source_).problems()); }

CreatureId Stage::spawn(const std::string& kind, Vec2 at, int degrees) {
    return world.spawn({world.content().kind(kind).or_exit(), at, Angle::degrees(degrees)});
}

void Stage::run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
        world.step(input);
        input.next_tick();
        for (const Event& event : world.events()) history.push_back({world.tick(), event});
    }
}

void Stage::hold(Action action, int ticks) {
    player().press(action);
    run(ticks);
    player().release(action);
}

CreatureId Stage::first(const std::string& kind) const {
    for (const CreatureId id : world.creatures()) {
        if (world.view(id)->kind == kind) return id;
    }
    return {};
}

VariableView Stage::variable(const std::string& name, CreatureId of) const {
    for (const VariableView& view : of ? world.variables(of) : world.game_variables()) {
        if (view.name == name) return view;
    }
    throw std::runtime_error("no variable " + name);
}

std::vector<int> Stage::ticks_of(Event::Type type, const std::string& name, CreatureId to) const {
    std::vector<int> ticks;
    for (const auto& [tick, event] : history) {
        const bool fits = event.type == type && (name.empty() || event.name == name) && (!to || event.creature == to);
        if (fits) ticks.push_back(static_cast<int>(tick));
    }
    return ticks;
}

}  // namespace test
}  // namespace bestiary
