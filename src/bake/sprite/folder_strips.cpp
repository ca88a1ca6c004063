#include "bake/sprite/folder_strips.h"

#include <memory>

#include "core/limits.h"
#include "import/pixels.h"
#include "language/problems.h"

namespace bestiary::baker {

bool cut_folder_strips(SourceSprite& folder, const SpriteDef& sprite, Problems& problems) {
    const auto& [cell, place] = *sprite.frame;
    const int pictures = folder.frame_count();
    std::vector<std::pair<int, Rect>> cells;  // For each new frame, its picture and its area there.
    std::vector<SourceTag> strips;
    std::set<int> cut;
    for (int picture = 0; picture < pictures; ++picture) {
        const SourceFrame whole = folder.frames[picture];
        const SheetGrid grid(whole.size, cell, sprite.margin.value_or(Point{}), sprite.spacing.value_or(Point{}));
        if (grid.columns * grid.rows < 2) continue;
        if (!grid.fills_sheet) {
            add_warning(problems, place, R"("{}" is {}x{}, which frames of {}x{} do not fill; the rest is left out)",
                        whole.name, whole.size.width, whole.size.height, cell.width, cell.height);
        }
        const int count =
            grid.frames_in(grid.rows - 1, grid.drawn_in_row(folder.draw(picture, Part::flattened, {}), grid.rows - 1));
        if (std::ssize(cells) + count > limits::frames) {
            add_error(problems, place, "the folder's strips pass the limit of {} frames", limits::frames);
            return false;
        }
        std::string name = whole.name.substr(0, whole.name.rfind('.'));
        std::ranges::replace(name, '/', '_');
        strips.push_back({.name = name, .first = folder.frame_count(), .last = folder.frame_count() + count - 1});
        cut.insert(picture);
        for (int i = 0; i < count; ++i) {
            cells.emplace_back(picture, grid.area(i));
            folder.frames.push_back({.size = cell});
        }
    }
    std::erase_if(folder.tags, [&](SourceTag& tag) {
        return std::erase_if(tag.listed, [&](int picture) { return cut.contains(picture); }) > 0 && tag.listed.empty();
    });
    folder.tags.insert(folder.tags.end(), strips.begin(), strips.end());

    // A strip's frames are drawn one after another, so the last strip is kept.
    const auto last = std::make_shared<std::pair<int, Image>>(-1, Image());
    folder.draw = [draw = std::move(folder.draw), cells, pictures, last](int frame, Part part,
                                                                         const std::vector<std::string>& hidden) {
        if (frame < pictures) return draw(frame, part, hidden);
        const auto& [picture, area] = cells[frame - pictures];
        if (last->first != picture) *last = {picture, draw(picture, part, hidden)};
        return cropped(last->second, area);
    };
    return true;
}

}  // namespace bestiary::baker
