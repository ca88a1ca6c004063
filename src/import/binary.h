// Helpers for importers, which read files that may be damaged or hostile: an error type, a byte reader, base64 and
// zlib.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "import/layer.h"

namespace bestiary::importers {

// The exception that says why a file cannot be used. Each importer catches it and returns a `Problem`.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(const std::string& why, int at_line = 0) : std::runtime_error(why), line(at_line) {}

    int line;                // The line of the error in a text file, or 0.
    std::string file;        // Set only if the error is in a different file from the one that the importer opened.
    bool is_placed = false;  // Whether a handler has set `file`, so that outer handlers leave it alone.
};

// A core::ByteReader that throws a `Refusal` when it is asked to read past the end.
struct ByteReader : core::ByteReader {
    explicit ByteReader(std::string_view bytes)
        : core::ByteReader{bytes, false, [] { throw Refusal("the file is cut short or damaged"); }} {}
};

std::vector<std::uint32_t> little_endian_words(std::string_view bytes);
// Skips whitespace and any other character that is not a base64 digit.
std::string from_base64(std::string_view text);
std::string to_base64(std::string_view bytes);
// Returns the first character that is not whitespace. Throws if the text is too long, or is UTF-16 and not XML.
char check_text(std::string_view text);

// Fills `out` from the start of a zlib or gzip stream, or throws a `Refusal`. Unlike core's `inflate_bytes`, it accepts
// a stream that holds more or lacks its checksum. The rest of the stream is not decompressed.
void inflate_start(std::string_view compressed, std::span<std::uint8_t> out, bool is_gzip = false);

}  // namespace bestiary::importers
