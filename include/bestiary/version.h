/// The version of Bestiary that these headers belong to. The build reads its own version from this file.
#pragma once

// These are macros so that a program can test them with #if.
// NOLINTBEGIN(cppcoreguidelines-macro-usage, modernize-macro-to-enum)
#define BESTIARY_VERSION "0.1.0"
#define BESTIARY_VERSION_MAJOR 0
#define BESTIARY_VERSION_MINOR 1
#define BESTIARY_VERSION_PATCH 0
// NOLINTEND(cppcoreguidelines-macro-usage, modernize-macro-to-enum)
