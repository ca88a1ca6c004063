#include "language/tables/questions.h"

#include <fmt/core.h>

#include "language/problems.h"
#include "language/tables/interface.h"

namespace bestiary::language {
namespace {

constexpr std::size_t max_questions = 4096;

}  // namespace

void QuestionCompiler::add(const std::vector<ListedElement>& sources, std::vector<Element>& elements,
                           const Screen& parent, const std::string& list) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const Node* question = sources[i].def->ask;
        if (question == nullptr) continue;
        const std::size_t id = director_.game.interface.screens.size() + screens.size();
        if (sources[i].def->chosen.empty()) {
            report(problems_, *question, R"(a Yes to this question would do nothing; add rules with do = […])");
        } else if (screens.size() == max_questions) {
            add_error(problems_, line_of(*question), "a game can have at most {} questions", max_questions);
        } else {
            screens.push_back(screen_for(sources[i], elements[i], parent));
            screens.back().name = fmt::format("{}.{}.ask", list, sources[i].name);
            const ExprId screen = director_.emit(ExprOp::constant, {}, static_cast<Value>(id));
            elements[i].chosen = {{.actions = {{.op = ActionOp::open, .args = {screen}}}, .source = question}};
        }
    }
}

// A bundle that Bestiary did not bake may lack the text.
Element QuestionCompiler::element_with(const Node* text, std::optional<RowRef> row) {
    if (text == nullptr) return {.at = Anchor::centre};
    return compile_element(message_element(*text, director_.game.size), Anchor::centre, director_, problems_, row);
}

Screen QuestionCompiler::screen_for(const ListedElement& source, const Element& asker, const Screen& parent) {
    const Node& question = *source.def->ask;
    const Statement close{.actions = {{.op = ActionOp::close}}, .source = &question};
    Element no = element_with(texts_.no), yes = element_with(texts_.yes);
    no.chosen = yes.chosen = {close};
    yes.chosen.insert(yes.chosen.end(), asker.chosen.begin(), asker.chosen.end());
    // If the game keeps running behind the question, the element's `when` may become false, which must hide "Yes".
    if (!parent.pauses && !parent.draws_for(asker)) yes.when = asker.when;
    // The question has its parent's name, so the word `screen` in a rule still gives the screen that asks. "No" is
    // the first item, so that pressing a button twice by accident loses nothing.
    return {.name_id = parent.name_id,
            .exists = true,
            .pauses = parent.pauses,
            .shows_hud = parent.shows_hud,
            .dim = parent.dim,
            .panel = parent.panel,
            .show = {element_with(&question, source.row)},
            .menu = {no, yes},
            .script = {.handlers = {{MessageId::first_press + static_cast<std::size_t>(Action::pause), {close}}}}};
}

}  // namespace bestiary::language
