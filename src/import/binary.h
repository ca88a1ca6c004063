// Helpers for importers, which read files that may be damaged or hostile: an error type, a byte reader, base64 and
// zlib.
#pragma once

#include <cstdint>
#include <memory>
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

// Decompresses only as much of a zlib stream as is asked for, so that a stream cannot choose how much memory it takes.
class Inflater {
public:
    // The stream is the pieces joined in order. The pieces must outlive the Inflater.
    explicit Inflater(std::span<const std::string_view> pieces, bool is_gzip = false);
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater();

    // Fills all of `out`, or throws a `Refusal`.
    void read(std::span<std::uint8_t> out);

private:
    struct Stream;

    std::span<const std::string_view> pieces_;
    std::unique_ptr<Stream> stream_;
};

}  // namespace bestiary::importers
