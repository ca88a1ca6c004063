// Implements the `pack` command, which combines sprite sheets into one JSON file.
#include <cmath>

#include <bestiary/tools/art.h>

#include "art_commands.h"
#include "reporting.h"

namespace bestiary::cli {

int pack(const PackArguments& options) {
    if (overwrites_input({options.output}, options.sheets)) return 1;
    return status_of(pack_sheets({.sheets = {options.sheets.begin(), options.sheets.end()},
                                  .frame = options.frame,
                                  .fps = Number::from_raw(std::llround(options.fps * Number::one)),
                                  .name = options.name},
                                 options.output));
}

}  // namespace bestiary::cli
