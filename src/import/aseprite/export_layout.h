// Works out which frame of which Aseprite file each picture of an Aseprite JSON export shows. The export does not
// record this, so it has to be inferred from the pictures' names.
#pragma once

#include "import/aseprite/export_names.h"

namespace bestiary::importers::aseprite {

inline constexpr int no_tag = -1;

// One picture on the exported sheet.
struct SheetPicture {
    int region = 0;     // The picture's index among the sheet's regions.
    int frame = 0;      // The frame's number in the original Aseprite file, counted from 0.
    int tag = no_tag;   // The tag in the picture's name, as an index into the export's list of tags.
    std::string layer;  // Empty if the picture shows all the layers.
};

// One of the Aseprite files that were exported to the sheet.
struct ExportedFile {
    std::string title;
    // The file's tags are those of the export's list from `first_tag` up to, but not including, `end_tag`.
    int first_tag = 0;
    int end_tag = 0;
    std::vector<SheetPicture> pictures;
};

struct SheetLayout {
    std::vector<ExportedFile> files;
    // Empty if there is nothing to warn of. Otherwise it says why the names are ambiguous, and the layout is a single
    // file with the frames in the sheet's order.
    std::string ambiguity;
};

// `frames` has one entry for each picture, in the order in which the export lists them.
SheetLayout find_layout(const std::vector<SourceFrame>& frames, const ExportLists& lists);

}  // namespace bestiary::importers::aseprite
