/// Any file, opened for the viewer.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include <bestiary/bake.h>
#include <bestiary/tools/exhibit.h>

namespace bestiary {

struct ExhibitDef {
    std::optional<Size> frame;  ///< Cuts up a plain sheet.
    BakeCache cache;
    Extensions extensions;
    std::vector<std::filesystem::path>
        allow;  ///< Places outside the game that may be shipped: see `GameSource::allow`.
};

/// Art, a creature's or a level's TOML file, a map, a text level or a game's folder. All but art is baked with the game
/// whose folder it is in, unless that has never opened.
class ExhibitFile {
public:
    explicit ExhibitFile(std::filesystem::path path, ExhibitDef def = {});
    ExhibitFile(ExhibitFile&&) noexcept;
    ExhibitFile& operator=(ExhibitFile&&) noexcept;
    ~ExhibitFile();

    Result<Exhibit> open();
    /// Whether any file that the last `open` read, or looked for, has changed since.
    bool has_changed() const;

private:
    struct Watch;
    std::unique_ptr<Watch> watch_;
};

}  // namespace bestiary
