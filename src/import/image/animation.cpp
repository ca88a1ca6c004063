#include "import/image/animation.h"

#include <algorithm>
#include <memory>

#include "core/limits.h"
#include "import/import_job.h"
#include "import/pixels.h"

namespace bestiary::importers {

void check_picture_size(std::int64_t width, std::int64_t height, std::int64_t frames) {
    if (const auto error = image_size_error(width, height)) reject("{}", *error);
    check_limit(frames, limits::frames, "frames");
    if (width * height * frames > limits::pixels) reject("its frames pass the limit of 1 GiB of pixels");
}

void AnimatedPicture::add(Image picture, std::int64_t count, int per_second) {
    const std::int64_t exact = (count * Time::per_second + per_second / 2) / per_second;
    const Time delay{static_cast<std::int32_t>(std::min<std::int64_t>(exact, Time::ms(max_frame_ms).raw))};
    pictures.push_back(std::move(picture));
    // Browsers treat a delay of 10 ms or less as unset.
    delays.push_back(delay <= Time::ms(10) ? default_frame_time : delay);
}

SourceSprite AnimatedPicture::finish(std::string format, std::int64_t plays) && {
    SourceSprite sprite{.format = std::move(format)};
    if (pictures.size() == 1) {
        sprite.sheet = std::move(pictures.front());
        return sprite;
    }
    for (const Time delay : delays) sprite.frames.push_back({{pictures[0].width, pictures[0].height}, delay});
    sprite.tags.push_back({.name = "idle",
                           .last = sprite.frame_count() - 1,
                           .mode = plays == 1 ? PlayMode::once : PlayMode::loop,
                           .passes = plays > 1 ? static_cast<int>(std::min<std::int64_t>(plays, limits::frames)) : 0});
    sprite.draw = [shared = std::make_shared<const std::vector<Image>>(std::move(pictures))](
                      int frame, Part, const std::vector<std::string>&) { return (*shared)[frame]; };
    return sprite;
}

}  // namespace bestiary::importers
