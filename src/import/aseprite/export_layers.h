// Handles the layers of an Aseprite JSON export. With the option "Split Layers", the sheet has a separate picture for
// each layer of each frame, and this class stacks them into whole frames again.
#pragma once

#include <map>
#include <memory>

#include "import/aseprite/annotations.h"
#include "import/aseprite/blend.h"
#include "import/aseprite/export_layout.h"
#include "import/parse/json.h"

namespace bestiary::importers::aseprite {

class ExportedLayers {
public:
    // `listed` is the export's "layers" list, which may be empty. `sprite` must outlive this object.
    ExportedLayers(const std::vector<JsonValue>& listed, SourceSprite& sprite);

    // Appends a frame to the sprite that shows these pictures, with the first at the bottom, and returns its index. A
    // layer named as a hitbox, a hurtbox or the shadow is treated as it is in an Aseprite file.
    int stack(const std::vector<const SheetPicture*>& pictures, FrameAnnotator& annotator);

private:
    struct LayerStyle {
        Role role = Role::body;
        Blend blend = Blend::normal;
    };

    struct LayerPicture {
        int region = 0;
        LayerStyle style;
    };

    using Stacks = std::vector<std::vector<LayerPicture>>;

    // Replaces the sprite's `draw` with a function that can also draw the stacked frames.
    void draw_stacks();

    SourceSprite& sprite_;
    std::map<std::string, LayerStyle> styles_;
    // There is one stack for each frame that `stack` has appended. The sprite's `draw` shares them.
    std::shared_ptr<Stacks> stacks_;
};

}  // namespace bestiary::importers::aseprite
