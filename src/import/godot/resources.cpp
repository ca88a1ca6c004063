#include "import/godot/resources.h"

#include <algorithm>
#include <filesystem>

#include "core/bytes.h"
#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::importers::godot {
namespace {

constexpr std::string_view project_root = "res://";

Rect rect_in(const Section& section, const char* name) {
    const std::optional<JsonValue> value = section.property(name);
    if (!value) return {};
    if (value->list().size() != 4) value->fail("a Rect2");
    const auto side = [&](int i) { return value->children[i].whole(-limits::image_side, limits::image_side); };
    return {side(0), side(1), side(2), side(3)};
}

// Returns what an AtlasTexture shows of `whole`. Its margin is an offset, and a width and height to add to the frame.
Texture part_of(const Texture& whole, const Section& section) {
    Rect region = rect_in(section, "region");
    if (region.width == 0) region.width = whole.size.width;
    if (region.height == 0) region.height = whole.size.height;
    const Rect margin = rect_in(section, "margin");
    const Rect shown = overlap(region, {whole.offset.x, whole.offset.y, whole.area.width, whole.area.height});
    return {whole.image,
            moved(shown, {whole.area.x - whole.offset.x, whole.area.y - whole.offset.y}),
            is_empty(shown) ? Point{} : Point{shown.x - region.x + margin.x, shown.y - region.y + margin.y},
            {std::clamp(region.width + margin.width, 1, limits::image_side),
             std::clamp(region.height + margin.height, 1, limits::image_side)}};
}

// Reads an Image resource, whose pixels are in the text itself.
Image embedded_image(const Section& section) {
    const std::optional<JsonValue> data = section.property("data");
    if (!data) reject_at(section.line, "this Image has no pixels");
    const std::string &format = (*data)["format"].text(), &bytes = (*data)["data"].text();
    if (format != "RGBA8" && format != "RGB8") (*data)["format"].fail(R"("RGBA8" or "RGB8")");
    const Size size{(*data)["width"].whole(1, limits::image_side), (*data)["height"].whole(1, limits::image_side)};
    const int channels = format == "RGBA8" ? 4 : 3;
    if (std::ssize(bytes) < std::int64_t{size.width} * size.height * channels)
        reject_at(section.line, "this Image has too few pixels for its size");
    Image image(size);
    core::ByteReader in{bytes};
    for (Color& pixel : image.pixels) pixel = {in.u8(), in.u8(), in.u8(), channels == 4 ? in.u8() : std::uint8_t{255}};
    return image;
}

const Section& section_with_id(const std::map<std::string, const Section*>& sections, const JsonValue& reference) {
    const JsonValue& id = reference.children.front();
    const std::string name = id.type == JsonValue::Type::text ? id.string : std::to_string(id.whole(0, INT32_MAX));
    const auto found = sections.find(name);
    if (found == sections.end()) reject_at(reference.line, R"(no resource has the id "{:.80}")", name);
    return *found->second;
}

}  // namespace

const Document& Resources::add_document(const std::string& path, std::string text) {
    const auto [entry, is_new] = documents_.try_emplace(path, Document{path, std::move(text)});
    Document& document = entry->second;
    if (!is_new) return document;
    document.sections = Resource{&document}.within([&] { return read_sections(document.text); });
    for (const Section& section : document.sections) {
        if (section.tag == "sub_resource") document.internal[section.attribute("id")] = &section;
        if (section.tag == "ext_resource") document.external[section.attribute("id")] = &section;
    }
    return document;
}

Resource Resources::resource_of(const Document& document) {
    const auto own = std::ranges::find(document.sections, "resource", &Section::tag);
    if (own == document.sections.end()) return {&document};
    return {&document, &*own, document.sections.front().attribute("type")};
}

// A path that begins with res:// starts at the folder that holds project.godot. Art is often copied without that file,
// so each folder above is tried if there is none.
FoundImage Resources::read(const Document& from, const std::string& path, int line) {
    constexpr std::size_t max_folders_above = 16;
    constexpr const char* project_file = "project.godot";
    const std::string folder = from.path.substr(0, from.path.rfind('/') + 1);
    std::string wanted = folder + path;
    if (path.starts_with(project_root)) {
        wanted = path.substr(project_root.size());
        std::vector<std::string> roots = search_.folders_above(max_folders_above, project_file);
        if (!roots.empty() && std::ranges::count(search_.entries(roots.back()), project_file) > 0)
            roots.erase(roots.begin(), roots.end() - 1);
        for (const std::string& root : roots) {
            if (std::optional<std::string> bytes = job_.read_relative(root + wanted))
                return {root + wanted, std::move(*bytes)};
        }
    }
    std::optional<FoundImage> found = search_.find(wanted, folder);
    if (!found) reject_at(line, R"(its file "{:.200}" is missing; copy it here with the folders that it is in)", path);
    if (!found->warning.empty()) job_.warn(line, found->warning, from.path);
    return std::move(*found);
}

Resource Resources::resolve(const Document& document, const JsonValue& reference) {
    const bool is_internal = reference.string == "SubResource";
    if (reference.children.size() != 1 || (!is_internal && reference.string != "ExtResource"))
        reference.fail("a SubResource or an ExtResource");
    return resource_in(document, section_with_id(is_internal ? document.internal : document.external, reference));
}

Resource Resources::resource_in(const Document& document, const Section& section) {
    if (section.tag == "sub_resource") return {&document, &section, section.attribute("type")};
    if (const auto known = external_resources_.find(&section); known != external_resources_.end()) return known->second;
    const std::string path = section.attribute("path");
    if (path.ends_with(".res"))
        reject_at(section.line, R"("{:.200}" is binary; save it in Godot as a .tres file)", path);
    if (!path.ends_with(".tres")) return external_resources_[&section] = {&document, &section, "file"};

    FoundImage found = read(document, path, section.line);
    text_bytes_.spend(std::ssize(found.bytes), section.line);
    const std::string tidy = std::filesystem::path(found.path).lexically_normal().generic_string();
    const Resource resource = resource_of(add_document(tidy, std::move(found.bytes)));
    if (resource.section == nullptr) reject_at(section.line, R"("{:.200}" has no [resource] section)", path);
    return external_resources_[&section] = resource;
}

Texture Resources::texture(const Resource& resource, int depth) {
    if (const auto known = textures_.find(resource.section); known != textures_.end()) return known->second;
    return textures_[resource.section] = resource.within([&] { return read_texture(resource, depth); });
}

Texture Resources::read_texture(const Resource& resource, int depth) {
    const Section& section = *resource.section;
    check_limit(depth, limits::nesting, "textures inside each other", section.line);
    for (const auto& [type, property] :
         {std::pair("AtlasTexture", "atlas"), {"CanvasTexture", "diffuse_texture"}, {"ImageTexture", "image"}}) {
        if (resource.type != type) continue;
        const std::optional<JsonValue> inner = section.property(property);
        const Texture whole = inner ? texture(resolve(*resource.document, *inner), depth + 1) : Texture{};
        return resource.type == "AtlasTexture" ? part_of(whole, section) : whole;
    }
    const auto image = std::make_shared<const Image>(load_image(resource));
    pixels_.spend(std::ssize(image->pixels), section.line);
    return {image, bounds_of(*image), {}, {image->width, image->height}};
}

Image Resources::load_image(const Resource& resource) {
    const Section& section = *resource.section;
    if (resource.type == "Image") return embedded_image(section);
    std::string path = section.attribute("path");
    if (const std::optional<JsonValue> imported = section.property("load_path")) {
        // This names Godot's own copy of a picture, as in "res://.import/orc.png-HASH.stex".
        path = imported->text().substr(0, imported->text().rfind('-'));
        path.erase(0, path.rfind('/') + 1);
    }
    if (path.empty())
        reject_at(section.line, "a frame that is a {:.40} is not supported; use a picture or an AtlasTexture",
                  resource.type);
    const FoundImage found = read(*resource.document, path, section.line);
    return value_or_reject(import_picture(found.bytes), fmt::format(R"(its image "{}": )", found.path), section.line);
}

}  // namespace bestiary::importers::godot
