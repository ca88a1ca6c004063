#include "import/aseprite/document.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/limits.h"
#include "import/aseprite/chunks.h"
#include "import/import_job.h"
#include "import/pixels.h"

namespace bestiary::importers::aseprite {
namespace {

constexpr int frame_magic = 0xF1FA;
constexpr std::size_t header_bytes = 128;
constexpr std::size_t frame_header_bytes = 16;
constexpr std::size_t chunk_header_bytes = 6;
constexpr std::size_t max_layers = 65'536;  // A cel stores its layer's index in 16 bits.

enum Chunk : std::uint16_t {
    old_palette_chunk = 0x0004,
    // Aseprite reads the six-bit palette as type 11, but its specification gives that number as 0x0011.
    old_six_bit_palette_chunk = 11,
    specified_six_bit_palette_chunk = 0x0011,
    layer_chunk = 0x2004,
    cel_chunk = 0x2005,
    cel_extra_chunk = 0x2006,
    tags_chunk = 0x2018,
    palette_chunk = 0x2019,
    user_data_chunk = 0x2020,
    slice_chunk = 0x2022,
    tileset_chunk = 0x2023,
};

enum HeaderFlag : std::uint8_t { layers_have_opacity = 1, groups_have_blend = 2 };
enum LayerFlag : std::uint8_t { layer_visible = 1, layer_background = 8, layer_reference = 64 };
enum LayerType : std::uint8_t { image_layer, group_layer, tilemap_layer };
enum CelType : std::uint8_t { raw_cel, linked_cel, compressed_cel, tilemap_cel };
enum TilesetFlag : std::uint8_t { tiles_linked = 1, tiles_embedded = 2, tile_zero_empty = 4 };

class Reader {
public:
    Document read(ByteReader in) {
        const int frame_count = read_header(ByteReader(in.take(header_bytes)));
        for (int i = 0; i < frame_count; ++i) read_frame(in);
        link_tilesets();
        unpack();
        for (SourceTag& tag : document_.tags) {
            // Deleting frames in Aseprite can leave a tag that reaches past the last frame.
            tag.last = std::min(tag.last, frame_count - 1);
            tag.first = std::min(tag.first, tag.last);
        }
        return std::move(document_);
    }

private:
    // Pixels that are still compressed. They are unpacked only once the whole file is known to be within the limits.
    struct Packed {
        std::string_view bytes;
        std::int64_t size = 0;
        bool compressed = true;
    };

    // The layer, cel, slice or tag that the next user data chunk describes.
    struct Owner {
        Chunk type = user_data_chunk;
        std::size_t index = 0;
    };

    int read_header(ByteReader in) {
        in.skip(6);
        const int frame_count = in.u16();
        document_.size = {in.u16(), in.u16()};
        const int depth = in.u16();
        flags_ = in.u32();
        default_ms_ = in.u16();
        in.skip(8);
        document_.clear_index = in.u8();
        document_.groups_blend = (flags_ & groups_have_blend) != 0;
        document_.palettes.emplace_back();

        const auto [width, height] = document_.size;
        if (const auto error = image_size_error(width, height)) reject("{}", *error);
        if (depth != 8 && depth != 16 && depth != 32) reject("a colour depth of {} bits is not supported", depth);
        document_.mode = static_cast<ColorMode>(depth / 8);
        if (frame_count == 0) reject("it has no frames");
        if (std::int64_t{4} * width * height * frame_count > limits::decoded_bytes) {
            reject("its {} frames of {}x{} pass the limit of 1 GiB of pixels", frame_count, width, height);
        }
        return frame_count;
    }

    void read_frame(ByteReader& file) {
        const std::size_t size = file.u32();
        if (file.u16() != frame_magic || size < frame_header_bytes) {
            reject("frame {} is damaged", document_.frames.size());
        }
        const std::uint32_t short_count = file.u16();
        const int ms = file.u16();
        file.skip(2);
        const std::uint32_t long_count = file.u32();
        ByteReader in(file.take(size - frame_header_bytes));

        const Time duration = ms > 0 ? Time::ms(ms) : default_ms_ > 0 ? Time::ms(default_ms_) : default_frame_time;
        document_.frames.push_back({duration, document_.palettes.size() - 1});
        for (std::uint32_t left = long_count > 0 ? long_count : short_count; left > 0; --left) {
            const std::size_t chunk_size = in.u32();
            const auto type = static_cast<Chunk>(in.u16());
            if (chunk_size < chunk_header_bytes) reject("frame {} is damaged", document_.frames.size() - 1);
            read_chunk(type, ByteReader(in.take(chunk_size - chunk_header_bytes)));
        }

        std::vector<Cel>& cels = document_.frames.back().cels;
        std::ranges::sort(cels, {}, &Cel::layer);
        if (std::ranges::adjacent_find(cels, {}, &Cel::layer) != cels.end()) {
            reject("frame {} has two cels on one layer", document_.frames.size() - 1);
        }
    }

    // Chunks that do not affect the pictures, such as colour profiles, are skipped.
    void read_chunk(Chunk type, ByteReader in) {
        if (type == user_data_chunk) return read_user_data(in);
        if (type == cel_extra_chunk) return;
        owner_ = {};
        switch (type) {
            case layer_chunk: return read_layer(in);
            case cel_chunk: return read_cel(in);
            case tileset_chunk: return read_tileset(in);
            case tags_chunk: owner_ = {type, document_.tags.size()}; return read_tags(in, document_.tags);
            case slice_chunk:
                owner_ = {type, document_.slices.size()};
                return document_.slices.push_back(read_slice(in));
            case palette_chunk: has_new_palette_ = true; return read_palette(in, own_palette());
            case old_palette_chunk:
            case old_six_bit_palette_chunk:
            case specified_six_bit_palette_chunk:
                if (!has_new_palette_) read_old_palette(in, type != old_palette_chunk, own_palette());
                return;
            default: return;
        }
    }

    // Returns the current frame's palette for changing. A frame shares the previous frame's palette until it changes a
    // colour.
    Palette& own_palette() {
        std::vector<DocumentFrame>& frames = document_.frames;
        if (frames.size() > 1 && frames.back().palette == frames[frames.size() - 2].palette) {
            frames.back().palette = document_.palettes.size();
            document_.palettes.push_back(document_.palettes.back());
        }
        return document_.palettes.back();
    }

    void read_user_data(ByteReader in) {
        const std::string text = read_user_text(in);
        const std::size_t index = owner_.index;
        if (owner_.type == layer_chunk) document_.layers[index].user_data = text;
        if (owner_.type == cel_chunk && !text.empty()) document_.drawings[index].user_data = text;
        if (owner_.type == slice_chunk) document_.slices[index].user_data = text;
        // A tags chunk is followed by one user data chunk for each tag, in order.
        if (owner_.type == tags_chunk && index < document_.tags.size()) document_.tags[owner_.index++].user_data = text;
    }

    void read_layer(ByteReader in) {
        Layer layer;
        const int flags = in.u16();
        const int type = in.u16();
        layer.depth = in.u16();
        in.skip(4);
        const int blend = in.u16();
        const int opacity = in.u8();
        in.skip(3);
        layer.name = read_text(in);
        const auto fail = [&](const std::string& why) { reject("the layer \"{}\" {}", layer.name, why); };
        if (type > tilemap_layer) fail(fmt::format("is of type {}, which is not supported", type));
        if (type == tilemap_layer) layer.tileset = in.u32();
        layer.group = type == group_layer;
        layer.visible = (flags & layer_visible) != 0;
        layer.background = (flags & layer_background) != 0 && !layer.group;
        if ((flags & layer_reference) != 0) layer.role = Role::reference;
        if (layer.group ? document_.groups_blend : !layer.background) {
            if (blend > static_cast<int>(Blend::divide))
                fail(fmt::format("has blend mode {}, which is not supported", blend));
            layer.blend = static_cast<Blend>(blend);
            if ((flags_ & layers_have_opacity) != 0) layer.opacity = opacity;
        }

        std::vector<Layer>& layers = document_.layers;
        check_limit(std::ssize(layers) + 1, max_layers, "layers");
        if (layer.depth > limits::nesting) fail(fmt::format("is nested deeper than the limit of {}", limits::nesting));
        // This climbs from the previous layer to this one's group. The last layer that it passes is the previous
        // sibling.
        for (layer.parent = static_cast<int>(layers.size()) - 1;
             layer.parent >= 0 && layers[layer.parent].depth >= layer.depth;
             layer.parent = layers[layer.parent].parent) {
            layer.position = layers[layer.parent].position + 1;
        }
        if (layer.depth > 0 &&
            (layer.parent < 0 || !layers[layer.parent].group || layers[layer.parent].depth != layer.depth - 1)) {
            fail("is in a group that does not exist");
        }
        owner_ = {layer_chunk, layers.size()};
        layers.push_back(std::move(layer));
    }

    void read_cel(ByteReader in) {
        Cel cel{.layer = in.u16(), .position = {in.i16(), in.i16()}, .opacity = in.u8()};
        const int type = in.u16();
        cel.z_index = in.i16();
        in.skip(5);
        if (cel.layer >= std::ssize(document_.layers) || document_.layers[cel.layer].group) {
            fail_cel("is on a layer that does not exist");
        }
        if (type > tilemap_cel) fail_cel(fmt::format("is of type {}, which is not supported", type));
        if (type == linked_cel) {
            const std::optional<std::size_t> drawing = linked_drawing(cel.layer, in.u16());
            if (!drawing) return;
            cel.drawing = *drawing;
        } else {
            if (type == tilemap_cel && !document_.layers[cel.layer].tileset)
                fail_cel("has tiles, but its layer has no tileset");
            cel.drawing = document_.drawings.size();
            read_drawing(in, static_cast<CelType>(type));
        }
        owner_ = {cel_chunk, cel.drawing};
        document_.frames.back().cels.push_back(cel);
    }

    // Returns the drawing that a linked cel shares, or nothing if the linked frame has no cel on this layer.
    std::optional<std::size_t> linked_drawing(int layer, std::size_t frame) const {
        if (frame + 1 >= document_.frames.size()) fail_cel("is linked to a frame that does not come before it");
        const std::vector<Cel>& cels = document_.frames[frame].cels;
        const auto found = std::ranges::lower_bound(cels, layer, {}, &Cel::layer);
        return found != cels.end() && found->layer == layer ? std::optional(found->drawing) : std::nullopt;
    }

    void read_drawing(ByteReader in, CelType type) {
        Drawing drawing{.size = {in.u16(), in.u16()}};
        const auto [width, height] = drawing.size;
        const std::int64_t count = std::int64_t{width} * height;
        int item_bytes = static_cast<int>(document_.mode);
        if (type == tilemap_cel) {
            const int bits = in.u16();
            if (bits != 8 && bits != 16 && bits != 32)
                fail_cel(fmt::format("has tiles of {} bits, which is not supported", bits));
            if (count > limits::tiles) fail_cel(fmt::format("passes the limit of {} tiles", limits::tiles));
            item_bytes = bits / 8;
            drawing.tiles = TileBits{item_bytes, in.u32(), in.u32(), in.u32(), in.u32()};
            in.skip(10);
        } else if (std::max(width, height) > limits::image_side) {
            fail_cel(fmt::format("is {}x{} pixels, past the limit of {} a side", width, height, limits::image_side));
        }
        decoded_pixels_.spend(count);
        packed_drawings_.push_back({in.take(in.left()), count * item_bytes, type != raw_cel});
        document_.drawings.push_back(std::move(drawing));
    }

    void read_tileset(ByteReader in) {
        const std::uint32_t id = in.u32();
        const std::uint32_t flags = in.u32();
        Tileset tileset;
        tileset.count = in.u32();
        tileset.tile = {in.u16(), in.u16()};
        tileset.zero_is_empty = (flags & tile_zero_empty) != 0;
        in.skip(16);
        const std::string name = read_text(in);
        if ((flags & tiles_embedded) == 0) {
            reject("the tileset \"{}\" is external, which is not supported; save it inside the sprite", name);
        }
        if (const auto error = image_size_error(tileset.tile.width, tileset.tile.height)) {
            reject("a tile of the tileset \"{}\": {}", name, *error);
        }
        if ((flags & tiles_linked) != 0) in.skip(8);
        const std::int64_t pixels = tileset.count * tileset.tile.width * tileset.tile.height;
        decoded_pixels_.spend(pixels);
        packed_tilesets_.push_back({in.take(in.u32()), pixels * static_cast<int>(document_.mode)});
        tileset_by_id_[id] = document_.tilesets.size();
        document_.tilesets.push_back(std::move(tileset));
    }

    // Replaces the tileset id in each layer with that tileset's index.
    void link_tilesets() {
        for (Layer& layer : document_.layers) {
            if (!layer.tileset) continue;
            const auto found = tileset_by_id_.find(*layer.tileset);
            if (found == tileset_by_id_.end()) reject("the tileset of the layer \"{}\" is missing", layer.name);
            layer.tileset = found->second;
        }
    }

    static std::vector<std::uint8_t> unpacked(const Packed& packed) {
        if (!packed.compressed) {
            const std::string_view bytes = ByteReader(packed.bytes).take(packed.size);
            return {bytes.begin(), bytes.end()};
        }
        if (packed.size > std::ssize(packed.bytes) * limits::deflation) reject("the file is cut short or damaged");
        std::vector<std::uint8_t> bytes(packed.size);
        inflate_start(packed.bytes, bytes);
        return bytes;
    }

    void unpack() {
        for (std::size_t i = 0; i < packed_drawings_.size(); ++i)
            document_.drawings[i].data = unpacked(packed_drawings_[i]);
        for (std::size_t i = 0; i < packed_tilesets_.size(); ++i)
            document_.tilesets[i].pixels = unpacked(packed_tilesets_[i]);
    }

    [[noreturn]] void fail_cel(const std::string& why) const {
        reject("a cel of frame {} {}", document_.frames.size() - 1, why);
    }

    Document document_;
    std::uint32_t flags_ = 0;
    int default_ms_ = 0;
    bool has_new_palette_ = false;
    Owner owner_;
    Budget decoded_pixels_{limits::pixels, "its cels and tiles pass the limit of 1 GiB of pixels"};
    std::vector<Packed> packed_drawings_;
    std::vector<Packed> packed_tilesets_;
    std::map<std::size_t, std::size_t> tileset_by_id_;
};

}  // namespace

Document read_document(std::string_view bytes) { return Reader().read(ByteReader(bytes)); }

}  // namespace bestiary::importers::aseprite
