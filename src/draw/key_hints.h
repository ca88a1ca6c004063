// Fills in the key hints of texts, such as `{key(jump)}`, with the labels of the devices in use. Whatever draws an
// element must take its parts from `labelled_parts`: those of `parts_of` only leave room for the widest label.
#pragma once

#include "draw/layer.h"
#include "sim/ui/layout.h"

namespace bestiary::draw {

// Returns an element's parts as they are drawn, in the player's language. They are larger than those of that language's
// layout only if the player has rebound an action to a key with a long name, and never in a button. For
// `self` and `stored`, see `parts_of`.
Parts labelled_parts(const Simulation& sim, const Element& element, const DevicesInUse& devices, Slot self = game_slot,
                     const Value* stored = nullptr);

// Removes the spare width that the simulation reserved for wider labels, and aligns each row again. It also drops a
// plain text (one with no icon or bar, which is not a button) if the device lacks every control that its key hints
// name. It moves nothing that can be tapped.
void fit_to_labels(const Simulation& sim, Layout& layout, const DevicesInUse& devices);

}  // namespace bestiary::draw
