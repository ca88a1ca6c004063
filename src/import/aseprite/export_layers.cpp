#include "import/aseprite/export_layers.h"

#include <algorithm>

#include "import/import_job.h"
#include "import/pixels.h"

namespace bestiary::importers::aseprite {
namespace {

Blend blend_named(std::string_view name) {
    // The names are in the order of `Blend`.
    constexpr auto names = std::to_array<std::string_view>(
        {"normal", "multiply", "screen", "overlay", "darken", "lighten", "color_dodge", "color_burn", "hard_light",
         "soft_light", "difference", "exclusion", "hsl_hue", "hsl_saturation", "hsl_color", "hsl_luminosity",
         "addition", "subtract", "divide"});
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? Blend::normal : static_cast<Blend>(found - names.begin());
}

}  // namespace

ExportedLayers::ExportedLayers(const std::vector<JsonValue>& listed, SourceSprite& sprite) : sprite_(sprite) {
    // A group is listed before the layers that it holds.
    for (const JsonValue& layer : listed) {
        const auto group = styles_.find(layer.text_or_empty("group"));
        const std::string& name = layer["name"].text();
        const Role role = role_of_layer(name, group == styles_.end() ? Role::body : group->second.role);
        styles_[name] = {role, blend_named(layer.text_or_empty("blendMode"))};
    }
}

int ExportedLayers::stack(const std::vector<const SheetPicture*>& pictures, FrameAnnotator& annotator) {
    if (!stacks_) draw_stacks();
    const int index = sprite_.frame_count();
    const SourceFrame& bottom = sprite_.frames[pictures.front()->region];
    sprite_.frames.push_back({bottom.size, bottom.duration});
    std::vector<LayerPicture>& stack = stacks_->emplace_back();
    for (const SheetPicture* picture : pictures) {
        const Rect bounds = sprite_.frames[picture->region].picture_bounds();
        if (bounds != sprite_.frames[index].picture_bounds())
            reject(R"(the layer "{:.80}" has another size than its frame)", picture->layer);
        const LayerStyle style =
            styles_.try_emplace(picture->layer, LayerStyle{role_in_name(picture->layer)}).first->second;
        stack.push_back({picture->region, style});
        if (style.role == Role::shadow) sprite_.has_shadow = true;
        if (!gives_boxes(style.role)) continue;
        const Image image = sprite_.draw(picture->region, Part::flattened, {});
        annotator.add_box(index, style.role, drawn_bounds(image, bounds_of(image)));
    }
    return index;
}

void ExportedLayers::draw_stacks() {
    stacks_ = std::make_shared<Stacks>();
    sprite_.draw = [draw_region = std::move(sprite_.draw), regions = sprite_.frame_count(), stacks = stacks_](
                       int frame, Part part, const std::vector<std::string>&) {
        if (frame < regions) {
            Image image = draw_region(frame, part, {});
            return part == Part::shadow ? Image({image.width, image.height}) : image;
        }
        Image canvas;
        for (const LayerPicture& layer : (*stacks)[frame - regions]) {
            // Aseprite has already applied the layer's opacity.
            const Image image = draw_region(layer.region, part, {});
            if (canvas.pixels.empty()) canvas = Image({image.width, image.height});
            if (part != Part::flattened && layer.style.role != (part == Part::body ? Role::body : Role::shadow))
                continue;
            blend_row(canvas.pixels.data(), image.pixels, layer.style.blend, 255);
        }
        return canvas;
    };
}

}  // namespace bestiary::importers::aseprite
