// Turns a bundle's bytes into a Package, and validates them. The later parts may be given long after the first.
#pragma once

#include <string_view>

#include "core/limits.h"
#include "model/bundle/parts.h"
#include "model/package.h"

namespace bestiary::model::bundle {

class Unpacker {
public:
    // Reads the definitions, and the parts that follow them in `bytes`. The pictures of any other part are transparent,
    // and its sounds are empty. Error messages call the bundle `name`.
    Result<Package> open(std::string_view bytes, const std::string& name);
    // Adds a part to the package that `open` returned. That package may have been moved, but must still exist. Returns
    // false if these are not the part's bytes, or if they are malformed.
    bool add_part(std::size_t part, std::string_view bytes);

    // It is empty for a bundle from before version 5.
    const PartTable& table() const { return table_; }
    bool has_part(std::size_t part) const { return has_part_[part] != 0; }
    // Returns how many parts the bytes that `open` was given held.
    std::size_t first_parts() const { return first_parts_; }

private:
    bool read_derived(std::string_view bytes);
    bool read_sounds(std::string_view bytes);

    PartTable table_;
    PartIndexes has_part_;
    std::size_t first_parts_ = 0;
    Atlas* atlas_ = nullptr;
    Sound* sounds_ = nullptr;
    // These bound the work that a hostile bundle can cause.
    std::int64_t pixels_allowed_ = limits::pixels;
    std::int64_t bytes_allowed_ = limits::decoded_bytes + 2 * limits::text_bytes;
};

// The error for a bundle whose bytes do not match its hashes, or that lacks a part.
Problem damaged_bundle(const std::string& name);

}  // namespace bestiary::model::bundle
