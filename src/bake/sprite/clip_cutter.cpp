#include "bake/sprite/clip_cutter.h"

#include <numeric>
#include <tuple>

#include <fmt/core.h>

#include "bake/sprite/clip_unrolling.h"
#include "core/limits.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// Describes the size of a sheet, or the size and the number of a file's frames. An image and its shadow must have the
// same description.
std::string layout_of(const OpenArtFile& source) {
    const auto [width, height] = source.sheet ? source.sheet->size() : source.art.size();
    return source.sheet ? fmt::format("a sheet of {}x{}", width, height)
                        : fmt::format("{} frames of {}x{}", source.art.frame_count(), width, height);
}

// Draws a frame and adds it to the atlas. The cutout's offset is from the frame's top left corner.
Cutout add_picture(const SourceSprite& art, int frame, Part part, AtlasBuilder& atlas) {
    const Image image = art.draw(frame, part, {});
    const Rect bounds = art.frames[frame].picture_bounds();
    Cutout cutout = atlas.add(image, bounds_of(image));
    if (cutout.picture != PictureId::none) cutout.offset = {cutout.offset.x + bounds.x, cutout.offset.y + bounds.y};
    return cutout;
}

void reverse_frames(DraftDirection& direction) {
    std::reverse(direction.frames.begin(), direction.frames.end());
    const int last = static_cast<int>(direction.frames.size()) - 1;
    for (InnerTag& tag : direction.inner) std::tie(tag.first, tag.last) = std::pair(last - tag.last, last - tag.first);
    for (auto* boxes : {&direction.hit, &direction.hurt}) {
        if (!*boxes) continue;
        for (BoxDef& box : **boxes) {
            if (box.frames) box.frames = FrameRange{last - box.frames->last, last - box.frames->first};
        }
    }
}

std::vector<int> frames_between(int first, int last) {
    std::vector<int> frames(last - first + 1);
    std::iota(frames.begin(), frames.end(), first);
    return frames;
}

// Returns the highest frame that a clip's `frames` or `sequence` names, if it has either key.
std::optional<PlacedValue<int>> highest_frame(const ClipDef& def) {
    if (def.sequence) return PlacedValue<int>{std::ranges::max(def.sequence->value), def.sequence->place};
    if (def.frames) return PlacedValue<int>{def.frames->value.last, def.frames->place};
    return std::nullopt;
}

int frame_count(const ClipDef& def, int otherwise) {
    if (def.sequence) return static_cast<int>(def.sequence->value.size());
    return def.frames ? def.frames->value.last - def.frames->value.first + 1 : otherwise;
}

// Returns the frames that a clip's keys choose, or else the first `count` frames.
std::vector<int> chosen_frames(const ClipDef& def, int count) {
    if (def.sequence) return def.sequence->value;
    return def.frames ? frames_between(def.frames->value.first, def.frames->value.last) : frames_between(0, count - 1);
}

}  // namespace

std::optional<DraftClip> ClipCutter::cut(const ClipRequest& request) {
    std::optional<DraftClip> clip;
    bool is_valid = true;
    for (std::size_t i = 0; i < request.images.size() && !exhausted_; ++i) {
        const DirectedFile& file = request.images[i];
        std::optional<DraftClip> part;
        std::string layout;
        // The image is released at the end of this block, so that it and its shadow are never in memory together.
        if (const std::shared_ptr<OpenArtFile> source = sources_.take(file.path)) {
            part = source->sheet ? cut_sheet(request, file, *source) : cut_tags(request, file, *source);
            layout = layout_of(*source);
            if (part && source->sheet) {
                for (DraftDirection& direction : part->directions) direction.is_from_sheet = true;
            }
        }
        if (!request.shadows.empty()) {
            if (!part) {
                sources_.take(request.shadows[i]);  // The shadow's own errors are still worth reporting.
            } else if (!add_shadows(*part, request.shadows[i], layout)) {
                is_valid = false;
            }
        }
        if (!part) {
            is_valid = false;
        } else if (clip) {
            merge_directions(*clip, std::move(*part));
        } else {
            clip = std::move(part);
        }
    }
    if (!clip || exhausted_) return std::nullopt;

    clip->name = request.name;
    clip->reverse = request.def.reverse.value_or(clip->reverse);
    if (request.def.mode) {
        clip->mode = *request.def.mode;
        clip->passes = 0;
    }
    for (DraftDirection& direction : clip->directions) {
        if (!apply_keys(request, direction)) return std::nullopt;
    }
    return is_valid ? std::move(clip) : std::nullopt;
}

// Cuts a clip from a plain sprite sheet, which is a grid of equal cells.
std::optional<DraftClip> ClipCutter::cut_sheet(const ClipRequest& request, const DirectedFile& file,
                                               OpenArtFile& source) {
    const ClipDef& def = request.def;
    Sheet& sheet = *source.sheet;
    const std::string name = fmt::format("\"{}\"", file.path.text);
    if (def.tag) {
        return add_error(problems_, def.tag->place, "{} is a plain sheet, and has no tag \"{}\"; use row or frames",
                         name, def.tag->text);
    }
    const std::optional<Angle> angle = file.angle ? file.angle : def.direction ? def.direction->value : request.angle;
    const LayoutDef& directed = def.rows || def.columns || angle ? static_cast<const LayoutDef&>(def) : sprite_;
    const auto& lines = directed.columns ? directed.columns : directed.rows;
    const bool runs_down = directed.columns || (def.column && !def.row && !lines);
    const auto& frame = def.frame ? def.frame : sprite_.frame;
    std::vector<Angle> angles = lines ? lines->value : std::vector<Angle>();
    if (angles.size() > 1 && !frame) {
        return add_error(problems_, lines->place, R"("{}" needs the size of a cell; add frame = [width, height])",
                         runs_down ? "columns" : "rows");
    }
    if (angles.empty()) angles.push_back(angle.value_or(sprite_.faces));

    const Size cell = frame ? frame->value : sheet.size();
    const SheetGrid grid(sheet.size(), cell, def.margin.value_or(sprite_.margin.value_or(Point{})),
                         def.spacing.value_or(sprite_.spacing.value_or(Point{})));
    const Place& frame_place = frame ? frame->place : def.place;
    const std::string sizes = fmt::format("{} is {}x{}", name, sheet.size().width, sheet.size().height);
    if (grid.columns == 0 || grid.rows == 0) {
        return add_error(problems_, frame_place, "{}, smaller than a frame of {}x{}{}", sizes, cell.width, cell.height,
                         grid.margin == Point{} ? "" : " and its margin");
    }
    // A clip that names its frames, and has its own cell size or a margin, is picking them out of a larger picture.
    const std::optional<PlacedValue<int>> highest = highest_frame(def);
    if (!grid.fills_sheet && !(highest && (def.frame || grid.margin != Point{}))) {
        add_warning(problems_, frame_place, "{}, which frames of {}x{} do not fill; the rest is left out", sizes,
                    cell.width, cell.height);
    }
    const int first_row = def.row ? def.row->value : 0, first_column = def.column ? def.column->value : 0;
    const int more_lines = static_cast<int>(angles.size()) - 1;
    if (const int last_row = first_row + (runs_down ? 0 : more_lines); last_row >= grid.rows) {
        return add_error(problems_, def.row ? def.row->place : lines->place, "there is no row {}: {} has rows 0 to {}",
                         last_row, name, grid.rows - 1);
    }
    if (const int last_column = first_column + (runs_down ? more_lines : 0); last_column >= grid.columns) {
        return add_error(problems_, def.column ? def.column->place : lines->place,
                         "there is no column {}: {} has columns 0 to {}", last_column, name, grid.columns - 1);
    }

    int available =
        runs_down ? grid.rows - first_row : (lines ? 1 : grid.rows - first_row) * grid.columns - first_column;
    if (highest && highest->value >= available) {
        const char* part = runs_down ? "a column of " : lines ? "a row of " : "";
        return no_such_frame(highest->place, highest->value, part + name, available);
    }
    if (!highest && !lines && !runs_down) {
        const int last_row = def.row ? first_row : grid.rows - 1;
        available =
            std::max(grid.frames_in(last_row - first_row, sheet.drawn_in_row(grid, last_row)) - first_column, 1);
    }
    const std::int64_t count = std::ssize(angles) * frame_count(def, available);
    if (!count_frames(count, def.place)) return std::nullopt;
    if (!count_pixels(source, count * area_of(grid.area(0)), file.path)) return std::nullopt;

    DraftClip clip;
    const int first_cell = first_row * grid.columns + first_column;
    for (int line = 0; line < std::ssize(angles); ++line) {
        DraftDirection& direction =
            clip.directions.emplace_back(DraftDirection{.angle = angles[line], .image = file.path.text});
        for (const int i : chosen_frames(def, available)) {
            const int index = first_cell + (runs_down ? i * grid.columns + line : line * grid.columns + i);
            direction.frames.push_back(cut_frame(source, {.area = grid.area(index)}));
        }
    }
    return clip;
}

// Finds the tags of the art file that the requested clip should play.
std::optional<TagClip> ClipCutter::choose_tags(const ClipRequest& request, const DirectedFile& file,
                                               const OpenArtFile& source) {
    const ClipDef& def = request.def;
    const Located wanted = def.tag.value_or(Located{request.name, def.place});
    if (std::optional<TagClip> found = source.clips.find(wanted.text)) return found;
    if (const std::optional<TagClip> whole =
            request.angle && !def.tag ? source.clips.find(request.part_of) : std::nullopt) {
        const auto member = std::ranges::find(whole->members, request.angle, &TagClip::Member::angle);
        if (member != whole->members.end()) return TagClip{whole->name, {*member}};
    }
    if (!def.tag && (def.frames || def.sequence))
        return TagClip{"", {{SourceTag{.last = static_cast<int>(source.art.frames.size()) - 1}}}};
    // A file that holds only this clip does not need a tag with the clip's name.
    if (!def.tag && source.clips.all().size() == 1 && (def.image || source.art.tags.empty()))
        return source.clips.all().front();
    if (const std::string letters = source.clips.letters(); !letters.empty())
        return add_error(problems_, wanted.place, R"("{}" is no clip of "{}"; spell one with its frames, {})",
                         wanted.text, file.path.text, letters);
    return add_error(problems_, wanted.place, R"("{}" has no tag "{}"{})", file.path.text, wanted.text,
                     source.art.tags.empty() ? "; it has none, so use frames = [first, last]"
                                             : suggestion(wanted.text, source.clips.names()));
}

// Cuts a clip from a file that has its own frames, such as an Aseprite file or an atlas.
std::optional<DraftClip> ClipCutter::cut_tags(const ClipRequest& request, const DirectedFile& file,
                                              OpenArtFile& source) {
    const ClipDef& def = request.def;
    if (def.frame || def.rows || def.row || def.columns || def.column || def.margin || def.spacing) {
        return add_error(
            problems_, def.place,
            R"("{}" has frames of its own; "frame", "margin", "spacing", rows and columns are for plain sheets)",
            file.path.text);
    }
    const std::optional<TagClip> tags = choose_tags(request, file, source);
    if (!tags) return std::nullopt;
    const std::optional<Angle> angle = file.angle ? file.angle : def.direction ? def.direction->value : request.angle;
    if (angle && tags->members.size() > 1) {
        return add_error(problems_, def.place, R"("{}" is drawn in several directions; take one with tag = "{}")",
                         tags->name, tags->members.front().tag.name);
    }

    DraftClip clip;
    for (const auto& [tag, tag_angle] : tags->members) {
        const int available = tag.count();
        const std::optional<PlacedValue<int>> highest = highest_frame(def);
        if (highest && highest->value >= available) {
            const std::string holder =
                tag.name.empty() ? fmt::format("\"{}\"", file.path.text) : fmt::format("the tag \"{}\"", tag.name);
            return no_such_frame(highest->place, highest->value, holder, available);
        }
        if (!count_frames(frame_count(def, available), def.place)) return std::nullopt;
        DraftDirection direction{
            .angle = angle.value_or(tag_angle.value_or(sprite_.faces)), .image = file.path.text, .tag = tag.name};
        // If the definition picks its own frames, nested tags are ignored.
        if (!highest) direction.inner = tag.inner;
        for (const int step : chosen_frames(def, available)) {
            const int i = tag.frame(step);
            const SourceFrame& frame = source.art.frames[i];
            const auto [baked, is_new] = source.baked_frames.try_emplace(i);
            if (is_new)
                baked->second = cut_frame(source, {i, {0, 0, frame.size.width, frame.size.height}, frame.overhang});
            if (!count_annotations(annotation_count(baked->second.frame), def.place)) return std::nullopt;
            direction.frames.push_back(baked->second);
        }
        direction.has_directed_tag = tag_angle.has_value();
        if (clip.directions.empty()) clip = {"", tag.mode, tag.reverse, tag.passes};
        merge_directions(clip, {.reverse = tag.reverse, .directions = {std::move(direction)}});
    }
    return clip;
}

DraftFrame ClipCutter::cut_frame(OpenArtFile& source, PictureOrigin origin) {
    const SourceSprite& art = source.art;
    DraftFrame draft{.frame = {.duration = default_frame_time}, .origin = origin};
    const auto set_body = [&](Cutout body) { draft.drawn = atlas_.drawn(draft.frame.body = body); };
    if (source.sheet) {
        set_body(source.sheet->cut(origin.area, atlas_));
        return draft;
    }
    const SourceFrame& frame = art.frames[origin.frame];
    draft.frame = {.duration = frame.duration, .hit = frame.hit, .hurt = frame.hurt, .events = frame.events};
    draft.pivot = frame.pivot;
    set_body(add_picture(art, origin.frame, Part::body, atlas_));
    if (art.has_shadow) draft.frame.shadow = add_picture(art, origin.frame, Part::shadow, atlas_);
    return draft;
}

bool ClipCutter::add_shadows(DraftClip& clip, const Located& path, const std::string& image_layout) {
    const std::shared_ptr<OpenArtFile> source = sources_.take(path);
    if (!source) return false;
    const SourceSprite& art = source->art;
    if (const std::string layout = layout_of(*source); layout != image_layout) {
        add_error(problems_, path.place, R"(the shadow "{}" is {}, but must be {} like "{}")", path.text, layout,
                  image_layout, clip.directions.front().image);
        return false;
    }
    for (DraftDirection& direction : clip.directions) {
        direction.shadow = path.text;
        for (DraftFrame& draft : direction.frames) {
            const auto [frame, area, overhang] = draft.origin;
            if (source->sheet) {
                if (!count_pixels(*source, area_of(area), path)) return false;
                draft.frame.shadow = source->sheet->cut(area, atlas_);
            } else {
                const auto [baked, is_new] = source->baked_shadows.try_emplace(frame);
                if (is_new) baked->second = add_picture(art, frame, Part::flattened, atlas_);
                draft.frame.shadow = baked->second;
            }
        }
    }
    return true;
}

// Applies the definition's timing, pivot, events and boxes to one direction. Returns false after an error.
bool ClipCutter::apply_keys(const ClipRequest& request, DraftDirection& direction) {
    const ClipDef& def = request.def;
    const std::size_t problems_before = problems_.size();
    const std::int64_t count = std::ssize(direction.frames);
    const std::string holder = fmt::format("the clip \"{}\"", request.name);

    const LayoutDef& timing = def.frame_ms || def.fps ? static_cast<const LayoutDef&>(def) : sprite_;
    std::vector<Time> times;
    if (timing.fps) times = {timing.fps->value};
    if (timing.frame_ms) times = timing.frame_ms->value;
    if (times.size() > 1 && std::ssize(times) != count) {
        add_error(problems_, timing.frame_ms->place, R"("frame_ms" has {} times, but {} needs {}, one for each frame)",
                  times.size(), holder, count);
        times.clear();
    }
    for (int i = 0; i < count; ++i) {
        DraftFrame& draft = direction.frames[i];
        if (!times.empty()) draft.frame.duration = times[times.size() == 1 ? 0 : i];
        if (def.pivot || sprite_.pivot) draft.pivot = def.pivot ? def.pivot : sprite_.pivot;
    }

    for (const auto& [name, frames] : def.events) {
        if (!count_annotations(std::ssize(frames), name.place)) return false;
        for (const int frame : frames) {
            if (frame < count) {
                direction.frames[frame].frame.events.push_back(name.text);
            } else {
                no_such_frame(name.place, frame, holder, count);
            }
        }
    }
    for (DraftFrame& draft : direction.frames) drop_repeats(draft.frame.events);
    for (const auto* boxes : {&def.hit, &def.hurt}) {
        if (!*boxes) continue;
        for (const BoxDef& box : **boxes) {
            if (box.frames && box.frames->last >= count) no_such_frame(box.place, box.frames->last, holder, count);
            if (!count_annotations(box.frames ? box.frames->last - box.frames->first + 1 : count, box.place))
                return false;
        }
    }
    direction.hit = def.hit;
    direction.hurt = def.hurt;
    return problems_.size() == problems_before;
}

void ClipCutter::play_inner_tags(DraftClip& clip) {
    ClipBudget budget{limits::frames - frames_, max_annotations - annotations_};
    if (unroll_inner_tags(clip, budget)) {
        frames_ = limits::frames - budget.frames;
        annotations_ = max_annotations - budget.annotations;
        return;
    }
    add_warning(problems_, sprite_.place,
                R"(the tags inside "{:.80}" are not played, since the sprite would pass the limit )"
                "of {} frames or {} boxes and events; lower their repeat counts",
                clip.name, limits::frames, max_annotations);
}

bool ClipCutter::count_frames(std::int64_t count, const Place& place) {
    frames_ += count;
    if (frames_ <= limits::frames) return true;
    exhausted_ = true;
    add_error(problems_, place, "the sprite's clips pass the limit of {} frames", limits::frames);
    return false;
}

bool ClipCutter::count_pixels(OpenArtFile& source, std::int64_t count, const Located& path) {
    source.pixels_cut += count;
    if (source.pixels_cut <= limits::pixels) return true;
    exhausted_ = true;
    add_error(problems_, path.place, "the frames cut from \"{}\" pass the limit of 1 GiB of pixels", path.text);
    return false;
}

bool ClipCutter::count_annotations(std::int64_t count, const Place& place) {
    annotations_ += count;
    if (annotations_ <= max_annotations) return true;
    exhausted_ = true;
    add_error(problems_, place, "the sprite's frames pass the limit of {} boxes and events", max_annotations);
    return false;
}

std::nullopt_t ClipCutter::no_such_frame(const Place& place, int frame, const std::string& holder, std::int64_t count) {
    return add_error(problems_, place, "there is no frame {}: {} has frames 0 to {}", frame, holder, count - 1);
}

void merge_directions(DraftClip& clip, DraftClip part) {
    for (DraftDirection& direction : part.directions) {
        // All of a clip's directions play in the same order, so one that should play the opposite way is stored
        // backwards.
        if (part.reverse != clip.reverse) reverse_frames(direction);
        std::erase_if(clip.directions, [&](const DraftDirection& old) { return old.angle == direction.angle; });
        clip.directions.push_back(std::move(direction));
    }
}

}  // namespace bestiary::baker
