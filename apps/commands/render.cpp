#include <cmath>

#include <bestiary/art.h>
#include <bestiary/png.h>

#include "art_commands.h"

namespace bestiary::cli {

int render(const RenderOptions& options) {
    ArtView view{.frame = options.frame, .clip = options.name, .hidden = options.hide};
    if (options.direction) {
        if (!std::isfinite(*options.direction)) {
            print({{{}, "--direction must be a number of degrees"}});
            return 1;
        }
        view.direction =
            Angle::degrees(Number::from_raw(std::llround(std::fmod(*options.direction, 360) * Number::one)));
    }
    const Result<Image> image = render_art(options.file, view);
    print(image.problems());
    if (!image) return 1;
    const Result<Done> written = write_png(options.output, *image);
    print(written.problems());
    return written ? 0 : 1;
}

}  // namespace bestiary::cli
