#include "import/binary.h"

#include <new>

#define ZLIB_CONST
#include <zlib.h>

namespace bestiary {

struct Inflater::Stream : z_stream {};

Inflater::Inflater(std::span<const std::string_view> pieces) : pieces_(pieces), stream_(std::make_unique<Stream>()) {
    if (inflateInit(stream_.get()) != Z_OK) throw std::bad_alloc();
}

Inflater::~Inflater() { inflateEnd(stream_.get()); }

void Inflater::read(std::span<std::uint8_t> out) {
    z_stream& stream = *stream_;
    stream.next_out = out.data();
    stream.avail_out = static_cast<uInt>(out.size());
    while (stream.avail_out > 0) {
        for (; stream.avail_in == 0 && !pieces_.empty(); pieces_ = pieces_.subspan(1)) {
            stream.next_in = reinterpret_cast<const Bytef*>(pieces_.front().data());
            stream.avail_in = static_cast<uInt>(pieces_.front().size());
        }
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR) throw std::bad_alloc();
        if (status != Z_OK && (status != Z_STREAM_END || stream.avail_out > 0)) {
            throw Refusal("its compressed pixels are cut short or damaged");
        }
    }
}

}  // namespace bestiary
