// Implements the `render` command, which draws art as a PNG, a contact sheet or an animated GIF.
#include <algorithm>
#include <cctype>
#include <cmath>

#include <bestiary/png.h>
#include <bestiary/tools/art.h>
#include <bestiary/tools/map.h>

#include "art_commands.h"
#include "reporting.h"

namespace bestiary::cli {

bool names_a_gif(const std::filesystem::path& path) {
    return std::ranges::equal(path.extension().string(), std::string_view(".gif"), {},
                              [](unsigned char letter) { return std::tolower(letter); });
}

int render(const RenderArguments& options) {
    if (overwrites_input({options.output}, {options.file})) return 1;
    const bool is_gif = names_a_gif(options.output);
    if (cannot_write({{options.output, is_gif ? OutputKind::gif : OutputKind::png}})) return 1;
    if (is_map_file(options.file)) return render_map_file(options);
    if (options.level)
        return fail(options.file, "--level is for a Tiled map or an LDtk project, and this is neither", wrong_usage);
    ArtOptions view{.frame = options.frame,
                    .clip = options.name,
                    .hidden = options.hide,
                    .index = options.index,
                    .destination = options.output};
    if (options.direction) {
        if (!std::isfinite(*options.direction)) return fail("", "--direction must be a number of degrees");
        view.direction =
            Angle::degrees(Number::from_raw(std::llround(std::fmod(*options.direction, 360) * Number::one)));
    }
    if (is_gif && !options.sheet && !options.index && options.frame == 0) {
        const Result<Animation> animation = render_animation(options.file, view);
        return status_of(animation) != 0 ? 1 : status_of(write_gif(options.output, *animation));
    }
    if (is_gif)
        return fail(options.output, "a GIF holds a whole clip; leave out --frame, --index and --sheet, or write a PNG",
                    wrong_usage);
    const Result<Image> image = (options.sheet ? render_contact_sheet : render_art)(options.file, view);
    return status_of(image) != 0 ? 1 : status_of(write_png(options.output, *image));
}

}  // namespace bestiary::cli
