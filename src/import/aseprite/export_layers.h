// The layers that an export lists, and frames put together again from the separate pictures of "Split Layers".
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
    // `listed` is the export's "layers", which may be empty. The sprite must outlive this.
    ExportedLayers(const std::vector<JsonValue>& listed, SourceSprite& sprite);

    // Appends a frame to the sprite that shows these pictures, the first at the bottom, and returns its index. A layer
    // named for a box or the shadow gives that, as it does in an Aseprite file.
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

    void draw_stacks();

    SourceSprite& sprite_;
    std::map<std::string, LayerStyle> styles_;
    std::shared_ptr<Stacks> stacks_;  // One for each frame after the sheet's own. The sprite's `draw` shares them.
};

}  // namespace bestiary::importers::aseprite
