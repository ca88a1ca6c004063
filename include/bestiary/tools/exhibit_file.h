/// Opens an art file, a creature, a level or a whole game for the viewer, and watches it for changes.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include <bestiary/bake.h>
#include <bestiary/tools/exhibit.h>

namespace bestiary {

struct ExhibitDef {
    std::optional<Size> frame;  ///< The size of one cell, if the file is a plain sprite sheet.
    BakeCache cache;
    Extensions extensions;
    /// Files and folders outside the game that may be exported with it: see `GameSource::allow`.
    std::vector<std::filesystem::path> allow;
};

/// The path may be an art file, a creature's or a level's TOML file, a map, a text level or a game's folder. Anything
/// but art is baked together with the game that contains it. If that game has not yet baked successfully, the file is
/// baked alone.
class ExhibitFile {
public:
    explicit ExhibitFile(std::filesystem::path path, ExhibitDef def = {});
    ExhibitFile(ExhibitFile&&) noexcept;
    ExhibitFile& operator=(ExhibitFile&&) noexcept;
    ~ExhibitFile();

    Result<Exhibit> open();
    /// Returns true if any file that the last `open` read, or looked for, has changed since.
    bool has_changed() const;

private:
    struct Watch;
    std::unique_ptr<Watch> watch_;
};

}  // namespace bestiary
