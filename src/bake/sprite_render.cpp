#include <algorithm>

#include <fmt/core.h>

#include <bestiary/art.h>

#include "bake/clip_directions.h"
#include "bake/sprite_file.h"
#include "import/aseprite/blend.h"
#include "import/pixels.h"

namespace bestiary {
namespace {

constexpr const char* sheet_shadow = "shadow";

bool check_frame(int frame, std::ptrdiff_t count, const std::string& holder, SpriteFile& file) {
    if (frame >= 0 && frame < count) return true;
    file.refuse(fmt::format("there is no frame {}: {} has frames 0 to {}", frame, holder, count - 1));
    return false;
}

bool check_hidden(const ArtView& view, const SourceSprite& art, bool has_shadow_sheet, SpriteFile& file) {
    std::vector<std::string> names;
    if (has_shadow_sheet) names.emplace_back(sheet_shadow);
    for (const SourceLayer& layer : art.layers) names.push_back(layer.name);
    for (const std::string& name : view.hidden) {
        if (std::ranges::find(names, name) == names.end()) {
            file.refuse(fmt::format("no layer \"{}\"{}", name, suggestion(name, names)));
        }
    }
    return !has_errors(file.problems());
}

Image picture_of(const SourceSprite& art, PictureOrigin origin, Part part, const std::vector<std::string>& hidden) {
    if (art.sheet) return cropped(*art.sheet, origin.area);
    return cropped(art.draw(origin.frame, part, hidden), origin.area);
}

std::optional<Image> render_file_frame(SpriteFile& file, const ArtView& view) {
    std::optional<SourceSprite> art = file.read_itself();
    if (!art || !check_frame(view.frame, art->frame_count(), "the file", file)) return std::nullopt;
    if (!check_hidden(view, *art, false, file)) return std::nullopt;
    return art->sheet ? std::move(*art->sheet) : art->draw(view.frame, Part::flattened, view.hidden);
}

struct Choice {
    std::size_t clip = 0;
    std::optional<Angle> angle;
};

// A clip's name in any letter case, or that of one direction's tag, such as `walk_left`.
std::optional<Choice> choose_clip(const DraftSprite& draft, const std::string& name, SpriteFile& file) {
    std::vector<std::string> names;
    names.reserve(draft.clips.size());
    for (const DraftClip& clip : draft.clips) names.push_back(clip.name);
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
    if (found != names.end()) return Choice{static_cast<std::size_t>(found - names.begin())};
    for (std::size_t clip = 0; clip < draft.clips.size(); ++clip) {
        for (const DraftDirection& direction : draft.clips[clip].directions) {
            if (!name.empty() && lower_case(direction.tag) == lower_case(name)) return Choice{clip, direction.angle};
        }
    }
    return file.refuse(fmt::format("no clip \"{}\"{}", name, suggestion(name, names)));
}

Angle drawn_nearest_right(const DraftClip& clip) {
    return std::ranges::min_element(clip.directions, {},
                                    [](const DraftDirection& drawn) { return turn_between(drawn.angle, {}); })
        ->angle;
}

std::optional<Image> draw_frame(const DraftDirection& direction, SpriteFile& file, const ArtView& view) {
    const PictureOrigin origin = direction.frames[view.frame].origin;
    const std::optional<SourceSprite> art = file.read(direction.image);
    if (!art || !check_hidden(view, *art, direction.shadow.has_value(), file)) return std::nullopt;
    Image body = picture_of(*art, origin, Part::body, view.hidden);

    Image ground;
    if (direction.shadow) {
        if (std::ranges::find(view.hidden, sheet_shadow) != view.hidden.end()) return body;
        const std::optional<SourceSprite> shadow = file.read(*direction.shadow);
        if (!shadow) return std::nullopt;
        ground = picture_of(*shadow, origin, Part::flattened, {});
    } else if (art->has_shadow) {
        ground = picture_of(*art, origin, Part::shadow, view.hidden);
    } else {
        return body;
    }
    aseprite::blend_row(ground.pixels.data(), body.pixels, aseprite::Blend::normal, 255);
    return ground;
}

std::optional<Image> render_clip_frame(SpriteFile& file, const ArtView& view) {
    AtlasBuilder unused;
    const std::optional<DraftSprite> draft = file.draft(unused);
    if (!draft) return std::nullopt;
    const std::optional<Choice> choice =
        view.clip ? choose_clip(*draft, *view.clip, file) : Choice{resting_clip(*draft)};
    if (!choice) return std::nullopt;

    const DraftClip& clip = draft->clips[choice->clip];
    const Sprite sprite = finish_sprite(*draft);
    const Angle angle = view.direction.value_or(choice->angle.value_or(drawn_nearest_right(clip)));
    const Direction& direction = nearest_direction(sprite.clips[choice->clip], angle);
    if (!check_frame(view.frame, std::ssize(direction.frames), fmt::format("the clip \"{}\"", clip.name), file))
        return std::nullopt;

    std::optional<Image> image = draw_frame(draft_of(clip, direction), file, view);
    if (image && direction.mirrored) {
        for (int y = 0; y < image->height; ++y) std::reverse(&image->at(0, y), &image->at(0, y) + image->width);
    }
    return image;
}

}  // namespace

Result<Image> render_art(const std::filesystem::path& path, const ArtView& view) {
    return with_sprite_file<Image>(path, [&](SpriteFile& file) {
        return file.is_definition() || view.clip || view.direction ? render_clip_frame(file, view)
                                                                   : render_file_frame(file, view);
    });
}

}  // namespace bestiary
