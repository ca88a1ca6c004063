// Follows the references between Godot's resources, within a file and from one file to another, and turns a texture
// resource into a part of an image. Functions here throw `ImportError`.
#pragma once

#include <map>
#include <memory>

#include <bestiary/image.h>

#include "core/limits.h"
#include "import/godot/resource_text.h"
#include "import/image/image_search.h"

namespace bestiary::importers::godot {

// One .tres or .tscn file.
struct Document {
    std::string path;  // Relative to the imported file's folder. It is empty for the imported file itself.
    std::string text;
    std::vector<Section> sections;
    std::map<std::string, const Section*> internal;  // The `sub_resource` sections, by their ids.
    std::map<std::string, const Section*> external;  // The `ext_resource` sections, by their ids.
};

// A section that describes a resource, or an `ext_resource` section that names a picture.
struct Resource {
    const Document* document = nullptr;
    const Section* section = nullptr;
    std::string type;

    bool operator==(const Resource&) const = default;

    // Calls `read`, and names this resource's file in any error.
    template <typename Read>
    auto within(const Read& read) const {
        try {
            return read();
        } catch (ImportError& error) {
            if (!std::exchange(error.is_placed, true)) error.file = document->path;
            throw;
        }
    }
};

// What a texture shows: the pixels `area` of an image, at `offset` in a frame of `size`.
struct Texture {
    std::shared_ptr<const Image> image;
    Rect area;
    Point offset;
    Size size;
};

class Resources {
public:
    Resources(std::string_view text, ImportJob& job)
        : job_(job), search_(job), main_(add_document("", std::string(text))) {}

    const Document& main() const { return main_; }
    // Returns the resource that the [resource] section of a .tres file describes.
    static Resource resource_of(const Document& document);
    // Returns the resource that `SubResource(id)` or `ExtResource(id)` refers to in `document`.
    Resource resolve(const Document& document, const JsonValue& reference);
    // Returns the resource that a `sub_resource` section of `document` describes, or that an `ext_resource` names.
    Resource resource_in(const Document& document, const Section& section);
    Texture texture(const Resource& resource, int depth = 0);

private:
    const Document& add_document(const std::string& path, std::string text);
    FoundImage read(const Document& from, const std::string& path, int line);
    Texture read_texture(const Resource& resource, int depth);
    Image load_image(const Resource& resource);

    ImportJob& job_;
    ImageSearch search_;
    std::map<std::string, Document> documents_;
    const Document& main_;
    std::map<const Section*, Resource> external_resources_;
    std::map<const Section*, Texture> textures_;
    Budget text_bytes_{limits::text_bytes, "the files that it refers to pass the limit of {} bytes"};
    Budget pixels_{limits::pixels, "its images pass the limit of 1 GiB of pixels"};
};

}  // namespace bestiary::importers::godot
