// The half-typed TOML that the web editor asks the engine to complete.
#include <bestiary/tools/editor.h>
#include <nlohmann/json.hpp>

#include "fuzz/subjects.h"

namespace bestiary::fuzz {
namespace {

Inputs typing_seeds() {
    return {"|\n" + project_file("templates/top/game.toml"), project_file("stock/creatures/chaser.toml") + "|",
            "like = 'chaser'\non.hit = [\"spawn(gem, at = nearest(enemy, it.body.|", "hud = [{ text = 'Got {cou|}' }]"};
}

// The first `|` marks the cursor. The text is accepted if it has a suggestion there.
bool is_completed(const std::string& input) {
    static EditorService service(project_path("templates/top"));
    static const std::string baked = service.answer("bake", "{}");
    const std::size_t at = input.find('|');
    if (at == input.npos) return false;
    bool has_suggestions = false;
    for (const char* path : {"game.toml", "creatures/enemy.toml", "levels/two.toml", "tests/enemy.toml"}) {
        const nlohmann::json arguments{
            {"path", path}, {"text", std::string(input).erase(at, 1)}, {"at", at}, {"from", 0}, {"to", input.size()}};
        const std::string json = arguments.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        for (const char* request : {"complete", "explain", "colour_rules"})
            has_suggestions |= service.answer(request, json).find(R"("label":)") != std::string::npos;
    }
    return has_suggestions;
}

}  // namespace

std::vector<Subject> editor_subjects() { return {{"typing", true, typing_seeds, is_completed}}; }

}  // namespace bestiary::fuzz
