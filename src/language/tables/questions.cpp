#include "language/tables/questions.h"

#include <fmt/core.h>

#include "language/problems.h"
#include "language/tables/interface.h"

namespace bestiary::language {
namespace {

constexpr std::size_t max_questions = 4096;

class QuestionCompiler {
public:
    QuestionCompiler(const EngineTextsDef& texts, Scope& director, Problems& problems)
        : texts_(texts), director_(director), problems_(problems) {}

    // `list` names the list of elements, as in "pause.menu". `parent` is the screen that has it.
    void add(const std::vector<ElementDef>& defs, std::vector<Element>& elements, const Screen& parent,
             const std::string& list) {
        for (std::size_t i = 0; i < defs.size(); ++i) {
            const Node* question = defs[i].ask;
            if (question == nullptr) continue;
            const std::size_t id = director_.game.interface.screens.size() + screens.size();
            if (defs[i].chosen.empty()) {
                report(problems_, *question, R"(a Yes to this question would do nothing; add rules with do = […])");
            } else if (screens.size() == max_questions) {
                add_error(problems_, line_of(*question), "a game can have at most {} questions", max_questions);
            } else {
                screens.push_back(screen_for(*question, elements[i], parent));
                screens.back().name = fmt::format("{}.{}.ask", list, i);
                const ExprId screen = director_.emit(ExprOp::constant, {}, static_cast<Value>(id));
                elements[i].chosen = {{.actions = {{.op = ActionOp::open, .args = {screen}}}, .source = question}};
            }
        }
    }

    std::vector<Screen> screens;

private:
    // A bundle that Bestiary did not bake may lack the text.
    Element element_with(const Node* text) {
        if (text == nullptr) return {.at = Anchor::centre};
        return compile_element(message_element(*text, director_.game.size), Anchor::centre, director_, problems_);
    }

    Screen screen_for(const Node& question, const Element& asker, const Screen& parent) {
        const Statement close{.actions = {{.op = ActionOp::close}}, .source = &question};
        Element no = element_with(texts_.no), yes = element_with(texts_.yes);
        no.chosen = yes.chosen = {close};
        yes.chosen.insert(yes.chosen.end(), asker.chosen.begin(), asker.chosen.end());
        // If the game keeps running behind the question, the element's `when` may become false, which must hide "Yes".
        if (!parent.pauses && parent.offer == 0) yes.when = asker.when;
        // The question has its parent's name, so the word `screen` in a rule still gives the screen that asks. "No" is
        // the first item, so that pressing a button twice by accident loses nothing.
        return {.name_id = parent.name_id,
                .exists = true,
                .pauses = parent.pauses,
                .shows_hud = parent.shows_hud,
                .dim = parent.dim,
                .show = {element_with(&question)},
                .menu = {no, yes},
                .script = {.handlers = {{MessageId::first_press + static_cast<std::size_t>(Action::pause), {close}}}}};
    }

    const EngineTextsDef& texts_;
    Scope& director_;
    Problems& problems_;
};

}  // namespace

void add_question_screens(const InterfaceDef& def, Scope& director, Problems& problems) {
    Interface& interface = director.game.interface;
    QuestionCompiler questions(def.texts, director, problems);
    questions.add(def.hud, interface.hud, {.dim = ScreenDef().dim}, "hud");
    for (std::size_t i = 0; i < interface.screens.size(); ++i) {
        const std::optional<ScreenDef>& source = def.screens[i].value;
        Screen& screen = interface.screens[i];
        if (!source) continue;
        questions.add(source->show, screen.show, screen, screen.name + ".show");
        questions.add(source->menu, screen.menu, screen, screen.name + ".menu");
    }
    interface.screens.insert(interface.screens.end(), questions.screens.begin(), questions.screens.end());
}

}  // namespace bestiary::language
