#include "tools/export/windows_resources.h"

#include <array>

#include <utf8proc.h>

#include "core/bytes.h"
#include "core/system.h"
#include "draw/icon.h"
#include "import/image/png.h"
#include "model/game.h"
#include "tools/export/export_folder.h"

namespace bestiary::tools {
namespace {

// Returns UTF-8 text as zero-terminated UTF-16. It is cut short if it is long, because a version resource can hold only
// 64 KB.
std::string as_utf16(std::string_view text) {
    constexpr std::size_t max_bytes = 1000;
    ByteWriter out;
    while (!text.empty() && out.bytes().size() < max_bytes) {
        const std::string_view character = first_character(text);
        text.remove_prefix(character.size());
        utf8proc_int32_t code = 0;
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(character.data()), std::ssize(character), &code);
        if (code > 0xffff) out.fixed(0xd800 + ((code - 0x10000) >> 10), 2);
        if (code > 0) out.fixed(code > 0xffff ? 0xdc00 + (code & 0x3ff) : code, 2);
    }
    out.fixed(0, 2);
    return std::string(out.bytes());
}

// Returns one node of a version resource, which has a key, a value and child nodes, each aligned to four bytes.
std::string version_node(std::string_view key, const std::string& value, bool is_text,
                         const std::vector<std::string>& children = {}) {
    constexpr std::size_t header_size = 6;
    std::string body = as_utf16(key);
    const auto append = [&](const std::string& part) {
        body.resize((header_size + body.size() + 3) / 4 * 4 - header_size);
        body += part;
    };
    append(value);
    for (const std::string& child : children) append(child);
    ByteWriter node;
    node.fixed(header_size + body.size(), 2);
    node.fixed(is_text ? value.size() / 2 : value.size(), 2);
    node.fixed(is_text ? 1 : 0, 2);
    node.raw(body);
    return std::string(node.bytes());
}

std::string version_resource(const Game& game) {
    // This is a VS_FIXEDFILEINFO: its signature and version, the program's versions (1.0), no flags, "for Windows NT",
    // and "an application".
    constexpr std::array<std::uint32_t, 13> fields{0xfeef04bd, 0x10000, 0x10000, 0, 0x10000, 0, 0x3f, 0, 0x40004, 1};
    ByteWriter fixed_info;
    for (const std::uint32_t field : fields) fixed_info.fixed(field, 4);
    const auto text = [](std::string_view key, std::string_view value) {
        return version_node(key, as_utf16(value), true);
    };
    // Both 040904B0 and the four bytes of "Translation" mean US English, in Unicode.
    const std::string names = version_node("040904B0", "", true,
                                           {text("Comments", export_marker), text("CompanyName", game.author),
                                            text("FileDescription", game.name), text("ProductName", game.name)});
    const std::string translation = version_node("Translation", "\x09\x04\xb0\x04", false);
    return version_node(
        "VS_VERSION_INFO", std::string(fixed_info.bytes()), false,
        {version_node("StringFileInfo", "", true, {names}), version_node("VarFileInfo", "", true, {translation})});
}

// An icon is a PNG resource for each size that Windows shows, and a group resource that lists them.
void add_icon(const Content& content, Resources& resources) {
    constexpr std::array sides{16, 24, 32, 48, 64, 256};
    ByteWriter group;
    for (const std::size_t field : {std::size_t{0}, std::size_t{1}, sides.size()}) group.fixed(field, 2);
    for (const int side : sides) {
        const Image icon = draw::draw_icon(content, side);
        if (icon.pixels.empty()) return;
        const auto id = static_cast<std::uint16_t>(side);
        const std::string& png = resources[ResourceType::icon][id] = importers::encode_png(icon);
        group.fixed(side, 1);  // The width and the height are bytes, in which 0 stands for 256.
        group.fixed(side, 1);
        group.fixed(0, 2);   // There is no palette.
        group.fixed(1, 2);   // There is one plane.
        group.fixed(32, 2);  // Bits in a pixel.
        group.fixed(png.size(), 4);
        group.fixed(id, 2);
    }
    resources[ResourceType::icon_group][1] = group.bytes();
}

}  // namespace

Resources game_resources(const Content& content, std::string bundle, std::string manifest) {
    Resources resources;
    resources[ResourceType::raw_data][program_data_id] = std::move(bundle);
    resources[ResourceType::manifest][1] = std::move(manifest);
    resources[ResourceType::version][1] = version_resource(game_of(content));
    add_icon(content, resources);
    return resources;
}

bool has_game_resources(std::string_view program) {
    return program.find(as_utf16(export_marker)) != std::string_view::npos;
}

}  // namespace bestiary::tools
