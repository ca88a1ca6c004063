// Replaces the resources of a Windows program, which is a file in the Portable Executable (PE) format. Resources are
// where Windows looks for a program's icon, name and manifest. Unlike bytes appended to the file, they are still found
// after a code-signing tool has added its signature to the end.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "tools/layer.h"

namespace bestiary::tools {

enum class ResourceType : std::uint16_t { icon = 3, raw_data = 10, icon_group = 14, version = 16, manifest = 24 };

// The bytes of each resource, by type and then by id.
using Resources = std::map<ResourceType, std::map<std::uint16_t, std::string>>;

// Returns a copy of a 64-bit program with these resources in place of its own, and with no signature. Returns nothing
// if `program` is not such a file, or if its headers have no room for another section.
std::optional<std::string> with_resources(std::string_view program, const Resources& resources);

}  // namespace bestiary::tools
