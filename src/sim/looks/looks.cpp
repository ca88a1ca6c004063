#include "sim/looks/looks.h"

#include "sim/state/height.h"
#include "sim/systems/animation.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim {
namespace {

constexpr std::size_t max_afterimages = 512;
constexpr std::size_t max_floating_texts = 256;

// In a full list, the oldest item gives way. One of this same tick does not, which bounds the work of a large crowd.
template <typename T>
bool make_room(const Simulation& sim, std::vector<T>& list, std::size_t limit) {
    if (list.size() < limit) return true;
    if (list.front().began == sim.globals.clock) return false;
    list.erase(list.begin());
    return true;
}

// Returns how many pixels above its position the top of a creature is drawn.
Fixed height_of_head(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    const DrawSettings settings = draw_settings_of(sim, slot);
    const Fixed box =
        sim.game->has_height || sim.game->view >= View::isometric ? kind.physics.box.height : -kind.physics.box.y;
    const Sprite* sprite = kind.appearance.sprite;
    return settings.scale * (sprite != nullptr ? Fixed(-sprite->figure.y) : box) + settings.lift + z_of(sim, slot);
}

// Pushes up the earlier texts of one creature or point by a line, if a new one would cover the latest of them.
void make_way_for(Simulation& sim, const FloatingText& text, int line_height) {
    constexpr int ticks_to_clear_a_line = 15;
    bool is_covered = false;
    for (auto earlier = sim.floating_texts.rbegin(); earlier != sim.floating_texts.rend(); ++earlier) {
        if (earlier->over != text.over || (text.over == 0 && earlier->at != text.at)) continue;
        is_covered = is_covered || text.began - earlier->began < ticks_to_clear_a_line;
        if (is_covered) earlier->pushed += static_cast<std::uint32_t>(line_height);
    }
}

// Moves `squash` towards its value in the file. A fixed share goes in each tick, so it starts fast and ends gently.
void ease_squash(Simulation& sim, Slot slot) {
    // After `squash_time`, this rate has left about 2% of the way. A remainder that no pixel shows is dropped.
    constexpr int rate = 4;
    constexpr Number negligible = 0.005;
    const KeyReader keys = keys_of(sim, slot);
    const Number rest = Number::from_raw(KeyReader{keys.kind}.raw(VariableId::squash));
    if (keys.raw(VariableId::squash) == rest.raw || !sim.creatures.active(slot)) return;
    const Number ticks = std::max<Number>(keys.number(VariableId::squash_time) * ticks_per_second, rate);
    const Number left = (keys.number(VariableId::squash) - rest) * (ticks - rate) / ticks;
    sim.write(slot, VariableId::squash, (left > negligible || left < -negligible ? rest + left : rest).raw);
}

}  // namespace

void leave_afterimage(Simulation& sim, Slot slot, Value color, Time life) {
    const Creatures& c = sim.creatures;
    // In the first-person view, the viewer and what it holds have no picture in the level.
    if (moves_with_viewer(sim, slot, sim.globals.camera.first_person)) return;
    if (life <= Time{} || !is_visible(sim, slot) || !make_room(sim, sim.afterimages, max_afterimages)) return;
    const DrawSettings settings = draw_settings_of(sim, slot);
    const State& state = sim.state_of(slot);
    sim.afterimages.push_back(
        {.began = sim.globals.clock,
         .palette = sim.read(slot, VariableId::palette),
         .at = c.position[slot],
         .lift = settings.lift + z_of(sim, slot),
         .scale = settings.scale,
         .life = life,
         .tint = static_cast<std::uint32_t>(state.tint ? to_value(*state.tint) : sim.read(slot, VariableId::tint)),
         .color = static_cast<std::uint32_t>(color),
         .kind = c.kind[slot],
         .clip = c.clip[slot] == blank_clip ? state.fallback_clip : c.clip[slot],
         .direction = c.direction[slot],
         .frame = static_cast<std::uint16_t>(pose_of(sim, slot).index),
         .heading = c.heading[slot],
         .alpha = static_cast<std::uint16_t>(settings.alpha)});
}

void float_text(Simulation& sim, const ActionCall& call, const Lane& lane, Value color, Time life, Value point) {
    FloatingText text{.began = sim.globals.clock,
                      .at = to_point(point),
                      .life = life,
                      .color = static_cast<std::uint32_t>(color),
                      .element = call.index};
    const Element& element = sim.game->interface.floating_texts[call.index];
    text.values[0] = evaluate(sim, element.variant_key, lane);
    const Wording& wording = element.wording_for(text.values[0]);
    for (std::size_t i = 0; i < wording.placeholders.size(); ++i) {
        // An expression that both picks the wording and fills it may be random, and must not be evaluated twice.
        const ExprId value = wording.placeholders[i].value;
        text.values[i + 1] = value == element.variant_key ? text.values[0] : evaluate(sim, value, lane);
    }
    if (call.args[3] != no_expr) {
        const CreatureId over = to_creature(evaluate(sim, call.args[3], lane));
        if (!sim.creatures.alive(over) || is_director(over.slot)) return;
        text.at = sim.creatures.position[over.slot];
        text.lift = height_of_head(sim, over.slot);
        text.over = over.serial;
    }
    if (point == no_point || life <= Time{} || !wording.text || !make_room(sim, sim.floating_texts, max_floating_texts))
        return;
    make_way_for(sim, text, sim.game->package.shaped_texts.fonts[element.font].ascent);
    sim.floating_texts.push_back(text);
}

void age_looks(Simulation& sim) {
    for (const KindId kind : sim.game->squashing_kinds) {
        for (const Slot slot : sim.all(kind)) ease_squash(sim, slot);
    }
    const auto has_faded = [&](const auto& one) {
        return (sim.globals.clock - one.began) * one_tick.raw > one.life.raw;
    };
    std::erase_if(sim.afterimages, has_faded);
    std::erase_if(sim.floating_texts, has_faded);
}

}  // namespace bestiary::sim
