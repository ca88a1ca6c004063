#include "bake/sprite/sprite_baker.h"

#include <new>

#include "bake/sprite/clip_cutter.h"
#include "bake/sprite/clip_directions.h"
#include "bake/sprite/clip_patterns.h"
#include "bake/sprite/warnings/blank_frames.h"
#include "bake/sprite/warnings/unused_keys.h"
#include "language/problems.h"
#include "model/clip_names.h"

namespace bestiary::baker {
namespace {

// Baking stops after this many failed clips. More messages would help nobody, and each one costs a search of the tags
// for a suggestion.
constexpr int max_failed_clips = 100;

// Turns a sprite's keys into a list of clips to cut.
class ClipPlanner {
public:
    ClipPlanner(const SpriteDef& sprite, const GameFiles& files, SpriteSources& sources, Problems& problems)
        : sprite_(sprite), files_(files), sources_(sources), problems_(problems) {}

    std::vector<ClipRequest> plan() {
        if (sprite_.file) own_files_ = expand_path(*sprite_.file, files_, problems_);
        std::vector<ClipRequest> requests = clips_of_file();
        std::map<std::string, std::size_t> from_file;
        for (std::size_t i = 0; i < requests.size(); ++i) from_file.emplace(lower_case(requests[i].name), i);

        // `clips.walk_left` changes one direction of `walk`, and so comes after it.
        std::vector<ClipRequest> single_directions;
        for (ClipRequest& request : clips_of_text()) {
            if (request.angle && !request.def.is_removed) {
                single_directions.push_back(std::move(request));
            } else if (const auto replaced = from_file.extract(lower_case(request.name))) {
                requests[replaced.mapped()] = std::move(request);
            } else {
                if (request.def.is_removed && !request.def.was_there)
                    add_warning(problems_, request.def.place, R"(there is no clip "{}" to take away)", request.name);
                requests.push_back(std::move(request));
            }
        }
        std::move(single_directions.begin(), single_directions.end(), std::back_inserter(requests));
        std::erase_if(requests, [](const ClipRequest& request) { return request.def.is_removed; });
        for (ClipRequest& request : requests) find_files(request);
        return requests;
    }

private:
    // Returns the sprite's `file`, or null if it has none that can be read.
    std::shared_ptr<OpenArtFile> main_source() const {
        return own_files_.empty() ? nullptr : sources_.peek(own_files_.front().path);
    }

    // Returns the clips that the sprite's `file` defines by itself.
    std::vector<ClipRequest> clips_of_file() {
        const std::shared_ptr<OpenArtFile> source = main_source();
        if (!source) return {};
        std::vector<std::string> names = source->clips.names();
        if (source->sheet && sprite_.clips.empty()) names = {"idle"};
        std::vector<ClipRequest> requests;
        for (const std::string& name : names) requests.push_back({name, {.place = sprite_.place}});
        return requests;
    }

    // Returns the clips that the definition lists under `clips`.
    std::vector<ClipRequest> clips_of_text() const {
        std::vector<std::string> names;
        for (const auto& [name, def] : sprite_.clips) names.push_back(name.text);
        // The file's tags help to tell whether a lone `clips.walk_up` names a direction.
        if (const std::shared_ptr<OpenArtFile> source = main_source()) {
            for (const SourceTag& tag : source->art.tags) names.push_back(tag.name);
        }
        const std::vector<DirectedName> split = split_directions(names, sprite_.faces);
        std::vector<ClipRequest> requests;
        for (std::size_t i = 0; i < sprite_.clips.size(); ++i) {
            const ClipDef& def = sprite_.clips[i].value;
            const bool has_own_directions =
                def.rows || def.columns || (def.image && def.image->text.find('{') != std::string::npos);
            requests.push_back({names[i], def});
            if (split[i].angle && !has_own_directions) {
                requests.back().angle = split[i].angle;
                requests.back().part_of = split[i].clip;
            }
        }
        return requests;
    }

    void find_files(ClipRequest& request) {
        ClipDef& def = request.def;
        if (!def.image && !def.shadow && sprite_.shadow && !has_clip_placeholder(sprite_.shadow->text))
            def.shadow = sprite_.shadow;
        request.images = def.image ? expand_path(*def.image, files_, problems_) : own_files_;
        if (!def.image && !sprite_.file) {
            add_error(problems_, def.place, R"(the clip "{}" has no art; give it an "image", or the sprite a "file")",
                      request.name);
        }
        const bool by_file_name = !request.images.empty() && request.images.front().angle;
        const bool by_row = (def.rows && !def.rows->value.empty()) || (def.columns && !def.columns->value.empty());
        if (int{by_file_name} + int{by_row} + int{def.direction.has_value()} > 1) {
            add_error(problems_, def.place,
                      R"(the clip "{}" takes its directions from "rows", "direction" or its files' names; keep one)",
                      request.name);
        }
        if (def.shadow) find_shadows(request);
        for (const DirectedFile& image : request.images) sources_.expect(image.path.text);
        for (const Located& shadow : request.shadows) sources_.expect(shadow.text);
    }

    void find_shadows(ClipRequest& request) {
        const std::vector<DirectedFile> shadows = expand_path(*request.def.shadow, files_, problems_);
        if (shadows.empty()) return;
        for (const DirectedFile& image : request.images) {
            const auto match = std::find_if(shadows.begin(), shadows.end(), [&](const DirectedFile& shadow) {
                return !shadow.angle || shadow.angle == image.angle;
            });
            if (match != shadows.end()) {
                request.shadows.push_back(match->path);
            } else {
                add_error(problems_, request.def.shadow->place, R"(no file fits "{}" in the direction of "{}")",
                          request.def.shadow->text, image.path.text);
            }
        }
        if (request.shadows.size() != request.images.size()) request.shadows.clear();
    }

    const SpriteDef& sprite_;
    const GameFiles& files_;
    SpriteSources& sources_;
    Problems& problems_;
    std::vector<DirectedFile> own_files_;
};

// Gives the sprite's `mode` to each clip that has none of its own. Most clips of a creature play once, so `mode =
// "once"` is the usual case, and it must not stop the creature in mid-stride.
void apply_sprite_mode(const SpriteDef& def, const std::set<std::string>& with_own_mode, DraftSprite& draft,
                       UnusedKeys& unused) {
    if (!def.mode) return;
    Sprite names;
    for (const DraftClip& clip : draft.clips) names.clips.push_back({.name = clip.name});
    const std::optional<std::size_t> idle = find_clip(names, "idle"), walk = find_clip(names, "walk");
    for (std::size_t i = 0; i < draft.clips.size(); ++i) {
        DraftClip& clip = draft.clips[i];
        if (with_own_mode.contains(lower_case(clip.name)) || (draft.clips.size() > 1 && (i == idle || i == walk)))
            continue;
        unused.note_used("mode");
        clip.mode = *def.mode;
        clip.passes = 0;
    }
}

DraftSprite cut_clips(const Node& definition, const SpriteDef& def, const GameFiles& files, AtlasBuilder& atlas,
                      Problems& problems, SheetCache* log) {
    SpriteSources sources(files, def, log, problems);
    ClipCutter cutter(def, sources, atlas, problems);
    UnusedKeys unused(definition, def, files, problems);
    DraftSprite draft{.mirror = def.mirror, .color_key = def.color_key};
    std::map<std::string, std::size_t> by_name;
    std::set<std::string> with_own_mode;
    int failures = 0;
    for (const ClipRequest& request : ClipPlanner(def, files, sources, problems).plan()) {
        std::optional<DraftClip> clip = cutter.cut(request);
        if (cutter.exhausted() || (!clip && ++failures == max_failed_clips)) break;
        if (!clip) continue;
        unused.note_clip(request, *clip);
        if (request.angle) clip->name = request.part_of;
        if (request.def.mode) with_own_mode.insert(lower_case(clip->name));
        const auto [entry, is_new] = by_name.try_emplace(lower_case(clip->name), draft.clips.size());
        if (is_new || !request.angle) {
            draft.clips.push_back(std::move(*clip));
        } else {
            DraftClip& whole = draft.clips[entry->second];
            if (request.def.mode) std::tie(whole.mode, whole.passes) = std::pair(clip->mode, clip->passes);
            merge_directions(whole, std::move(*clip));
        }
    }
    apply_sprite_mode(def, with_own_mode, draft, unused);
    if (!has_errors(problems)) {
        unused.report(draft, atlas);
        warn_of_blank_frames(def, draft, problems);
    }
    if (!cutter.exhausted()) {
        for (DraftClip& clip : draft.clips) cutter.play_inner_tags(clip);
    }
    return draft;
}

// Appends problems in line order, without duplicates. An error in a key that clips share is found once for each clip.
void append_distinct(Problems& problems, Problems found) {
    std::ranges::stable_sort(found, {}, [](const Problem& problem) { return problem.place.line; });
    std::set<std::string> seen;
    for (Problem& problem : found) {
        if (seen.insert(to_string(problem)).second) problems.push_back(std::move(problem));
    }
}

}  // namespace

std::optional<DraftSprite> draft_sprite(const Node& definition, const GameFiles& files, AtlasBuilder& atlas,
                                        Problems& problems, SheetCache* log) {
    Problems found;
    DraftSprite draft;
    if (std::optional<SpriteDef> def = read_sprite_def(definition, found);
        def && expand_clip_patterns(*def, files, found))
        draft = cut_clips(definition, *def, files, atlas, found, log);
    if (draft.clips.empty() && !has_errors(found)) {
        report(found, definition, R"(the sprite has no art; give it a "file", or "clips" that each have an "image")");
    }
    const bool failed = has_errors(found);
    append_distinct(problems, std::move(found));
    if (failed) return std::nullopt;
    assign_pivots(draft);
    return draft;
}

std::optional<Sprite> bake_sprite(const Node& definition, const GameFiles& files, AtlasBuilder& atlas,
                                  Problems& problems, SheetCache* log) try {
    const std::optional<DraftSprite> draft = draft_sprite(definition, files, atlas, problems, log);
    return draft ? std::optional(finish_sprite(*draft)) : std::nullopt;
} catch (const std::bad_alloc&) {
    return add_error(problems, line_of(definition), "there is not enough memory for this sprite");
} catch (const std::exception& error) {
    return add_error(problems, line_of(definition), "cannot read this sprite: {}", error.what());
}

}  // namespace bestiary::baker
