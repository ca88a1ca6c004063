// Implements `bestiary pack`, which combines plain sprite sheets into one JSON file with a clip for each sheet.
#include <map>

#include <fmt/core.h>

#include <bestiary/tools/art.h>

#include "core/files.h"
#include "core/text.h"
#include "import/image/png.h"
#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"
#include "tools/layer.h"

namespace bestiary {

using namespace tools;

namespace {

Result<PackedClip> pack_sheet(const std::filesystem::path& path, Size frame) {
    const Place place{path.string()};
    Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    const Result<SourceSprite> art = import_sprite(*bytes);
    if (!art && !is_picture(*bytes)) return Problem{place, "only plain sheets can be packed, and this is no picture"};
    if (!art) return Problem{place, art.problems().front().message};
    if (!art->sheet) return Problem{place, "it has frames of its own, and only plain sheets can be packed"};
    const Size size = art->size();
    const SheetGrid grid(size, frame);
    const std::string sizes =
        fmt::format("it is {}x{}, which frames of {}x{}", size.width, size.height, frame.width, frame.height);
    if (grid.columns == 0 || grid.rows == 0) return Problem{place, sizes + " do not fit"};
    Problems warnings;
    for (const Problem& warning : art.problems()) warnings.push_back({place, warning.message, true});
    if (!grid.fills_sheet) warnings.push_back({place, sizes + " do not fill; the rest is left out", true});
    return {{path.stem().string(), is_png(*bytes) ? std::move(*bytes) : encode_png(*art->sheet), size,
             grid.frames_in(grid.rows - 1, grid.drawn_in_row(*art->sheet, grid.rows - 1))},
            std::move(warnings)};
}

// Returns an error message if the packed file would pass a limit of the importer, and so could not be read back.
std::optional<std::string> packing_error(const std::vector<PackedClip>& clips) {
    constexpr std::int64_t keys_of_a_clip = 1024;  // A generous estimate of one clip's JSON keys, in bytes.
    std::int64_t frames = 0, pixels = 0, bytes = 0;
    for (const PackedClip& clip : clips) {
        frames += clip.frames;
        pixels += std::int64_t{clip.sheet.width} * clip.sheet.height;
        bytes += std::ssize(clip.png) * 4 / 3 + keys_of_a_clip;
    }
    if (frames > limits::frames) return fmt::format("the sheets pass the limit of {} frames", limits::frames);
    if (pixels > limits::pixels) return "the sheets pass the limit of 1 GiB of pixels";
    if (bytes > limits::text_bytes) return "it would pass the limit of 256 MiB for a text file";
    return std::nullopt;
}

}  // namespace

Result<Done> pack_sheets(const PackDef& def, const std::filesystem::path& output) try {
    const auto fail = [&](std::string why) { return Problem{{output.string()}, std::move(why)}; };
    if (def.sheets.empty()) return fail("there are no sheets to pack");
    if (const auto error = image_size_error(def.frame.width, def.frame.height)) return fail("the frame: " + *error);
    if (def.fps < min_fps || def.fps > max_fps)
        return fail(fmt::format("frames a second must be from {} to {}", min_fps, max_fps));
    if (Result<Done> writable = check_output(output, OutputKind::packed_sheets); !writable) return writable;

    Problems problems;
    std::vector<PackedClip> clips;
    std::map<std::string, std::string> owners;
    for (const std::filesystem::path& sheet : def.sheets) {
        if (const auto [owner, is_new] = owners.emplace(lower_case(sheet.stem().string()), sheet.string()); !is_new)
            problems.push_back({{sheet.string()}, fmt::format("its clip would have the name of {}'s", owner->second)});
        Result<PackedClip> clip = pack_sheet(sheet, def.frame);
        problems.insert(problems.end(), clip.problems().begin(), clip.problems().end());
        if (clip) clips.push_back(std::move(*clip));
        if (std::optional<std::string> error = packing_error(clips)) return fail(std::move(*error));
    }
    if (has_errors(problems)) return problems;
    const std::string name = def.name.empty() ? output.stem().string() : def.name;
    const Result<Done> written =
        write_file(output, write_packed_json(name, clips, def.frame, def.fps), OutputKind::packed_sheets);
    return written ? Result(Done{}, std::move(problems)) : written;
} catch (const std::bad_alloc&) {
    return Problem{{output.string()}, "there is not enough memory to write it"};
}

}  // namespace bestiary
