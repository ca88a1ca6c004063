#include "import/atlas/skeletons.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "import/names.h"

namespace bestiary::importers {
namespace {

std::string export_advice(std::string_view editor) {
    return fmt::format("in {}, export the animations as a sequence of PNG frames, and name that folder", editor);
}

[[noreturn]] void reject_skeleton(const char* editor, int line) {
    reject_at(line, "this is a {} skeleton, which has bones and no frames; {}", editor, export_advice(editor));
}

// Spine's binary format has no signature. It begins with a hash, and then a version such as "3.8.99" after its length.
bool starts_as_spine_binary(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 48);
    for (std::size_t at = 0; at + 7 <= start.size(); ++at) {
        const auto is_digit = [&](std::size_t offset) { return is_ascii_digit(start[at + offset]); };
        if (start[at] == 7 && is_digit(1) && start[at + 2] == '.' && is_digit(3) && start[at + 4] == '.' && is_digit(5))
            return true;
    }
    return false;
}

// Returns the editor of the skeleton in a file beside the atlas, or null if that file is no skeleton.
const char* editor_of_neighbour(const std::string& name, ImportJob& job) {
    const std::string lower = lower_case(name);
    if (lower.ends_with(".skel") || lower.ends_with(".skel.bytes")) return "Spine";
    if (lower.find("_ske.") != std::string::npos) return "DragonBones";
    if (lower.ends_with(".scml") || lower.ends_with(".scon")) return "Spriter";
    if (!lower.ends_with("json")) return nullptr;
    const std::string start = job.read_relative(name).value_or("").substr(0, 4096);
    return start.find(R"("bones")") != std::string::npos ? "Spine" : nullptr;
}

// Counts the different parts of a body that the atlas's regions are named after.
std::ptrdiff_t count_body_parts(const SourceSprite& atlas) {
    constexpr std::array<std::string_view, 12> parts{"head", "neck",  "torso", "body", "arm", "hand",
                                                     "leg",  "thigh", "shin",  "foot", "eye", "mouth"};
    std::set<std::string_view> found;
    for (const SourceFrame& frame : atlas.frames) {
        const std::string name = lower_case(frame.name);
        for (const std::string_view part : parts) {
            const std::size_t at = name.find(part);
            if (at != std::string::npos && is_word_boundary(frame.name, at) &&
                is_word_boundary(frame.name, at + part.size()))
                found.insert(part);
        }
    }
    return std::ssize(found);
}

}  // namespace

void reject_binary_skeleton(std::string_view bytes, const std::string& file_name) {
    const std::string name = lower_case(file_name);
    if (bytes.starts_with("DBDT") || name.ends_with(".dbproj")) reject_skeleton("DragonBones", 0);
    if (name.ends_with(".skel") || name.ends_with(".spine") || starts_as_spine_binary(bytes))
        reject_skeleton("Spine", 0);
}

void reject_json_skeleton(const JsonValue& root) {
    if (root.has("frames") || root.has("textures")) return;
    if (root.has("bones")) reject_skeleton("Spine", root.line);
    if (root.has("armature")) reject_skeleton("DragonBones", root.line);
    if (root.has("scon_version")) reject_skeleton("Spriter", root.line);
    if (root.has("SubTexture")) {
        reject_at(root.line, "this is the atlas of a DragonBones skeleton, which holds body parts and no frames; {}",
                  export_advice("DragonBones"));
    }
}

void reject_xml_skeleton(std::string_view root_element, int line) {
    if (root_element == "dragonBones") reject_skeleton("DragonBones", line);
    if (root_element == "spriter_data") reject_skeleton("Spriter", line);
}

void warn_of_skeleton_parts(const SourceSprite& atlas, ImportJob& job) {
    // An atlas that is mostly animations is what the user wants, even if it was exported from the skeleton beside it.
    if (atlas.frames.size() >= 4 * atlas.tags.size()) return;
    // A skeleton and its atlas have names such as "orc-pro.skel" and "orc-pma.atlas", or "orc_ske.json" and
    // "orc_tex.xml".
    const auto subject = [](const std::string& name) {
        const std::string lower = lower_case(name);
        return lower.substr(0, std::min({lower.find_first_of("-."), lower.find("_ske"), lower.find("_tex")}));
    };
    for (const std::string& name : job.list_relative("")) {
        const bool is_related = name != job.name && subject(name) == subject(job.name);
        if (const char* editor = is_related ? editor_of_neighbour(name, job) : nullptr) {
            return job.warn(
                0, fmt::format(R"(this is the atlas of the {} skeleton "{}", which holds body parts and no frames; {})",
                               editor, name, export_advice(editor)));
        }
    }
    if (atlas.format == "libgdx" && count_body_parts(atlas) >= 4) {
        job.warn(0,
                 fmt::format("this looks like the atlas of a Spine skeleton, which holds body parts and no frames; {}",
                             export_advice("Spine")));
    }
}

}  // namespace bestiary::importers
