// The layer `core`: exact numbers, random numbers, errors, bytes and files.
#pragma once

namespace bestiary::core {}  // namespace bestiary::core
