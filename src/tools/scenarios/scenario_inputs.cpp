#include "tools/scenarios/scenario_inputs.h"

#include "language/rules/script.h"

namespace bestiary::tools {

void ScenarioInputs::read(const Node& list, Problems& problems) {
    constexpr std::string_view keyword = "until ";
    parts_.emplace_back();
    for (const Node& line : list.children) {
        if (!form::text().read(line, problems)) continue;
        if (line.text.starts_with(keyword)) {
            parts_.push_back({part_of(line, keyword.size(), line.text.size())});
        } else {
            parts_.back().lines.push_back(&line);
        }
    }
}

void ScenarioInputs::compile(Scope& director, Problems& problems) {
    for (Part& part : parts_) {
        if (&part != &parts_.front())
            part.condition = compile_expression(part.until, Type::flag, watched, director, problems);
    }
}

void ScenarioInputs::parse(const Content& content, Problems& problems) {
    for (Part& part : parts_) {
        std::string text;
        for (const Node* line : part.lines) {
            const Result<InputScript> alone = InputScript::parse(line->text, "", content);
            if (!alone) report(problems, *line, alone.problems().front().message);
            text += line->text + "\n";
        }
        if (Result<InputScript> script = InputScript::parse(text, "", content)) part.script = std::move(*script);
    }
    script_ = std::move(parts_.front().script);
    parts_.pop_front();
}

const Input& ScenarioInputs::input_for(std::int64_t tick, const Simulation& sim) {
    while (!parts_.empty() && script_.last_tick() < tick && evaluate_strictly(sim, parts_.front().condition) == true) {
        script_.append(parts_.front().script, tick - 1);
        parts_.pop_front();
    }
    return script_.input_for(tick);
}

}  // namespace bestiary::tools
