// The schemas that the tables of keys refer to by name, because they are recursive or are defined in another layer.
#pragma once

#include "language/keys/value_schema.h"
#include "tools/layer.h"

namespace bestiary::tools {

// Returns the schema that a ValueSchema of the type `elsewhere` stands for.
const ValueSchema& schema_called(const std::string& name);

}  // namespace bestiary::tools
