// Finds a creature's place in a state's `steps` again after they have been edited.
#pragma once

#include "history/recording/renumbering.h"
#include "history/save/name_table.h"
#include "sim/rules/steps.h"

namespace bestiary::history {

class StepMatch {
public:
    using Steps = std::vector<NameTable::Step>;

    // Pairs the old steps with the new ones by their text, as a diff does. Both lists must outlive the match.
    StepMatch(const Steps& old, const Steps& now);

    // Returns the new position of an action, or nothing if it is gone. `old` may come from a damaged save.
    std::optional<StepPosition> same_action(StepPosition old) const;
    // Returns where a creature that had paused at `old` goes on. If its pause is gone, that is the start of the step
    // which follows the last surviving one that it has finished.
    StepPosition resume_at(StepPosition old) const;
    // Converts a creature's values of VariableId::steps_position and VariableId::steps_lasting.
    void carry(Value& position, Value& lasting) const;

private:
    const Steps& old_;
    const Steps& now_;
    IndexMap matches_;
};

}  // namespace bestiary::history
