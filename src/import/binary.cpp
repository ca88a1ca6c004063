#include "import/binary.h"

#include <new>

#define ZLIB_CONST
#include <zlib.h>
extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

#include "core/limits.h"
#include "core/text.h"

namespace bestiary::importers {

std::vector<std::uint32_t> little_endian_words(std::string_view bytes) {
    std::vector<std::uint32_t> words(bytes.size() / 4);
    ByteReader reader(bytes);
    for (std::uint32_t& word : words) word = reader.u32();
    return words;
}

std::string from_base64(std::string_view text) {
    base64_decodestate state;
    base64_init_decodestate(&state);
    std::string bytes(text.size() + 1, '\0');
    bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
    return bytes;
}

std::string to_base64(std::string_view bytes) {
    base64_encodestate state;
    base64_init_encodestate(&state);
    std::string text(2 * bytes.size() + 8, '\0');
    const auto length = base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
    text.resize(length + base64_encode_blockend(&text[length], &state));
    std::erase(text, '\n');
    return text;
}

char check_text(std::string_view text) {
    if (std::ssize(text) > limits::text_bytes) reject("it is past the limit of 256 MiB for a text file");
    // This skips whitespace, the byte order marks of UTF-8 and UTF-16, and the zero bytes of UTF-16.
    const std::size_t first = text.find_first_not_of(std::string_view(" \t\r\n\xEF\xBB\xBF\xFF\xFE\0", 10));
    const char opening = first == std::string_view::npos ? ' ' : text[first];
    if (opening != '<' && is_utf16(text)) reject("{}", utf16_message);
    return opening;
}

void inflate_start(std::string_view compressed, std::span<std::uint8_t> out, bool is_gzip) {
    if (out.empty()) return;
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(compressed.data()),
                    .avail_in = static_cast<uInt>(compressed.size()),
                    .next_out = out.data(),
                    .avail_out = static_cast<uInt>(out.size())};
    if (inflateInit2(&stream, MAX_WBITS + (is_gzip ? 16 : 0)) != Z_OK) throw std::bad_alloc();
    const int status = inflate(&stream, Z_NO_FLUSH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (stream.avail_out > 0 || (status != Z_OK && status != Z_STREAM_END))
        reject("its compressed pixels are cut short or damaged");
}

}  // namespace bestiary::importers
