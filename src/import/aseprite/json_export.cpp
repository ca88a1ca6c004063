#include "import/aseprite/json_export.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <tuple>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/aseprite/chunks.h"
#include "import/aseprite/export_layers.h"
#include "import/aseprite/inner_tags.h"

namespace bestiary::importers::aseprite {
namespace {

// Reads a tag's repeat count, which Aseprite writes as a string.
int exported_repeat(const JsonValue* repeat) {
    if (repeat == nullptr) return 0;
    if (repeat->type != JsonValue::Type::text) return repeat->whole(0, limits::frames);
    std::uint16_t count = 0;
    const std::string& text = repeat->text();
    if (std::from_chars(text.data(), text.data() + text.size(), count).ec != std::errc()) repeat->fail("a count");
    return count;
}

SourceTag exported_tag(const JsonValue& entry) {
    SourceTag tag{.name = entry["name"].text(), .first = entry["from"].whole(0, limits::frames)};
    tag.last = entry["to"].whole(tag.first, limits::frames);
    constexpr std::array<std::string_view, 4> names{"forward", "reverse", "pingpong", "pingpong_reverse"};
    const JsonValue* direction = entry.find("direction");
    const auto found = direction != nullptr ? std::ranges::find(names, direction->text()) : names.begin();
    if (found == names.end()) direction->fail("forward, reverse, pingpong or pingpong_reverse");
    set_playing(tag, static_cast<int>(found - names.begin()), exported_repeat(entry.find("repeat")));
    tag.user_data = entry.text_or_empty("data");
    return tag;
}

SourceSlice exported_slice(const JsonValue& entry) {
    constexpr int max = 2 * limits::image_side;
    SourceSlice slice{.name = entry["name"].text(), .user_data = entry.text_or_empty("data")};
    for (const JsonValue& key : entry.list_or_empty("keys")) {
        const JsonValue& box = key["bounds"];
        const Rect bounds{box["x"].whole(-max, max), box["y"].whole(-max, max), box["w"].whole(0, max),
                          box["h"].whole(0, max)};
        slice.keys.push_back({key["frame"].whole(0, limits::frames), bounds});
        if (const JsonValue* pivot = key.find("pivot")) {
            slice.keys.back().pivot = {bounds.x + (*pivot)["x"].whole(-max, max),
                                       bounds.y + (*pivot)["y"].whole(-max, max)};
        }
    }
    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    return slice;
}

// Applies an export's tags, slices and cels to the sprite. The export numbers them by the frames of the original
// Aseprite files, so they have to be mapped to the sheet's frames.
class ExportReader {
public:
    ExportReader(const JsonValue& meta, SourceSprite& sprite, ImportJob& job)
        : meta_(meta), sprite_(sprite), job_(job), layers_(meta.list_or_empty("layers"), sprite) {}

    void read() {
        const std::vector<JsonValue>& entries = meta_.list_or_empty("frameTags");
        check_limit(std::ssize(entries), limits::frames, "tags", meta_.line);
        for (const JsonValue& entry : entries) tags_.push_back(exported_tag(entry));
        for (const JsonValue& slice : meta_.list_or_empty("slices")) sprite_.slices.push_back(exported_slice(slice));
        ExportLists lists{tags_};
        for (const JsonValue& layer : meta_.list_or_empty("layers")) lists.layers.insert(layer["name"].text());

        const SheetLayout layout = find_layout(sprite_.frames, lists);
        const bool has_split_layers = std::ranges::any_of(layout.files, has_several_layers);
        // With no tags and no split layers, the clips come from the frames' names. If those give only one clip, its
        // name is just the file's name, so it is dropped.
        const bool makes_clips = !tags_.empty() || has_split_layers;
        if (makes_clips || sprite_.tags.size() == 1) sprite_.tags.clear();
        has_several_files_ = layout.files.size() > 1;
        adds_titles_ = do_files_share_a_tag_name(layout.files);

        const bool has_changing_annotations = annotate_file_frames(layout);
        for (const ExportedFile& file : layout.files) {
            const FileFrames frames = gather_frames(file);
            if (makes_clips) add_clips(file, frames);
        }

        if (!layout.ambiguity.empty() && (!tags_.empty() || has_changing_annotations)) {
            job_.warn(meta_.line, layout.ambiguity +
                                      ", so clips and boxes may have the wrong frames; export each file by itself, "
                                      "with Aseprite's own frame names");
        } else if (has_several_files_ && (has_changing_annotations || (!tags_.empty() && has_any_annotations()))) {
            job_.warn(meta_.line,
                      "the sheet holds several files or tags, and does not say which its slices and events belong to, "
                      "so all get them; export each file by itself, with its list of tags");
        }
        if (!has_split_layers) warn_of_flattened_boxes();
    }

private:
    // Maps the frame numbers of one Aseprite file to the indices of the sprite's frames.
    struct FileFrames {
        std::map<int, int> any;
        // With "Split Tags", each tag has its own copy of a frame. The key is the tag and the frame number.
        std::map<std::pair<int, int>, int> by_tag;
        std::set<int> named_tags;  // The tags that appear in the pictures' names.
    };

    static bool has_several_layers(const ExportedFile& file) {
        return std::ranges::any_of(
            file.pictures, [&](const SheetPicture& picture) { return picture.layer != file.pictures.front().layer; });
    }

    bool do_files_share_a_tag_name(const std::vector<ExportedFile>& files) const {
        std::map<std::string, const ExportedFile*> owners;
        for (const ExportedFile& file : files) {
            for (int tag = file.first_tag; tag < file.end_tag; ++tag) {
                if (owners.try_emplace(lower_case(tags_[tag].name), &file).first->second != &file) return true;
            }
        }
        return false;
    }

    bool has_any_annotations() const {
        return std::ranges::any_of(file_frames_, [](const SourceFrame& frame) {
            return frame.pivot || !frame.hit.empty() || !frame.hurt.empty() || !frame.events.empty();
        });
    }

    // Fills `file_frames_`, and returns whether the boxes, pivots or events differ between frames.
    bool annotate_file_frames(const SheetLayout& layout) {
        int last = 0;
        for (const ExportedFile& file : layout.files)
            last = std::max(last, std::ranges::max(file.pictures, {}, &SheetPicture::frame).frame);
        file_frames_.resize(static_cast<std::size_t>(last) + 1);
        FrameAnnotator marker(file_frames_);
        marker.add_slices(sprite_.slices);
        for (const JsonValue& layer : meta_.list_or_empty("layers")) {
            for (const JsonValue& cel : layer.list_or_empty("cels")) {
                const int frame = cel["frame"].whole(0, limits::frames);
                if (frame <= last) marker.add_events(frame, events_in(cel.text_or_empty("data")));
            }
        }
        for (SourceFrame& frame : file_frames_) drop_repeats(frame.events);
        const auto annotations = [](const SourceFrame& frame) {
            return std::tie(frame.pivot, frame.hit, frame.hurt, frame.events);
        };
        return std::ranges::any_of(
            file_frames_, [&](const SourceFrame& frame) { return annotations(frame) != annotations(file_frames_[0]); });
    }

    FileFrames gather_frames(const ExportedFile& file) {
        std::map<std::pair<int, int>, std::vector<const SheetPicture*>> stacks;
        for (const SheetPicture& picture : file.pictures) stacks[{picture.tag, picture.frame}].push_back(&picture);
        const bool is_layered = has_several_layers(file);
        FileFrames frames;
        for (const auto& [key, pictures] : stacks) {
            const auto [tag, frame] = key;
            const int index = is_layered ? layers_.stack(pictures, annotator_) : pictures.front()->region;
            frames.any.emplace(frame, index);
            frames.by_tag.emplace(key, index);
            if (tag != no_tag) frames.named_tags.insert(tag);

            const SourceFrame& annotated = file_frames_[frame];
            for (const Rect box : annotated.hit) annotator_.add_box(index, Role::hit, box);
            for (const Rect box : annotated.hurt) annotator_.add_box(index, Role::hurt, box);
            annotator_.add_events(index, annotated.events);
            if (annotated.pivot) sprite_.frames[index].pivot = annotated.pivot;
        }
        return frames;
    }

    void add_clips(const ExportedFile& file, const FileFrames& frames) {
        if (file.first_tag == file.end_tag) {
            SourceTag whole{.name = has_several_files_ ? file.title : "idle"};
            for (const auto& [frame, index] : frames.any) whole.listed.push_back(index);
            return add_tag(std::move(whole));
        }
        std::vector<SourceTag> tags(tags_.begin() + file.first_tag, tags_.begin() + file.end_tag);
        find_inner_tags(tags);
        for (int index = file.first_tag; index < file.end_tag; ++index) {
            SourceTag& tag = tags[index - file.first_tag];
            std::vector<int> present, shown;
            for (auto next = frames.any.lower_bound(tag.first); next != frames.any.end() && next->first <= tag.last;
                 ++next) {
                const auto own = frames.by_tag.find({index, next->first});
                present.push_back(next->first - tag.first);
                shown.push_back(own != frames.by_tag.end() ? own->second : next->second);
            }
            listed_frames_.spend(std::ssize(present), meta_.line);
            if (std::ssize(present) < tag.count()) {
                // An export of one tag still lists all the others.
                if (!frames.named_tags.empty() && !frames.named_tags.contains(index)) continue;
                warn_of_missing_frames(index, present.size(), frames);
                if (present.empty()) continue;
                renumber_inner_tags(tag.inner, present);
            }
            tag.listed = std::move(shown);
            if (adds_titles_) tag.name = file.title + '_' + tag.name;
            add_tag(std::move(tag));
        }
    }

    // Renumbers nested tags after some of the outer tag's frames were left off the sheet. `present` lists the frames
    // that remain, counted from the outer tag's first frame.
    static void renumber_inner_tags(std::vector<InnerTag>& inner, const std::vector<int>& present) {
        for (InnerTag& tag : inner) {
            tag.first = static_cast<int>(std::ranges::lower_bound(present, tag.first) - present.begin());
            tag.last = static_cast<int>(std::ranges::upper_bound(present, tag.last) - present.begin()) - 1;
        }
        std::erase_if(inner, [](const InnerTag& tag) { return tag.last < tag.first; });
    }

    // Adds a tag to the sprite. Consecutive frames are stored as a range, which `bestiary inspect` can show.
    void add_tag(SourceTag tag) {
        std::tie(tag.first, tag.last) = std::pair(tag.listed.front(), tag.listed.back());
        if (std::ranges::adjacent_find(tag.listed, [](int a, int b) { return b != a + 1; }) == tag.listed.end())
            tag.listed.clear();
        sprite_.tags.push_back(std::move(tag));
    }

    void warn_of_missing_frames(int index, std::size_t present, const FileFrames& frames) {
        const SourceTag& tag = tags_[index];
        const int line = meta_["frameTags"].list()[index].line;
        const std::string what =
            present == 0 ? fmt::format(R"(the tag "{:.80}" has no frames on the sheet and makes no clip)", tag.name)
                         : fmt::format(R"(the tag "{:.80}" has only {} of its {} frames on the sheet)", tag.name,
                                       present, tag.count());
        // Aseprite numbers a range of frames from 0, and does not record where in the file it began.
        if (frames.named_tags.empty() && tag.last > frames.any.rbegin()->first) {
            job_.warn(line, what + R"(: it runs past the last frame. If a frame range or one tag was exported, every )"
                                   R"(clip may have the wrong frames; export all frames, without "Ignore Empty")");
        } else {
            job_.warn(line, what + R"(; export all frames, without "Ignore Empty", to keep the times of empty ones)");
        }
    }

    void warn_of_flattened_boxes() {
        for (const JsonValue& layer : meta_.list_or_empty("layers")) {
            const std::string& name = layer["name"].text();
            if (!gives_boxes(role_in_name(name))) continue;
            job_.warn(layer.line, fmt::format(R"(the layer "{:.80}" gives no boxes in a flattened export; use "Split )"
                                              R"(Layers", a slice, or the Aseprite file itself)",
                                              name));
        }
    }

    const JsonValue& meta_;
    SourceSprite& sprite_;
    ImportJob& job_;
    ExportedLayers layers_;
    FrameAnnotator annotator_{sprite_.frames};
    std::vector<SourceTag> tags_;  // The export's tags, with the frame numbers of the original files.
    // The boxes, pivots and events for each frame number of the original files.
    std::vector<SourceFrame> file_frames_;
    Budget listed_frames_{1'000'000, "its tags pass the limit of {} frames together"};
    bool has_several_files_ = false;
    // Whether each clip's name begins with its file's title. That is needed when two files share a tag name.
    bool adds_titles_ = false;
};

}  // namespace

bool is_export(const JsonValue& meta) {
    return meta.text_or_empty("app").find("aseprite") != std::string::npos || meta.has("frameTags");
}

void apply_export(const JsonValue& meta, SourceSprite& sprite, ImportJob& job) {
    sprite.format = "aseprite-json";
    ExportReader(meta, sprite, job).read();
}

}  // namespace bestiary::importers::aseprite
