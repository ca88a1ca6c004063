// Compiles the key `ask`. An element that has it opens a screen with the question, and its own rules move to that
// screen's Yes. The question is then an ordinary screen to saves, recordings, hot reload and `check`.
#pragma once

#include "language/keys/definitions.h"
#include "language/tables/element_list.h"

namespace bestiary::language {

class QuestionCompiler {
public:
    QuestionCompiler(const EngineTextsDef& texts, Scope& director, Problems& problems)
        : texts_(texts), director_(director), problems_(problems) {}

    // Makes each of the elements that has a question open it, in place of running its rules. `list` names the list of
    // elements, as in "pause.menu". `parent` is the screen that has it.
    void add(const std::vector<ListedElement>& sources, std::vector<Element>& elements, const Screen& parent,
             const std::string& list);

    // The screens of the questions. They must be appended to the game's own.
    std::vector<Screen> screens;

private:
    Element element_with(const Node* text, std::optional<RowRef> row = {});
    Screen screen_for(const ListedElement& source, const Element& asker, const Screen& parent);

    const EngineTextsDef& texts_;
    Scope& director_;
    Problems& problems_;
};

}  // namespace bestiary::language
