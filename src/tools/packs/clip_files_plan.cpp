// Plans a sprite whose clips are in separate files: a strip, a GIF or a run of numbered frames for each.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "import/image/png.h"
#include "import/import_job.h"
#include "import/names.h"
#include "model/clip_names.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/pack_files.h"
#include "tools/packs/poses.h"
#include "tools/packs/sprite_plan.h"

namespace bestiary::tools::packs {
namespace {

// The files of one clip, or of one of its directions.
struct ClipSource {
    std::string name;
    std::string direction;
    std::vector<PackName> files;  // There are several if each is a frame.
    std::optional<Image> sheet;   // Set if the one file is a still picture, which may be a strip.
    std::optional<SheetGrid> grid;
    std::vector<ClipSource> later_parts;  // These are played after it, as one clip.

    bool is_unproven() const { return files.front().is_unproven; }
    int cells() const { return grid ? grid->columns * grid->rows : 0; }
};

class ClipFilesPlanner {
public:
    ClipFilesPlanner(const GameFiles& files, const ArtPack& pack, SpritePlan& plan)
        : files_(files), pack_(pack), plan_(plan) {}

    void plan(std::vector<PackName> names) {
        settle_directions(names);
        gather(names);
        agree_on_frame();
        drop_strangers();
        drop_other_colours();
        pair_stills();
        find_directions();
        find_strip_directions();
        find_front_and_back();
        doubt_rows();
        join_parts();
        name_for_engine();
        // The sprite's own `frame` would also cut up each picture in a folder of frames.
        const auto is_folder = [&](const ClipSource& source) {
            return source.files.size() > 1 || !source.later_parts.empty() || (source.sheet && is_uneven(source));
        };
        shares_frame_ = common_ && std::ranges::none_of(sources_, is_folder);
        if (shares_frame_) plan_.keys.push_back(grid_keys({*common_, *common_}).front());
        plan_.set_color_key(color_key_);
        for (const ClipSource& source : sources_) add_clip(source);
    }

private:
    // A single letter is a direction only beside others. Beside D and U, an S stands for the side and not for south.
    static void settle_directions(std::vector<PackName>& names) {
        std::set<std::string> all;
        for (const PackName& name : names) all.insert(name.direction);
        const auto has = [&](const char* a, const char* b) { return all.contains(a) && all.contains(b); };
        const bool has_letters = has("d", "u") || has("n", "s") || has("l", "r") || has("e", "w");
        std::set<std::string> views;
        for (PackName& name : names) {
            if (name.direction == "s" && has("d", "u")) name.direction = "side";
            const bool shows_view = meaning_of_clip(name_of(name)).purpose <= Purpose::walk;
            if (shows_view && name.direction.size() > (has_letters ? 0U : 1U)) views.insert(name.direction);
        }
        const bool has_views = views.size() > 1 || views.contains("left") || views.contains("right");
        for (PackName& name : names) {
            if (name.direction.empty() || (has_views && (has_letters || name.direction.size() > 1))) continue;
            // The baker would take "attack_up" and "attack_down" for the directions of one clip.
            const std::string word = std::exchange(name.direction, "");
            // Joined like this, "stand up" is not taken for standing, nor "fall back" for falling.
            if (const std::string phrase = name.action.empty() ? "" : lower_case(name.action.back()) + word;
                phrase == "standup" || phrase == "getup" || phrase == "fallback") {
                name.action.back() = phrase;
                continue;
            }
            name.action.push_back(name.action.empty() ? "idle" : word.size() > 1 ? word + "ward" : word);
        }
    }

    static std::string name_of(const PackName& name) {
        return name.action.empty() ? "walk" : fmt::format("{}", fmt::join(name.action, "_"));
    }

    static bool is_steady(const ClipSource& source) { return meaning_of_clip(source.name).purpose <= Purpose::walk; }

    ClipSource open(const PackName& name, const std::string& clip) {
        ClipSource source{clip, name.direction, {name}};
        SourceSprite art = open_art(files_, name.path);
        Image first = art.sheet ? std::move(*art.sheet) : art.draw(0, Part::flattened, {});
        if (const std::optional<Color> key = remove_background(first); key && !name.is_unproven)
            color_key_ = color_key_.value_or(*key);
        if (art.draw) {
            plan_.has_own_times = plan_.has_own_times || !name.is_unproven;
            return source;
        }
        source.grid = find_grid(first, {pack_.frame, name.frame, name.frame_count});
        source.sheet = std::move(first);
        return source;
    }

    // Sorts a run of files by their numbers.
    static void settle_numbers(std::vector<PackName>& run) {
        // Frames that were cut from "run_strip" are numbered after that word, where a strip has its count.
        if (run.size() > 2 && !run[0].number &&
            std::ranges::all_of(run, [](const PackName& name) { return name.frame_count.has_value(); })) {
            for (PackName& name : run) name.number = std::exchange(name.frame_count, std::nullopt);
        }
        std::ranges::stable_sort(run, {}, &PackName::number);
        if (!run[0].number || std::ranges::adjacent_find(run, {}, &PackName::number) == run.end()) return;
        // A number that comes twice shows that a strip such as "Idle_1" lies among frames such as "idle (1)".
        const auto pattern = [](const PackName& name) {
            std::string rest = name.path;
            std::erase_if(rest, is_ascii_digit);
            return rest;
        };
        std::map<std::string, std::size_t> counts;
        for (const PackName& name : run) ++counts[pattern(name)];
        const std::string usual =
            std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
        std::erase_if(run, [&](const PackName& name) { return pattern(name) != usual; });
    }

    // Numbered files are either the frames of one clip, or strips such as Attack1 and Attack2. Their pixels decide.
    void gather(const std::vector<PackName>& names) {
        std::map<std::tuple<std::string, std::string, bool, std::string>, std::vector<PackName>> runs;
        for (const PackName& name : names)
            runs[{lower_case(name_of(name)), name.direction, !name.number, folder_of(name.path)}].push_back(name);
        std::vector<ClipSource> frames;
        for (auto& [key, run] : runs) {
            settle_numbers(run);
            try {
                gather_run(run, frames);
            } catch (const ImportError&) {
                if (!run.front().is_unproven) throw;
            }
        }
        for (ClipSource& source : frames) add_source(std::move(source));
        sort_sources();
    }

    void sort_sources() {
        std::ranges::stable_sort(sources_, {}, [](const ClipSource& source) {
            const ClipMeaning meaning = meaning_of_clip(source.name);
            return std::tuple(meaning.purpose, meaning.purpose == Purpose::other ? 0 : meaning.rank, source.name.size(),
                              source.name);
        });
    }

    // Adds each strip of a run of files to the sources. A run of single frames goes into `frames` instead.
    void gather_run(const std::vector<PackName>& run, std::vector<ClipSource>& frames) {
        const std::string clip = name_of(run.front());
        const auto is_whole_clip = [&](const PackName& name) {
            return !(run.size() > 2 && shows_one_figure(files_, name.path)) && open(name, clip).cells() != 1;
        };
        if (run.size() > 1 && run.front().number && !(is_whole_clip(run.front()) && is_whole_clip(run.back())))
            return frames.push_back({clip, run.front().direction, run});
        std::vector<ClipSource> strips;
        for (const PackName& name : run) strips.push_back(open(name, clip));
        // The number in "idle_8.png" counts its frames.
        const bool are_counts = std::ranges::all_of(strips, [](const ClipSource& strip) {
            return strip.cells() > 1 && strip.files[0].number == strip.cells();
        });
        for (std::size_t i = 0; i < run.size(); ++i) {
            const PackName& name = run[i];
            if (name.number && (i > 0 || !are_counts) && (run.size() > 1 || !is_ascii_digit(clip.back())) &&
                (run.size() > 1 || !is_ascii_digit(name.path[name.path.rfind('/') + 1])))
                strips[i].name += std::to_string(*name.number);
            add_source(std::move(strips[i]));
        }
    }

    // Returns the first frame of a source.
    Image first_frame(const ClipSource& source) const {
        if (source.cells() > 0) return cropped(*source.sheet, source.grid->area(0));
        SourceSprite art = open_art(files_, source.files.front().path);
        Image first = art.sheet ? std::move(*art.sheet) : art.draw(0, Part::flattened, {});
        remove_background(first);
        return first;
    }

    // Keeps an unproven file only if it has the creature's frame size and colours, and about as many pixels.
    void drop_strangers() {
        const auto proven = std::ranges::find(sources_, false, &ClipSource::is_unproven);
        if (proven == sources_.end() || std::ranges::none_of(sources_, &ClipSource::is_unproven)) return;
        const Image model = first_frame(*proven);
        const Pose usual = pose_of(model, bounds_of(model), 1);
        const int most_rows = std::max(proven->grid ? proven->grid->rows : 0, 4);
        std::erase_if(sources_, [&](const ClipSource& source) {
            if (!source.is_unproven()) return false;
            const Image own = first_frame(source);
            const Pose pose = pose_of(own, bounds_of(own), 1);
            const bool has_size = own.width == model.width && own.height == model.height;
            const bool fills_gap = source.files.front().fills_gap;
            // An attack often needs a larger frame.
            const bool fits = has_size || fills_gap || meaning_of_clip(source.name).purpose == Purpose::attack ||
                              hints_at(source.name, Purpose::attack);
            // With the right name and size, a flash or a spell may cover much of the figure.
            const double least_shared = has_size && fills_gap ? 0.4 : 0.6;
            return !fits || 3 * pose.mass < 2 * usual.mass || shared_colors(pose, usual) < least_shared ||
                   (fills_gap && !has_size && pose.mass > 2 * usual.mass) ||
                   (source.grid && source.grid->columns > 1 && source.grid->rows > most_rows);
        });
    }

    // Leaves out each clip that is the same drawing as another, in colours less like those of the creature at rest.
    void drop_other_colours() {
        if (sources_.empty() || sources_[0].cells() == 0) return;
        const Image model = first_frame(sources_[0]);
        const int step = pose_step(drawn_bounds(model, bounds_of(model)));
        const Pose usual = pose_of(model, bounds_of(model), step);
        // Two strips are taken for one drawing if all of these agree.
        using Drawing = std::tuple<Purpose, std::string, int, int, int, int>;
        std::vector<std::pair<Drawing, double>> likenesses;
        std::map<Drawing, double> best;
        for (const ClipSource& source : sources_) {
            const Image first = source.cells() > 0 ? first_frame(source) : Image();
            const Pose pose = pose_of(first, bounds_of(first), step);
            const Drawing drawing{meaning_of_clip(source.name).purpose,
                                  source.direction,
                                  source.cells(),
                                  pose.bounds.width,
                                  pose.bounds.height,
                                  pose.mass};
            likenesses.emplace_back(drawing, color_likeness(pose, usual));
            best[drawing] = std::max(best[drawing], likenesses.back().second);
        }
        std::vector<ClipSource> kept;
        std::vector<std::string> dropped;
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            if (const auto& [drawing, likeness] = likenesses[i]; likeness < best[drawing] - 0.25) {
                dropped.push_back(sources_[i].files[0].path);
            } else {
                kept.push_back(std::move(sources_[i]));
            }
        }
        sources_ = std::move(kept);
        if (dropped.empty()) return;
        plan_.notes.push_back(fmt::format(R"(These files have the creature in other colours, and are left out: "{}".)",
                                          fmt::join(dropped, "\", \"")));
    }

    // A creature with one picture for standing and one for moving walks by alternating the two.
    void pair_stills() {
        const auto is_still = [&](std::size_t i, Purpose purpose) {
            return i < sources_.size() && sources_[i].cells() == 1 && sources_[i].direction.empty() &&
                   meaning_of_clip(sources_[i].name).purpose == purpose;
        };
        if (!is_still(0, Purpose::idle) || !is_still(1, Purpose::walk) || is_still(2, Purpose::walk) ||
            sources_[0].grid->cell != sources_[1].grid->cell)
            return;
        sources_[1] = {sources_[1].name, "", {sources_[1].files[0], sources_[0].files[0]}};
    }

    // A long strip is often wrapped into rows, which then all show one view. The steadiest clip shows that best.
    void doubt_rows() {
        const auto source = std::ranges::find_if(sources_, [](const ClipSource& each) {
            return each.grid && each.grid->rows > 1 && each.grid->columns > 1 && each.direction.empty();
        });
        if (source == sources_.end() || !directions_.empty() || !strip_directions_.empty()) return;
        const std::vector<PoseLine> rows = poses_in(*source->sheet, *source->grid);
        const auto is_same_view = [&](const PoseLine& row) { return likeness(row, rows[0]) > 0.6; };
        if (rows.size() == 2 ? !is_steady(*source) || !are_two_views(rows[0], rows[1])
                             : rows.back().size() < rows.front().size() || std::ranges::all_of(rows, is_same_view))
            return;
        plan_.doubts.push_back(fmt::format(
            R"(the {} rows of "{}" are played one after another; if they are directions, give each such clip the key `rows`, with the direction of each row, as in rows = ["down", "left", ...])",
            rows.size(), source->files.front().path));
    }

    // A pack may have a clip twice, as a strip and as frames. The first is used, unless it is only a still.
    void add_source(ClipSource source) {
        const auto twin = std::ranges::find_if(sources_, [&](const ClipSource& other) {
            return lower_case(other.name) == lower_case(source.name) && other.direction == source.direction;
        });
        if (twin == sources_.end()) return sources_.push_back(std::move(source));
        if (twin->cells() == 1) *twin = std::move(source);
    }

    // Most packs have one frame size. It settles the strips whose own pixels say little, such as a death that fades.
    void agree_on_frame() {
        std::map<std::pair<int, int>, int> votes;
        for (const ClipSource& source : sources_) {
            if (source.cells() > 1 && !source.is_unproven())
                votes[{source.grid->cell.width, source.grid->cell.height}] += &source == &sources_[0] ? 3 : 2;
        }
        if (votes.empty()) return;
        const auto [width, height] =
            std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
        common_ = Size{width, height};
        for (ClipSource& source : sources_) {
            const PackName& name = source.files.front();
            if (!source.sheet || source.grid->cell == common_ || !source.grid->fills_sheet ||
                source.grid->cell == name.frame || name.frame_count)
                continue;
            const SheetGrid own = *source.grid, usual = find_grid(*source.sheet, {pack_.frame, common_});
            // A multiple of the usual size may just have missed some borders. Any other size that cuts fewer figures
            // is the strip's own, as an attack's often is.
            const bool is_multiple = own.cell.width % usual.cell.width == 0 && own.cell.height == usual.cell.height;
            if (cut_share(*source.sheet, usual) <= cut_share(*source.sheet, own) + (is_multiple ? 0.3 : 0.02))
                source.grid = usual;
        }
    }

    // Finds whether the sheets have a row or a column for each direction. Walking shows it best.
    void find_directions() {
        std::map<int, int> with_rows;
        for (const ClipSource& source : sources_) with_rows[source.grid ? source.grid->rows : 0] += 1;
        for (const bool is_expected : {false, true}) {
            for (const Purpose purpose : {Purpose::walk, Purpose::idle, Purpose::attack}) {
                for (const ClipSource& source : sources_) {
                    if (source.cells() < 2 || !source.direction.empty() ||
                        meaning_of_clip(source.name).purpose != purpose)
                        continue;
                    const std::vector<PoseLine> rows = poses_in(*source.sheet, *source.grid);
                    if (is_expected && (with_rows[source.grid->rows] < 2 || rows.back().size() < rows.front().size()))
                        continue;
                    if (source.grid->columns > 1) directions_ = directions_of(rows, is_expected);
                    if (directions_.size() < 4 && source.grid->columns >= 4) {
                        std::vector<std::string> columns =
                            column_directions_of(poses_in(*source.sheet, *source.grid, true));
                        by_column_ = !columns.empty();
                        if (by_column_) directions_ = std::move(columns);
                    }
                    if (!directions_.empty()) return;
                }
            }
        }
    }

    // Finds whether the strips hold four directions end to end. Only standing or walking can show it, since an attack
    // may spin.
    void find_strip_directions() {
        for (const Purpose purpose : {Purpose::walk, Purpose::idle}) {
            for (const ClipSource& source : sources_) {
                if (!strip_directions_.empty() || !directions_.empty()) return;
                if (source.cells() < 8 || !source.direction.empty() || meaning_of_clip(source.name).purpose != purpose)
                    continue;
                PoseLine strip;
                for (const PoseLine& row : poses_in(*source.sheet, *source.grid))
                    strip.insert(strip.end(), row.begin(), row.end());
                if (std::ranges::count(strip, 0, &Pose::mass) > 0) continue;
                strip_directions_ = strip_directions_of(strip);
                if (strip_directions_.empty()) continue;
                plan_.notes.push_back(fmt::format(
                    "Each strip is taken to face {} in turn; if one looks another way in the contact sheet, change the "
                    "direction at the end of its clip's name.",
                    toml_words(strip_directions_)));
            }
        }
    }

    // Two rows may just be a wrapped strip, so they are a front and a back only if several clips agree on it.
    void find_front_and_back() {
        if (!directions_.empty() || !strip_directions_.empty()) return;
        std::vector<std::vector<std::string>> orders;
        for (const ClipSource& source : sources_) {
            if (is_steady(source) && source.cells() > 0 && source.grid->rows == 2 && source.direction.empty())
                orders.push_back(front_and_back_of(poses_in(*source.sheet, *source.grid)));
        }
        if (orders.size() > 1 && std::ranges::count(orders, orders[0]) == std::ssize(orders)) directions_ = orders[0];
    }

    // Makes one clip of an animation that comes in parts, such as "attack_start" and "attack_end". A walk or an idle
    // goes on for any length of time, so only its loop is played.
    void join_parts() {
        std::map<std::pair<std::string, std::string>, std::map<ClipPart::Stage, std::size_t>> animations;
        std::set<std::string> names;
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            names.insert(normalized_name(sources_[i].name));
            if (const std::optional<ClipPart> part = part_named(sources_[i].name))
                animations[{lower_case(part->whole), sources_[i].direction}].emplace(part->stage, i);
        }
        for (const auto& [key, parts] : animations) {
            const std::string& whole = key.first;
            if (parts.size() < 2 || names.contains(normalized_name(whole)) ||
                meaning_of_clip(whole).purpose == Purpose::other)
                continue;
            ClipSource& first = sources_[parts.begin()->second];
            std::string note;
            if (is_steady(first) && parts.contains(ClipPart::Stage::loop)) {
                const std::string loop = std::exchange(sources_[parts.at(ClipPart::Stage::loop)].name, whole);
                note = fmt::format(R"("{}" is taken for "{}", and its other parts are not played.)", loop, whole);
            } else if (!is_steady(first) && std::ranges::all_of(parts, [&](const auto& part) {
                           return can_join(first, sources_[part.second]);
                       })) {
                std::vector<std::string> joined{std::exchange(first.name, whole)};
                for (auto part = std::next(parts.begin()); part != parts.end(); ++part) {
                    joined.push_back(sources_[part->second].name);
                    first.later_parts.push_back(std::exchange(sources_[part->second], {}));
                }
                note = fmt::format(R"("{}" are joined in that order, as "{}".)", fmt::join(joined, "\", \""), whole);
            }
            if (!note.empty() && std::ranges::count(plan_.notes, note) == 0) plan_.notes.push_back(note);
        }
        std::erase_if(sources_, [](const ClipSource& source) { return source.files.empty(); });
        sort_sources();
    }

    // A folder of frames has one size and one direction, and would lose a GIF's times.
    bool can_join(const ClipSource& first, const ClipSource& part) const {
        const bool is_plain_strip =
            part.cells() > 0 && directions_.empty() && strip_directions_.empty() && !is_uneven(part);
        return (is_plain_strip || part.files.size() > 1) &&
               bounds_of(first_frame(first)) == bounds_of(first_frame(part));
    }

    // Adds the name and the bytes of each frame of a strip or of a run of files.
    void collect_frames(const ClipSource& source, std::vector<std::pair<std::string, std::string>>& frames) {
        for (const PackName& file : source.files) {
            plan_.used.insert(file.path);
            if (!source.sheet) frames.push_back(copy_of_art(files_, file.path));
        }
        if (source.sheet) plan_.doubt_cuts(*source.sheet, *source.grid, source.files.front().path);
        for (int i = 0; i < source.cells(); ++i) {
            if (const Rect area = source.grid->area(i); !is_empty(drawn_bounds(*source.sheet, area)))
                frames.emplace_back(".png", encode_png(cropped(*source.sheet, area)));
        }
        for (const ClipSource& part : source.later_parts) collect_frames(part, frames);
    }

    // Whether a strip has the four directions that the creature's others have. A death often has only one.
    bool has_four_parts(const ClipSource& source, const PoseLine& played) const {
        const std::vector<PoseLine> quarters = quarters_of(played);
        if (strip_directions_.empty() || !source.direction.empty() || quarters.empty()) return false;
        return is_steady(source) || !directions_of(quarters, true).empty();
    }

    // The engine finds clips by their usual names. Where it would miss the best one, that gets the plain name.
    void name_for_engine() {
        for (std::size_t i = 0; i < std::size(purpose_names); ++i) {
            const auto purpose = static_cast<Purpose>(i);
            auto best = std::ranges::find(
                sources_, purpose, [](const ClipSource& source) { return meaning_of_clip(source.name).purpose; });
            if (best == sources_.end()) {
                best = std::ranges::find_if(sources_,
                                            [&](const ClipSource& each) { return hints_at(each.name, purpose); });
                if (best != sources_.end())
                    plan_.notes.push_back(fmt::format(R"("{0}" is taken for {1}; if it is not, rename clips.{1}.)",
                                                      best->name, purpose_names[i]));
            }
            Sprite names;
            for (const ClipSource& source : sources_) names.clips.push_back({.name = source.name});
            const std::optional<std::size_t> found = find_clip(names, purpose_names[i]);
            if (best == sources_.end() || (found && sources_[*found].name == best->name)) continue;
            const std::string old_name = best->name;
            for (ClipSource& source : sources_) {
                if (lower_case(source.name) == purpose_names[i]) source.name += "_other";
                if (source.name == old_name) source.name = purpose_names[i];
            }
        }
    }

    void add_clip(const ClipSource& source) {
        PlannedClip clip{source.name, source.direction};
        std::vector<int> four_parts;
        const std::string& path = source.files.front().path;
        const std::string name = source.direction.empty() ? source.name : source.name + '_' + source.direction;
        if (source.files.size() > 1 || !source.later_parts.empty()) {
            std::vector<std::pair<std::string, std::string>> frames;
            collect_frames(source, frames);
            clip.keys = {{"image", plan_.add_frames(name, frames)}};
        } else if (source.sheet && is_uneven(source)) {
            std::vector<Rect> areas;
            for (const std::vector<Rect>& row : find_figures(*source.sheet, bounds_of(*source.sheet)))
                areas.insert(areas.end(), row.begin(), row.end());
            clip.keys = {{"image", plan_.add_frames(name, *source.sheet, areas)}};
            plan_.doubts.push_back(fmt::format(
                R"(the frames of "{}" are not evenly spaced, so each figure was cut out by itself; if they are on a grid, give --frame WxH)",
                path));
        } else {
            auto [copy, bytes] = copy_of_art(files_, path);
            clip.keys = {{"image", plan_.add_file(copy, std::move(bytes))}};
            if (source.sheet && !add_cells(source, clip, four_parts))
                return plan_.notes.push_back(fmt::format("\"{}\" is blank, and is left out.", path));
        }
        const ClipMeaning meaning = meaning_of_clip(source.name);
        if (meaning.plays_once) clip.keys.push_back({"mode", "\"once\""});
        if (!meaning.plays_once && !source.sheet && source.files.size() == 1) clip.keys.push_back({"mode", "\"loop\""});
        for (const PackName& file : source.files) plan_.used.insert(file.path);
        if (four_parts.empty()) return plan_.clips.push_back(std::move(clip));
        const std::ptrdiff_t length = std::ssize(four_parts) / 4;
        auto first = four_parts.begin();
        for (const std::string& direction : strip_directions_) {
            plan_.clips.push_back({clip.name, direction, clip.keys});
            plan_.clips.back().keys.push_back(frames_key(std::vector<int>(first, first + length)));
            first += length;
        }
    }

    bool is_uneven(const ClipSource& source) const {
        return !pack_.frame && source.grid->cell != source.files.front().frame && !source.files.front().frame_count &&
               (source.grid->cell != common_ || sources_.size() == 1) &&
               (source.cells() > 1 || source.grid->cell.width > 1.5 * source.grid->cell.height) &&
               needs_cutting_out(*source.sheet, *source.grid);
    }

    // Adds the keys that cut a strip. Returns false if it is blank. If it holds four directions end to end, its
    // cells go into `four_parts` and not into a key.
    bool add_cells(const ClipSource& source, PlannedClip& clip, std::vector<int>& four_parts) {
        const SheetGrid& grid = *source.grid;
        const std::string& path = source.files.front().path;
        if (grid.columns == 0 || grid.rows == 0)
            reject("\"{}\" is smaller than a frame of {}x{}", path, grid.cell.width, grid.cell.height);
        // The baker warns of a sheet that its frames do not fill, unless the clip has a `frame` of its own.
        const bool is_padded = !pack_.frame && has_blank_rest(*source.sheet, grid);
        for (PlannedKey& key : grid_keys(grid)) {
            if (key.name != "frame" || is_padded || (shares_frame_ ? grid.cell != common_ : source.cells() > 1))
                clip.keys.push_back(std::move(key));
        }
        if (meaning_of_clip(source.name).purpose != Purpose::other) plan_.doubt_cuts(*source.sheet, grid, path);
        const bool is_directed =
            source.direction.empty() && std::ssize(directions_) == (by_column_ ? grid.columns : grid.rows);
        const std::vector<PoseLine> lines = poses_in(*source.sheet, grid, is_directed && by_column_);
        // Every direction has the same cells, so a cell counts only if it is drawn in all of them.
        std::vector<int> cells;
        const int count = !is_directed ? source.cells() : by_column_ ? grid.rows : grid.columns;
        const auto is_drawn = [](const PoseLine& line, int i) { return i < std::ssize(line) && line[i].mass > 0; };
        for (int i = 0; i < count; ++i) {
            if (is_directed ? std::ranges::all_of(lines, [&](const PoseLine& line) { return is_drawn(line, i); })
                            : is_drawn(lines[i / grid.columns], i % grid.columns))
                cells.push_back(i);
        }
        if (cells.empty()) return false;
        PoseLine played;
        for (const int cell : cells) {
            if (!is_directed) played.push_back(lines[cell / grid.columns][cell % grid.columns]);
        }
        if (has_four_parts(source, played)) {
            four_parts = std::move(cells);
            return true;
        }
        if (source.direction.empty() && has_mirrored_halves(played)) {
            cells.resize(cells.size() / 2);
            plan_.notes.push_back(fmt::format(
                R"(The second half of "{}" mirrors the first, so its `frames` leave that out.)", source.name));
        }
        if (is_directed) clip.keys.push_back({by_column_ ? "columns" : "rows", toml_words(directions_)});
        if (std::ssize(cells) != count || !grid.fills_sheet) clip.keys.push_back(frames_key(cells));
        return true;
    }

    const GameFiles& files_;
    const ArtPack& pack_;
    SpritePlan& plan_;
    std::vector<ClipSource> sources_;  // By purpose, with the best for each first.
    std::optional<Color> color_key_;
    std::optional<Size> common_;
    std::vector<std::string> directions_;
    std::vector<std::string> strip_directions_;  // Those of the quarters of each strip.
    bool by_column_ = false;
    bool shares_frame_ = false;  // Whether `common_` is a key of the whole sprite.
};

}  // namespace

void plan_clip_files(const GameFiles& files, const PackCreature& creature, const ArtPack& pack, SpritePlan& plan) {
    ClipFilesPlanner(files, pack, plan).plan(creature.files);
}

}  // namespace bestiary::tools::packs
