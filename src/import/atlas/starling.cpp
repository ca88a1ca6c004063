// Imports texture atlases in the XML format of Starling and Sparrow, which Adobe Animate also writes.
#include <cmath>

#include "core/limits.h"
#include "core/text.h"
#include "import/atlas/regions.h"
#include "import/atlas/skeletons.h"
#include "import/parse/xml.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

// An XML element with its line, so that an invalid attribute can be reported there.
struct Element {
    pugi::xml_node node;
    int line = 0;

    bool has(const char* name) const { return !node.attribute(name).empty(); }

    double number(const char* name, int min = -limits::image_side) const {
        const std::optional<double> value = parse_number<double>(node.attribute(name).value());
        if (value && *value >= min && *value <= limits::image_side) return *value;
        reject_at(line, R"("{}" must be a number from {} to {})", name, min, limits::image_side);
    }

    int length(const char* name) const { return static_cast<int>(std::lround(number(name, 0))); }
    int shift(const char* name) const { return has(name) ? static_cast<int>(std::lround(number(name))) : 0; }
};

AtlasRegion sub_texture(const Element& element) {
    for (const char* flip : {"flipX", "flipY"}) {
        if (element.node.attribute(flip).as_bool()) reject_at(element.line, "\"{}\" is not supported", flip);
    }
    // Sparrow's first version wrote `w` and `h`.
    const bool is_short = element.has("w") && !element.has("width");
    AtlasRegion region{.frame = {.name = element.node.attribute("name").value()},
                       .area = {element.length("x"), element.length("y"), element.length(is_short ? "w" : "width"),
                                element.length(is_short ? "h" : "height")},
                       .turns = element.node.attribute("rotated").as_bool() ? 1 : 0,
                       .line = element.line};
    if (region.turns != 0) std::swap(region.area.width, region.area.height);
    region.frame.size = {region.area.width, region.area.height};
    const Size whole{element.shift("frameWidth"), element.shift("frameHeight")};
    if (whole.width > 0 && whole.height > 0) {
        region.frame.size = whole;
        region.offset = {-element.shift("frameX"), -element.shift("frameY")};
    }
    if (element.has("pivotX") && element.has("pivotY"))
        region.frame.pivot = pivot_at(element.number("pivotX"), element.number("pivotY"));
    return region;
}

// Copies each pivot to the following frames of its clip, because Adobe Animate gives a pivot only to a clip's first
// frame.
void propagate_pivots(SourceSprite& sprite) {
    for (const SourceTag& tag : sprite.tags) {
        std::optional<Point> last;
        for (const int frame : tag.listed) {
            std::optional<Point>& pivot = sprite.frames[frame].pivot;
            last = pivot = pivot ? pivot : last;
        }
    }
}

}  // namespace

SourceSprite import_starling(std::string_view text, ImportJob& job) {
    XmlFile file(text);
    const Element root{file.root(), file.line_of(file.root())};
    reject_xml_skeleton(root.node.name(), root.line);
    if (root.node.name() != std::string_view("TextureAtlas"))
        reject_at(root.line, "it holds <{:.40}>, and a sprite needs <TextureAtlas>", root.node.name());
    if (!root.node.child("sprite").empty())
        reject_at(root.line, "TexturePacker's generic XML is not supported; export it for Sparrow / Starling");

    RegionAtlas atlas(job);
    atlas.begin_page(root.node.attribute("imagePath").value(), root.line,
                     Size{root.shift("width"), root.shift("height")});
    for (const pugi::xml_node node : root.node.children("SubTexture"))
        atlas.add(sub_texture({node, file.line_of(node)}));
    SourceSprite sprite = atlas.finish("starling");
    sprite.tags = tags_from_names(sprite.frames);
    propagate_pivots(sprite);
    warn_of_skeleton_parts(sprite, job);
    return sprite;
}

}  // namespace bestiary::importers
