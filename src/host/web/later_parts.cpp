#include "host/web/later_parts.h"

#include <utility>

#include "platform/web/bridge.h"
#include "sim/state/simulation.h"

namespace bestiary::host {

LaterParts::LaterParts(bundle::Unpacker& unpacker, const Content& content, GlDisplay& display)
    : unpacker_(unpacker), content_(content), display_(display) {
    for (std::size_t part = unpacker.first_parts(); part < table_.sizes.size(); ++part, ++missing_) {
        page_add_part(part, bundle::part_file_name(table_.hashes[part]).c_str(),
                      static_cast<std::size_t>(table_.sizes[part]));
    }
}

bool LaterParts::prepare(const World& world, const DrawList& list, const DrawList* old_list) {
    if (missing_ == 0) return true;
    is_ready_ = true;
    const Simulation& sim = simulation_of(world);
    // The title, and any screen over it, waits only for what it draws.
    const bool is_at_title = !sim.screens.empty() && sim.screens.front().id == sim.game->interface.title;
    for (const std::uint8_t part : table_.of_level[sim.globals.level]) want(part, !is_at_title);
    for (const DrawList* drawn : {&list, old_list, &std::as_const(display_.front)}) {
        if (drawn != nullptr) want_pictures(*drawn);
    }
    // Music is not asked for during a wait, which it would only make longer.
    if (is_ready_ && sim.globals.music != no_sound) want(table_.of_sound[sim.globals.music - 1], false);
    return is_ready_;
}

void LaterParts::want_pictures(const DrawList& list) {
    for (const Quad& quad : list.quads) want_picture(quad.picture);
    for (const Billboard& billboard : list.scene.billboards) want_picture(billboard.picture);
    for (const SceneCell& cell : list.scene.cells) {
        want_picture(cell.wall.picture);
        want_picture(cell.floor.picture);
        want_picture(cell.ceiling.picture);
    }
    want_picture(list.scene.sky.picture);
}

void LaterParts::want_picture(PictureId picture) {
    const std::size_t index = static_cast<std::size_t>(picture) - 1;
    if (index < table_.of_picture.size() && !unpacker_.has_part(table_.of_picture[index]))
        want(table_.of_picture[index], true);
}

void LaterParts::want(std::size_t part, bool waits) {
    if (unpacker_.has_part(part)) return;
    if (!page_want_part(part, waits)) {
        is_ready_ = is_ready_ && !waits;
        return;
    }
    if (!unpacker_.add_part(part, take_download(bundle::part_file_name(table_.hashes[part]).c_str()).value_or(""))) {
        page_reject_part(part);
        return want(part, waits);
    }
    --missing_;
    for (std::size_t index = 0; index < table_.of_picture.size(); ++index) {
        if (table_.of_picture[index] == part) display_.update_picture(static_cast<PictureId>(index + 1));
    }
    const std::vector<Sound>& sounds = game_of(content_).package.sounds;
    for (std::size_t index = 0; index < sounds.size(); ++index) {
        const Sound& sound = sounds[index];
        if (table_.of_sound[index] == part)
            page_add_sound(index, sound.name.c_str(), sound.file.data(), sound.file.size());
    }
}

}  // namespace bestiary::host
