// Merges one tree of keys over another. Tables are merged key by key, and a single value replaces the one under it. The
// ways of merging differ only in what they do with lists.
#pragma once

#include <cstdint>
#include <span>

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

// Merges `over` onto `base`. A list replaces the inherited list, except that its first item "..." is replaced by the
// inherited items. `timers` is the exception: its names are always added.
Node merged(Node base, Node over);

// The next three functions leave a "..." in place if `base` has no such list. The result may yet be laid over another
// definition as a trait, and the "..." then stands for that definition's items.

// Merges a file's own keys over what it inherits, with lists treated as in `merged`. `traits` are those that the file
// lists, which have been laid over `base` already. Their rules and tags stay even where a list replaces the base's.
Node with_own_keys(Node base, Node own, std::span<const Node> traits = {});
// Lays a trait over a definition. Its rules and tags are added to those that are there.
Node with_trait(Node base, Node trait);
// Adds the keys that several states share to one of them, as if they were a trait. A value that the same file gives to
// this state alone is kept, and the transitions that it gives stay ahead of the shared ones.
Node with_shared_keys(Node state, Node shared);
// Removes each "..." that those functions have left.
void remove_ellipses(Node& tree);

// Returns the items of a list. Any other value counts as a list of one, and null as an empty list.
std::span<const Node> items_of(const Node* value);
// Returns the entry of a table that has this key, or null.
Node* entry_of(Node& table, std::string_view key);
// Tells whether a rule is a transition to this state, or has the action `go(state)`.
bool leads_to(const Node& rule, std::string_view state);
// Returns the approximate memory use of a tree.
std::int64_t bytes_in(const Node& node);

}  // namespace bestiary::baker
