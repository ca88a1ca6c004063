#include "content/lower_grid_body.h"

#include "content/lower_kind.h"

namespace bestiary {
namespace {

const char* why_off_the_grid(const Kind& kind, const Game& game) {
    if (game.view == View::side) return "a grid body cannot be used in the side view";
    if (!kind.slides || kind.rides) return R"(a grid body cannot ride or stop dead at a wall; write "free")";
    if (std::max(kind.body.width, kind.body.height) > game.tile)
        return "a grid body must fit a tile; give it a smaller body.size";
    return nullptr;
}

// A lone sheet's one clip is named `idle`, whatever it shows.
ClipId walk_sheet_of(const Kind& kind) {
    const FootingClips& clips = kind.footing_clips;
    if (clips.idle == blank_clip) return clips.walk;
    return kind.clips.size() == 2 && kind.clips[clips.idle]->directions.size() >= 4 ? clips.idle : blank_clip;
}

}  // namespace

void lower_grid_body(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    const Game& game = scope.game;
    if (def.body.kind ? def.body.kind != BodyKind::grid : !game.is_grid || !kind.walks) return;
    if (const char* why = why_off_the_grid(kind, game)) {
        if (def.body.kind) report(problems, *source.find("body")->find("kind"), why);
        return;
    }
    find_footing_clips(kind);
    kind.stepping = {.corner = def.body.corner.value_or(Fixed(game.tile) * 0.375),
                     .buffer_ticks = Time::seconds(def.body.turn_buffer).raw / Time::ticks(1).raw,
                     .walk_sheet = walk_sheet_of(kind)};
}

}  // namespace bestiary
