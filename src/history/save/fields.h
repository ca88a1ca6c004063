// Converts the contents of a save to and from named fields, which is how save format 2 stores them.
//
// A field holds every value of one integer or string member, in order, and is named by the path to that member:
// "state.creatures.position[].x" holds the x of every creature. The field of a list itself holds the list's length.
// Integers are stored as varints. So members can be added, removed, reordered and widened, and old saves still load.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/bytes.h"
#include "history/save/level_notes.h"
#include "sim/state/state.h"

namespace bestiary::history {

// Everything that a save holds.
struct SaveContents {
    NameTable names;
    LevelNotes notes;
    WorldState state;

    static void fields(auto& self, auto visit) {
        visit("names", self.names, "levels", self.notes, "state", self.state);
    }
};

// The encoded values of each field, by the field's name.
using FieldMap = std::map<std::string, ByteWriter>;

FieldMap encode_fields(SaveContents contents);

// A member with no field keeps its default, and a field with no member is ignored. Returns nothing if a field is cut
// short, a value does not fit its member, a list is too long, or the creature columns (the lists with one element for
// each creature) differ in length. state_check.h checks the values.
std::optional<SaveContents> decode_fields(const FieldMap& fields);

// Returns the bytes of a save file that holds the fields.
std::string save_file_of(const FieldMap& fields);

}  // namespace bestiary::history
