// Works out which frame of which Aseprite file each picture on an exported sheet shows.
#pragma once

#include "import/aseprite/export_names.h"

namespace bestiary::importers::aseprite {

inline constexpr int no_tag = -1;

struct SheetPicture {
    int region = 0;     // Its index among the sheet's frames.
    int frame = 0;      // In its file.
    int tag = no_tag;   // The tag that its name gives, as an index into the export's list.
    std::string layer;  // Empty if it shows all the layers.
};

struct ExportedFile {
    std::string title;
    int first_tag = 0;  // Its tags are a run of the export's list, up to but not including `end_tag`.
    int end_tag = 0;
    std::vector<SheetPicture> pictures;
};

struct SheetLayout {
    std::vector<ExportedFile> files;
    // If not empty, why the names do not tell. The layout is then one file with the sheet's frames in their order.
    std::string ambiguity;
};

SheetLayout find_layout(const std::vector<SourceFrame>& frames, const ExportLists& lists);

}  // namespace bestiary::importers::aseprite
