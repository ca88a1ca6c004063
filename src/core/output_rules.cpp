#include "core/output_rules.h"

#include <fmt/core.h>

#include "core/files.h"
#include "core/paths.h"
#include "core/text.h"

namespace bestiary::core {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

// The empty chunk that marks a PNG as written by Bestiary: its length, its name and its checksum. It follows the PNG's
// signature and header chunk, which take 33 bytes.
constexpr std::string_view png_mark = "\0\0\0\0beST\x03\xe7\x72\x25"sv;
constexpr std::size_t png_mark_offset = 33;

// How much of an existing file is read to tell its kind.
constexpr std::size_t bytes_examined = 4096;

bool holds_text(std::string_view bytes, std::string_view text) { return bytes.find(text) != std::string_view::npos; }

// The engine's own formats begin with eight letters and a 32-bit version. The version's zero bytes tell the file from a
// text that begins with the same word.
bool has_signature(std::string_view start, std::string_view letters) {
    return start.starts_with(letters) && start.size() >= 12 && start[11] == '\0';
}

// Whether an existing file is of the expected kind.
struct KindTest {
    const char* name;  // The kind, as a message says it.
    bool matches;
};

KindTest test_kind(OutputKind kind, std::string_view start) {
    const bool is_json = start.starts_with('{');
    switch (kind) {
        case OutputKind::png: return {"a PNG picture", start.starts_with("\x89PNG\r\n\x1a\n")};
        case OutputKind::gif: return {"a GIF picture", start.starts_with("GIF87a") || start.starts_with("GIF89a")};
        case OutputKind::bundle: return {"a bundle", has_signature(start, "BESTIARY")};
        case OutputKind::recording: return {"a recording", has_signature(start, "BESTPLAY")};
        case OutputKind::saved_game: return {"a saved game", has_signature(start, "BESTSAVE")};
        case OutputKind::trace: return {"a trace", start.starts_with(R"({"tick":)") && holds_text(start, R"("hash":)")};
        case OutputKind::packed_sheets:
            return {"packed sheets",
                    is_json && holds_text(start, R"("animations")") && holds_text(start, R"("imageData")")};
        case OutputKind::schema:
            return {"one of Bestiary's schemas",
                    is_json && holds_text(start, R"("$schema")") && holds_text(start, R"("A Bestiary )")};
        case OutputKind::exploration: return {"the explorer's results", start.starts_with(R"({"bestiary_explore":)")};
        case OutputKind::report: return {"the explorer's report", holds_text(start, R"(content="bestiary explore")")};
        case OutputKind::translation_template:
            return {"a template that Bestiary wrote", holds_text(start, "X-Generator: Bestiary")};
        case OutputKind::any: break;
    }
    return {"", true};
}

bool is_unmarked_picture(OutputKind kind, std::string_view start) {
    if (kind == OutputKind::png) return start.find(png_mark) != png_mark_offset;
    return kind == OutputKind::gif && !holds_text(start, gif_mark);
}

Result<Done> check_contents(const fs::path& file, OutputKind kind) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) return Done{};
    const Result<std::string> start = read_start_of_file(file, bytes_examined);
    if (!start) return start.problems();
    if (start->empty()) return Done{};
    const auto refuse = [&](const std::string& why) {
        return Problem{{file.string()}, why + "; write to another, or delete it first"};
    };
    if (const KindTest test = test_kind(kind, *start); !test.matches)
        return refuse(fmt::format("this file is not {}, so it is not replaced", test.name));
    if (is_unmarked_picture(kind, *start) && game_around(real_path(file)))
        return refuse(
            "this picture is in a game's folder and Bestiary did not write it, so the game probably reads this file");
    return Done{};
}

// A dangling link counts as leading out, since writing through it could create a file anywhere.
bool leads_out_of(const fs::path& link, const fs::path& folder) {
    std::error_code ignored;
    return !fs::exists(link, ignored) || !is_inside(link, folder);
}

Result<Done> check_links_in_games(const fs::path& file) {
    fs::path step;
    for (const fs::path& part : file) {
        step /= part;
        if (!is_link(step)) continue;
        const std::optional<fs::path> game = game_around(real_path(step.parent_path()) / part);
        if (game && leads_out_of(step, *game))
            return Problem{{step.string()},
                           "this link leads out of the game's folder, so nothing is written through it; "
                           "delete the link, or name the real place"};
    }
    return Done{};
}

bool has_other_picture_extension(const fs::path& file) {
    const std::string ending = lower_case(file.extension().string());
    for (const char* other : {".bmp", ".gif", ".jpeg", ".jpg", ".svg", ".tga", ".tif", ".tiff", ".webp"}) {
        if (ending == other) return true;
    }
    return false;
}

}  // namespace

std::string with_png_mark(std::string png) {
    png.insert(png_mark_offset, png_mark);
    return png;
}

std::FILE* standard_stream_at(const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) return nullptr;
    if (fs::equivalent(file, "/dev/stdout", ignored)) return stdout;
    return fs::equivalent(file, "/dev/stderr", ignored) ? stderr : nullptr;
}

Result<Done> check_destination(const fs::path& file, OutputKind kind) {
    if (std::error_code ignored; fs::is_directory(file, ignored))
        return write_failure(file, std::make_error_code(std::errc::is_a_directory));
    if (kind == OutputKind::png && has_other_picture_extension(file))
        return Problem{{file.string()},
                       "cannot write it: it would be a PNG under another format's name; end the name in .png"};
    if (Result<Done> links = check_links_in_games(file); !links) return links;
    return kind == OutputKind::any || standard_stream_at(file) != nullptr ? Done{} : check_contents(file, kind);
}

Result<Done> check_chosen_name(const fs::path& folder, const fs::path& name) {
    const auto refuse = [](const fs::path& path, const char* what) {
        return Problem{{path.string()}, fmt::format("this is {}, so nothing is written through it; delete it", what)};
    };
    fs::path step = folder;
    for (const fs::path& part : name.parent_path()) {
        step /= part;
        if (is_link(step) && leads_out_of(step, folder)) return refuse(step, "a link to a place elsewhere");
    }
    const fs::path file = folder / name;
    if (is_link(file)) return refuse(file, "a link");
    if (std::error_code ignored; fs::is_other(file, ignored)) return refuse(file, "a pipe or a device");
    return Done{};
}

}  // namespace bestiary::core

namespace bestiary {

using namespace core;

Result<Done> check_output(const fs::path& file, OutputKind kind) {
    // Opening a pipe would wait for its reader, and closing it again would tell the reader that the output has ended.
    if (std::error_code ignored; fs::is_other(file, ignored)) return check_destination(file, kind);
    // The draft is deleted unused. Making it finds a folder that is missing or read-only.
    OutputFile trial(file, kind);
    return trial.failed() ? trial.commit() : Done{};
}

Result<fs::path> prepare_output(const fs::path& folder, const fs::path& name, OutputKind kind) {
    const fs::path file = folder / name;
    Result<Done> allowed = check_chosen_name(folder, name);
    if (allowed) allowed = check_destination(file, kind);
    if (!allowed) return allowed.problems();
    std::error_code error;
    if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
    if (error) return Problem{{file.parent_path().string()}, "cannot make this folder: " + error.message()};
    return file;
}

}  // namespace bestiary
