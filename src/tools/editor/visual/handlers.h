// The functions that answer the level painter's and the sprite editor's requests. Each describes the last version of
// the game that baked, and apps/editor/src/visual has the types of its values. One that returns pictures writes their
// pixels into the file `to`.
#pragma once

#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

// Returns the size and the cells of the text level `file`.
Result<Json> level_cells(EditedGame& game, const Json& arguments);
// Returns the entries of the legend that the text level `file` can hold, and the creatures that have none.
Result<Json> level_palette(EditedGame& game, const Json& arguments);
// Returns the text that `file` has once it is cut or extended to the cells `area`, and then painted with `strokes`.
// Each stroke has a legend's `key`, and `runs` of cells as pairs of a first cell's index and a count.
Result<Json> painted_level(EditedGame& game, const Json& arguments);
// Returns the names of the levels in the Tiled or LDtk map `file`, and a picture of the one at the index `level`.
Result<Json> map_picture(EditedGame& game, const Json& arguments);

// Lists the clips of the creature that `file` defines, and gives the frames and the boxes of the one that is called
// `clip`, for a creature that faces `degrees`.
Result<Json> creature_clip(EditedGame& game, const Json& arguments);

}  // namespace bestiary::tools::editor
