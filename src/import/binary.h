// Helpers for importers, which read files that may be damaged or hostile: a byte reader, base64 and zlib.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "import/import_job.h"

namespace bestiary::importers {

// A core::ByteReader that throws an `ImportError` when it is asked to read past the end.
struct ByteReader : core::ByteReader {
    explicit ByteReader(std::string_view bytes)
        : core::ByteReader{bytes, false, [] { reject("the file is cut short or damaged"); }} {}
};

std::vector<std::uint32_t> little_endian_words(std::string_view bytes);
// Decodes base64. It skips whitespace and any other character that is not a base64 digit.
std::string from_base64(std::string_view text);
std::string to_base64(std::string_view bytes);
// Returns the first character that is not whitespace or a byte order mark, or a space if there is none. Throws if the
// text is too long, or is UTF-16 and not XML.
char check_text(std::string_view text);

// Fills `out` from the start of a zlib or gzip stream, or throws an `ImportError`. Unlike core's `inflate_bytes`, it
// accepts a stream that holds more or lacks its checksum. The rest of the stream is not decompressed.
void inflate_start(std::string_view compressed, std::span<std::uint8_t> out, bool is_gzip = false);

}  // namespace bestiary::importers
