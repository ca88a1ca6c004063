#include "host/desktop/input_script.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "model/game.h"

namespace bestiary::host {
namespace {

using Change = InputScript::Change;

constexpr std::size_t max_errors = 100;

Problem syntax_error(std::string message) { return {{}, std::move(message)}; }

Result<Change> parse_action(std::istream& words, const std::string& verb, Change change, const Content& content) {
    if (verb == "tap" || verb == "point") {
        double x = 0, y = 0;
        if (!(words >> x >> y) || std::max(std::abs(x), std::abs(y)) > limits::level_side) {
            return syntax_error(fmt::format("a {0} needs x and y in logical pixels, as in \"90 {0} 200 120\"", verb));
        }
        change.type = verb == "tap" ? Change::Type::tap : Change::Type::point;
        change.at = {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))};
        if (game_of(content).controls.aims) change.aiming = Aiming::pointer;
    } else if (verb == "aim") {
        std::string how;
        words >> how;
        std::istringstream number(how);
        number.imbue(std::locale::classic());
        double degrees = 0;
        change.type = Change::Type::aim;
        change.aiming = how == "none" ? Aiming::none : how == "pointer" ? Aiming::pointer : Aiming::stick;
        if (change.aiming == Aiming::stick && (!(number >> degrees) || !number.eof() || std::abs(degrees) > 360))
            return syntax_error(R"(aim needs degrees from -360 to 360, "pointer" or "none", as in "96 aim 45")");
        change.direction = {static_cast<std::uint16_t>(std::lround(degrees / 360 * 65536))};
    } else if (verb == "axis") {
        std::string name;
        double value = 0;
        if (!(words >> name >> value) || std::abs(value) > 1) {
            return syntax_error("an axis needs a name and a value from -1 to 1, as in \"95 axis turn 0.25\"");
        }
        const Result<Axis> axis = content.axis(name);
        if (!axis) return axis.problems();
        change.type = Change::Type::axis;
        change.axis = *axis;
        change.value = static_cast<std::int16_t>(std::lround(value * PlayerInput::axis_full));
    } else if (verb.starts_with('+') || verb.starts_with('-') || verb.starts_with('=')) {
        const Result<Action> action = content.action(verb.substr(1));
        if (!action) return action.problems();
        change.type = verb.front() == '+'   ? Change::Type::press
                      : verb.front() == '-' ? Change::Type::release
                                            : Change::Type::hold;
        change.action = *action;
    } else {
        return syntax_error(fmt::format(
            "expected +ACTION, -ACTION, =ACTION, tap, point, axis or aim after the tick, but found \"{:.40}\"", verb));
    }
    if (std::string extra; words >> extra) {
        return syntax_error(fmt::format("\"{:.40}\" is left over; write one change a line", extra));
    }
    return change;
}

Result<Change> parse_line(std::string_view line, const Content& content) {
    std::istringstream words(lower_case(line));
    words.imbue(std::locale::classic());
    Change change;
    if (!(words >> change.tick) || change.tick < 1)
        return syntax_error("a line starts with its tick, and ticks count from 1");
    std::string verb;
    words >> verb;
    if (verb.size() == 2 && verb[0] == 'p') {
        if (verb[1] < '1' || verb[1] > '0' + max_players)
            return syntax_error(fmt::format("the players are p1 to p{}", max_players));
        change.player = static_cast<std::size_t>(verb[1] - '1');
        words >> verb;
    }
    return parse_action(words, verb, change, content);
}

// Calls `emit(words)` for each change that turns `before` into `now`.
template <typename Emit>
void each_change(const PlayerInput& before, const PlayerInput& now, const Controls& controls, Emit emit) {
    for (std::size_t action = 0; action < controls.actions.size(); ++action) {
        const auto has = [&](std::uint32_t bits) { return (bits >> action & 1) != 0; };
        const auto give = [&](std::string_view signs) {
            for (const char sign : signs) emit(sign + controls.actions[action]);
        };
        // Each sign becomes a line: "+" presses, "-" releases, and "=" holds an action that went down with no press.
        if (!has(before.held) && !has(now.pressed) && has(now.held | now.released)) give("=");
        if (has(now.pressed) && has(now.released)) {
            give(has(before.held) ? "-+" : "+-");
            if (has(before.held) != has(now.held)) give(has(now.held) ? "+" : "-");
        } else {
            give(has(now.pressed) ? "+" : has(now.released | (before.held & ~now.held)) ? "-" : "");
        }
    }
    for (std::size_t axis = 0; axis < controls.axes.size(); ++axis) {
        if (now.axes[axis] != before.axes[axis])
            emit(fmt::format("axis {} {:.4g}", controls.axes[axis],
                             static_cast<double>(now.axes[axis]) / PlayerInput::axis_full));
    }
    Aiming aiming = before.aiming;  // What the lines so far leave the player aiming with.
    if (now.tapped != 0 || now.pointer != before.pointer) {
        emit(fmt::format("{} {} {}", now.tapped != 0 ? "tap" : "point", now.pointer.x, now.pointer.y));
        if (controls.aims) aiming = Aiming::pointer;
    }
    if (now.aim != before.aim || (now.aiming == Aiming::stick && aiming != Aiming::stick)) {
        emit(fmt::format("aim {:.6g}", now.aim.raw * 360.0 / 65536));
        aiming = Aiming::stick;
    }
    if (now.aiming != aiming) emit(now.aiming == Aiming::pointer ? "aim pointer" : "aim none");
}

}  // namespace

std::vector<std::string> InputScript::lines_for(std::span<const Input> inputs, const Content& content) {
    std::vector<std::string> lines;
    for (std::size_t tick = 0; tick < inputs.size(); ++tick) {
        for (std::size_t player = 0; player < max_players; ++player) {
            const PlayerInput before = tick == 0 ? PlayerInput() : inputs[tick - 1].players[player];
            each_change(before, inputs[tick].players[player], game_of(content).controls, [&](const std::string& words) {
                lines.push_back(
                    fmt::format("{} {}{}", tick + 1, player == 0 ? "" : fmt::format("p{} ", player + 1), words));
            });
        }
    }
    return lines;
}

Result<InputScript> InputScript::parse(std::string_view text, const std::string& file, const Content& content) {
    if (is_utf16(text)) return Problem{{file, 1}, utf16_message};
    InputScript script;
    Problems problems;
    LineReader lines(text);
    for (std::string_view line; lines.next(line) && problems.size() < max_errors;) {
        line = line.substr(0, line.find('#'));
        if (line.find_first_not_of(" \t") == std::string_view::npos) continue;
        if (const Result<Change> change = parse_line(line, content)) {
            script.changes_.push_back(*change);
        } else {
            problems.push_back({{file, lines.number()}, change.problems().front().message});
        }
    }
    if (!problems.empty()) return problems;
    std::stable_sort(script.changes_.begin(), script.changes_.end(),
                     [](const Change& a, const Change& b) { return a.tick < b.tick; });
    return script;
}

void InputScript::append(const InputScript& more, std::int64_t after) {
    for (Change change : more.changes_) {
        change.tick = after + std::min(change.tick, INT64_MAX - after);
        changes_.push_back(change);
    }
}

const Input& InputScript::input_for(std::int64_t tick) {
    input_.next_tick();
    for (; next_ < changes_.size() && changes_[next_].tick <= tick; ++next_) {
        const Change& change = changes_[next_];
        PlayerInput& player = input_.players[change.player];
        switch (change.type) {
            case Change::Type::press: player.press(change.action); break;
            case Change::Type::release: player.release(change.action); break;
            case Change::Type::hold: player.held |= PlayerInput::bit(change.action); break;
            case Change::Type::point: player.pointer = change.at; break;
            case Change::Type::tap: player.tap(change.at); break;
            case Change::Type::axis: player.axis(change.axis) = change.value; break;
            case Change::Type::aim: player.aiming = change.aiming; break;
        }
        if (change.aiming == Aiming::pointer) player.aiming = Aiming::pointer;
        if (change.aiming == Aiming::stick) player.aim = change.direction;
        // A world that starts at a later tick gets the buttons that are held by then, but not the presses and taps that
        // it missed.
        if (change.tick < tick) input_.next_tick();
    }
    return input_;
}

}  // namespace bestiary::host
