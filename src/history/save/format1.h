// Migrates a save of format 1, which stored raw struct bytes, to the named fields of format 2.
#pragma once

#include "history/save/fields.h"

namespace bestiary::history {

// Takes the decompressed body of the file. Returns nothing if the body is damaged.
std::optional<FieldMap> migrate_format1(std::string_view body);

}  // namespace bestiary::history
