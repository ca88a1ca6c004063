// Imports an Aseprite file. document.cpp parses the file, and this file works out what its layers, slices and user data
// mean to a game: the body, the shadow, hitboxes, hurtboxes, pivots and events.
#include "import/sprite/readers.h"

#include <algorithm>
#include <memory>

#include "import/aseprite/annotations.h"
#include "import/aseprite/inner_tags.h"
#include "import/aseprite/paint.h"

namespace bestiary::importers {
namespace {

using aseprite::Document;
using aseprite::Layer;

void assign_roles(std::vector<Layer>& layers) {
    for (Layer& layer : layers) {
        if (layer.role == Role::reference) continue;
        const Role inherited = layer.parent < 0 ? Role::body : layers[layer.parent].role;
        layer.role = aseprite::role_of_layer(layer.name, inherited);
    }
}

// Adds a box for each cel on a hitbox or hurtbox layer, and the events in each cel's user data.
void annotate_cels(const Document& document, aseprite::FrameAnnotator& annotator) {
    std::vector<std::vector<std::string>> events;
    for (const aseprite::Drawing& drawing : document.drawings) events.push_back(aseprite::events_in(drawing.user_data));
    for (std::size_t i = 0; i < document.frames.size(); ++i) {
        for (const aseprite::Cel& cel : document.frames[i].cels) {
            const Role role = document.layers[cel.layer].role;
            if (aseprite::gives_boxes(role)) annotator.add_box(i, role, drawn_area(document, document.frames[i], cel));
            annotator.add_events(i, events[cel.drawing]);
        }
    }
}

// Whether the layer at `index` belongs to this part of the sprite, and neither it nor a group around it is hidden.
bool is_drawn(const Document& document, int index, Part part, const std::vector<std::string>& hidden) {
    const Role role = document.layers[index].role;
    if (role == Role::reference) return false;
    if (part != Part::flattened && role != (part == Part::body ? Role::body : Role::shadow)) return false;
    for (; index >= 0; index = document.layers[index].parent) {
        const Layer& layer = document.layers[index];
        if (!layer.visible || std::ranges::find(hidden, layer.name) != hidden.end()) return false;
    }
    return true;
}

}  // namespace

SourceSprite import_aseprite(std::string_view bytes) {
    Document document = aseprite::read_document(bytes);
    check_painting_cost(document);
    assign_roles(document.layers);
    SourceSprite sprite{.format = "aseprite"};
    for (const aseprite::DocumentFrame& frame : document.frames)
        sprite.frames.push_back({document.size, frame.duration});
    aseprite::FrameAnnotator annotator(sprite.frames);
    annotate_cels(document, annotator);
    annotator.add_slices(document.slices);
    for (SourceFrame& frame : sprite.frames) drop_repeats(frame.events);

    sprite.tags = std::move(document.tags);
    aseprite::find_inner_tags(sprite.tags);
    sprite.slices = std::move(document.slices);
    sprite.layers.assign(document.layers.begin(), document.layers.end());
    sprite.has_shadow =
        std::ranges::any_of(sprite.layers, [](const SourceLayer& layer) { return layer.role == Role::shadow; });
    sprite.draw = [shared = std::make_shared<const Document>(std::move(document))](
                      int frame, Part part, const std::vector<std::string>& hidden) {
        return paint(*shared, frame, [&](int layer) { return is_drawn(*shared, layer, part, hidden); });
    };
    return sprite;
}

}  // namespace bestiary::importers
