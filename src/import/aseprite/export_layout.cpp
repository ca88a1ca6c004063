// Aseprite writes one run of pictures for each file, tag and layer that it exports separately. In a picture's name,
// `{frame}` counts from the start of the run and `{tagframe}` from the start of the tag. Both numbers also count the
// frames that the option "Ignore Empty" leaves out.
#include "import/aseprite/export_layout.h"

#include <algorithm>
#include <tuple>

#include "core/limits.h"

namespace bestiary::importers::aseprite {
namespace {

constexpr const char* ambiguous_files = "the sheet holds several files, and it does not say which tags belong to which";
constexpr const char* ambiguous_runs =
    R"(the frames' names repeat or start again, as with "Split Tags", "Split Layers", "Split Grid" or several files, )"
    "and do not say which part is which";
constexpr const char* ambiguous_numbers = "the numbers in the frames' names do not fit the tags";

// Returns the last frame that any of a file's tags reaches, or -1 if it has no tags.
int last_tagged_frame(const ExportedFile& file, const ExportLists& lists) {
    int last = -1;
    for (int tag = file.first_tag; tag < file.end_tag; ++tag) last = std::max(last, lists.tags[tag].last);
    return last;
}

// Returns the indices at which each file's tags begin. Aseprite sorts a file's tags by first frame, with the longer tag
// first, so a tag that breaks this order begins another file. Two tags with identical frames could be in one file or
// two, and `same_frames_start_one` chooses.
std::vector<int> starts_of_tag_lists(const std::vector<SourceTag>& tags, bool same_frames_start_one) {
    std::vector<int> starts;
    const auto order = [&](int tag) { return std::pair(tags[tag].first, -tags[tag].last); };
    for (int tag = 0; tag < std::ssize(tags); ++tag) {
        if (tag == 0 || order(tag) < order(tag - 1) || (same_frames_start_one && order(tag) == order(tag - 1)))
            starts.push_back(tag);
    }
    return starts;
}

// With the tag name format `{title}_{tag}`, each tag says which file it belongs to.
bool assign_tags_by_title(std::vector<ExportedFile>& files, const std::vector<SourceTag>& tags) {
    int next = 0;
    for (ExportedFile& file : files) {
        file.first_tag = next;
        while (next < std::ssize(tags) && tags[next].name.find(file.title) != std::string::npos) ++next;
        file.end_tag = next;
    }
    return next == std::ssize(tags);
}

// Divides the export's list of tags among its files. Returns false if there is no clear way to do so.
bool assign_tags_to_files(std::vector<ExportedFile>& files, const std::vector<SourceTag>& tags) {
    if (files.size() == 1) {
        files.front().end_tag = static_cast<int>(tags.size());
        return true;
    }
    for (const bool same_frames_start_one : {false, true}) {
        std::vector<int> starts = starts_of_tag_lists(tags, same_frames_start_one);
        if (starts.size() != files.size()) continue;
        starts.push_back(static_cast<int>(tags.size()));
        for (std::size_t i = 0; i < files.size(); ++i)
            std::tie(files[i].first_tag, files[i].end_tag) = std::pair(starts[i], starts[i + 1]);
        return true;
    }
    return assign_tags_by_title(files, tags);
}

// Works out the frame and the tag of each picture of one file, by trying each way in which Aseprite can number them.
class FileNumbering {
public:
    // `names` are the names of the file's pictures. `is_default` says that they have Aseprite's default format.
    FileNumbering(ExportedFile& file, std::span<const FrameName> names, const ExportLists& lists, bool is_default)
        : file_(file), pictures_(file.pictures), names_(names), lists_(lists), is_default_(is_default) {}

    // Sets each picture's frame and tag. Returns null on success, or else the reason why the names are ambiguous.
    const char* assign() {
        if (!find_runs()) return ambiguous_files;
        if (!any_names_a_tag(names_)) return number_by_file() || number_runs_by_tag_order() ? nullptr : ambiguous_runs;
        if (!number_by_named_tags_and_file() && !number_within_named_tags()) return ambiguous_numbers;
        return has_repeats() ? ambiguous_runs : nullptr;
    }

private:
    const SourceTag& tag_at(int index) const { return lists_.tags[index]; }

    // Returns the first tag with this name after `previous`, or else the first with this name. Several tags can share a
    // name, and Aseprite exports them in order.
    int next_tag_spelled(const std::string& spelling, int previous) const {
        const std::span<const int> all = lists_.index.matching(spelling);
        for (const int min : {std::max(previous + 1, file_.first_tag), file_.first_tag}) {
            const auto found = std::ranges::lower_bound(all, min);
            if (found != all.end() && *found < file_.end_tag) return *found;
        }
        return no_tag;
    }

    // Whether picture `i` is in the same layer as the previous picture, and has a higher number.
    bool continues_numbering(std::size_t i) const {
        return i > 0 && names_[i].layer == names_[i - 1].layer &&
               (!names_[i].number || !names_[i - 1].number || *names_[i].number > *names_[i - 1].number);
    }

    // Sets each picture's tag, and its number within its run and its layer. Returns false if a name gives another
    // file's tag.
    bool find_runs() {
        int tag = no_tag, index_in_run = 0, index_in_layer = 0;
        std::set<std::string_view> layers_of_tag;
        for (std::size_t i = 0; i < names_.size(); ++i, ++index_in_run, ++index_in_layer) {
            const FrameName& name = names_[i];
            const bool has_same_tag = i > 0 && name.tag == names_[i - 1].tag;
            const bool is_tag_full = !name.tag.empty() && has_same_tag && index_in_run >= tag_at(tag).count();
            if (i > 0 && name.layer != names_[i - 1].layer) index_in_layer = 0;
            if (!has_same_tag || !continues_numbering(i) || is_tag_full) {
                index_in_run = 0;
                ++runs_;
                // "Split Layers" goes through one tag once for each layer.
                if (!name.tag.empty() && (!has_same_tag || layers_of_tag.contains(name.layer))) {
                    tag = next_tag_spelled(name.tag, tag);
                    if (tag == no_tag) return false;
                    layers_of_tag.clear();
                }
                layers_of_tag.insert(name.layer);
            }
            pictures_[i].tag = name.tag.empty() ? no_tag : tag;
            in_run_.push_back(name.number.value_or(index_in_run));
            in_layer_.push_back(name.number.value_or(index_in_layer));
        }
        return true;
    }

    // Whether each layer is one run of rising numbers. Aseprite's own names also allow two layers of one name.
    bool counts_through_each_layer() const {
        std::set<std::string_view> layers;
        for (std::size_t i = 0; i < names_.size(); ++i) {
            const bool is_default_layer = is_default_ && !names_[i].layer.empty();
            if (!continues_numbering(i) && !layers.insert(names_[i].layer).second && !is_default_layer) return false;
        }
        return true;
    }

    // Handles names like `hero 0`, `hero 1`. The numbers are the file's frame numbers, perhaps with an offset, as
    // `{frame1}` gives.
    bool number_by_file() {
        if (!counts_through_each_layer()) return false;
        const auto [lowest, highest] = std::ranges::minmax(in_layer_);
        const int surplus = highest - last_tagged_frame(file_, lists_);
        const int start = is_default_ ? (surplus == lowest ? lowest : 0) : std::clamp(surplus, 0, lowest);
        for (std::size_t i = 0; i < pictures_.size(); ++i) pictures_[i].frame = in_layer_[i] - start;
        return true;
    }

    // Handles names like `0`, `1`, `0`, `1`, `2`, which "Split Tags" gives when the names have no tag. There must be
    // one run of the right length for each tag.
    bool number_runs_by_tag_order() {
        if (runs_ != file_.end_tag - file_.first_tag) return false;
        std::size_t i = 0;
        for (int tag = file_.first_tag; tag < file_.end_tag; ++tag) {
            for (int frame = tag_at(tag).first; frame <= tag_at(tag).last; ++frame, ++i) {
                if (i == pictures_.size() || continues_numbering(i) != (frame > tag_at(tag).first)) return false;
                std::tie(pictures_[i].tag, pictures_[i].frame) = std::pair(tag, frame);
            }
        }
        return i == pictures_.size();
    }

    // Handles names like `idle_0`, `idle_1`, `walk_2`. The numbers count through the whole file or a range of it, and
    // the tags show where that range starts.
    bool number_by_named_tags_and_file() {
        if (is_default_ || !counts_through_each_layer()) return false;
        int min_shift = -std::ranges::min(in_layer_), max_shift = limits::frames;
        for (std::size_t i = 0; i < pictures_.size(); ++i) {
            if (pictures_[i].tag == no_tag) continue;
            min_shift = std::max(min_shift, tag_at(pictures_[i].tag).first - in_layer_[i]);
            max_shift = std::min(max_shift, tag_at(pictures_[i].tag).last - in_layer_[i]);
        }
        if (min_shift > max_shift) return false;
        const int shift = std::clamp(0, min_shift, max_shift);
        if (shift != 0 && min_shift != max_shift) return false;
        for (std::size_t i = 0; i < pictures_.size(); ++i) pictures_[i].frame = in_layer_[i] + shift;
        return true;
    }

    // Handles names like `#idle 0`, `#idle 1`, `#walk 0`, whose numbers count within each tag.
    bool number_within_named_tags() {
        const int start = is_default_ ? 0 : std::ranges::min(in_run_);
        for (std::size_t i = 0; i < pictures_.size(); ++i) {
            SheetPicture& picture = pictures_[i];
            picture.frame = in_run_[i] - start;
            if (picture.tag == no_tag) continue;
            picture.frame += tag_at(picture.tag).first;
            if (picture.frame > tag_at(picture.tag).last) return false;
        }
        return true;
    }

    // Whether two pictures claim the same frame, tag and layer. Aseprite's default names may validly do so: a frame
    // range with "Split Tags" exports a tag again after each tag inside it.
    bool has_repeats() const {
        std::map<std::tuple<int, int, std::string_view>, int> last_regions;
        for (const SheetPicture& picture : pictures_) {
            const auto [entry, is_new] = last_regions.try_emplace({picture.tag, picture.frame, picture.layer});
            if (!is_new && (!is_default_ || (entry->second + 1 == picture.region && picture.layer.empty())))
                return true;
            entry->second = picture.region;
        }
        return false;
    }

    ExportedFile& file_;
    std::vector<SheetPicture>& pictures_;
    std::span<const FrameName> names_;
    const ExportLists& lists_;
    bool is_default_;
    int runs_ = 0;
    // The number in each picture's name. For a name with no number, these hold the picture's index within its run and
    // within its layer.
    std::vector<int> in_run_;
    std::vector<int> in_layer_;
};

SheetLayout layout_from(const std::vector<FrameName>& names, const ExportLists& lists, bool is_default) {
    std::vector<ExportedFile> files;
    for (int i = 0; i < std::ssize(names); ++i) {
        if (files.empty() || files.back().title != names[i].title) files.push_back({names[i].title});
        files.back().pictures.push_back({.region = i, .layer = names[i].layer});
    }
    if (!assign_tags_to_files(files, lists.tags)) return {.ambiguity = ambiguous_files};
    for (ExportedFile& file : files) {
        const auto own = std::span(names).subspan(file.pictures.front().region, file.pictures.size());
        if (const char* ambiguity = FileNumbering(file, own, lists, is_default).assign())
            return {.ambiguity = ambiguity};
        // A tag that reaches past its file's frames means that the tags were divided wrongly, or that the titles are
        // not names of files.
        const int last_frame = std::ranges::max(file.pictures, {}, &SheetPicture::frame).frame;
        if (files.size() > 1 && !any_names_a_tag(own) && last_tagged_frame(file, lists) > last_frame)
            return {.ambiguity = ambiguous_files};
    }
    return {std::move(files)};
}

}  // namespace

SheetLayout find_layout(const std::vector<SourceFrame>& frames, const ExportLists& lists) {
    std::string ambiguity;
    if (const std::optional<std::vector<FrameName>> names = read_default_names(frames, lists)) {
        SheetLayout layout = layout_from(*names, lists, true);
        if (layout.ambiguity.empty()) return layout;
        ambiguity = layout.ambiguity;
    }
    // The fallback is a single file, with the frames in the sheet's order.
    ExportedFile whole{.end_tag = static_cast<int>(lists.tags.size())};
    for (int i = 0; i < std::ssize(frames); ++i) whole.pictures.push_back({i, i});
    // With no tags, the clips come from the pictures' names, as in any other atlas.
    if (lists.tags.empty()) return {{std::move(whole)}, ambiguity};

    const int tagged_frames = last_tagged_frame(whole, lists) + 1;
    std::vector<FrameName> names = read_custom_names(frames, lists, true);
    // If every name contains the same tag but the sheet is too long to be only that tag, the word is really part of the
    // title.
    const std::span<const int> first_tags = lists.index.matching(names.front().tag);
    if (!first_tags.empty() && std::ssize(names) >= tagged_frames &&
        std::ranges::all_of(names, [&](const FrameName& name) {
            return name.tag == names.front().tag && name.layer == names.front().layer;
        })) {
        names = read_custom_names(frames, lists, false);
    }
    SheetLayout layout = layout_from(names, lists, false);
    if (layout.ambiguity.empty()) return layout;

    // Other tools write this format with arbitrary names. Their tags cover the sheet exactly and in order, so such a
    // sheet is not ambiguous.
    if (ambiguity.empty() && (std::ssize(frames) != tagged_frames || starts_of_tag_lists(lists.tags, false).size() > 1))
        ambiguity = layout.ambiguity;
    return {{std::move(whole)}, ambiguity};
}

}  // namespace bestiary::importers::aseprite
