#include "language/tables/grid_body.h"

#include "language/tables/kind.h"

namespace bestiary::language {
namespace {

const char* why_off_the_grid(const Kind& kind, const Game& game) {
    if (game.view == View::side) return "a grid body cannot be used in the side view";
    if (!kind.physics.slides || kind.physics.rides)
        return R"(a grid body cannot ride or stop dead at a wall; write "free")";
    if (std::max(kind.physics.box.width, kind.physics.box.height) > game.tile_size)
        return "a grid body must fit a tile; give it a smaller body.size";
    return nullptr;
}

// A lone sheet's one clip is named `idle`, whatever it shows.
ClipId walk_sheet_of(const Kind& kind) {
    const MovementClips& clips = kind.appearance.movement_clips;
    if (clips.idle == blank_clip) return clips.walk;
    return kind.appearance.clips.size() == 2 && kind.appearance.clips[clips.idle]->directions.size() >= 4 ? clips.idle
                                                                                                          : blank_clip;
}

}  // namespace

void lower_grid_body(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    const Game& game = scope.game;
    if (def.body.kind ? def.body.kind != BodyKind::grid : !game.is_grid || !kind.uses.walks) return;
    if (const char* why = why_off_the_grid(kind, game)) {
        if (def.body.kind) report(problems, *source.find("body")->find("kind"), why);
        return;
    }
    find_footing_clips(kind);
    kind.physics.kind = BodyKind::grid;
    kind.physics.grid_body = {.corner = def.body.corner.value_or(Fixed(game.tile_size) * 0.375),
                              .buffer_ticks = Time::seconds(def.body.turn_buffer).raw / Time::ticks(1).raw,
                              .walk_sheet = walk_sheet_of(kind)};
}

}  // namespace bestiary::language
