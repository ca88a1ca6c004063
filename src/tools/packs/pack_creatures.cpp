#include "tools/packs/pack_creatures.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "bake/sprite/art_reader.h"
#include "import/import_job.h"
#include "import/names.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/pack_files.h"

namespace bestiary::tools::packs {
namespace {

using Source = PackCreature::Source;

// The score of a lone sheet, which is less than that of two named clips and more than that of one.
constexpr int sheet_score = 40;
// The least score of a clip that has others beside it whose names are unusual. Even as GIFs, they beat a lone sheet.
constexpr int kin_score = 50;
constexpr int max_frame_side = 256;

std::string action_of(const PackName& name) { return fmt::format("{}", fmt::join(name.action, "_")); }

Purpose purpose_of(const PackName& name) {
    return name.action.empty() ? Purpose::walk : meaning_of_clip(action_of(name)).purpose;
}

bool is_steady(const PackName& name) { return purpose_of(name) <= Purpose::walk; }

std::set<Purpose> purposes_of(const std::vector<PackName>& names) {
    std::set<Purpose> purposes;
    for (const PackName& name : names) purposes.insert(purpose_of(name));
    return purposes;
}

// Scores a set of clips by which of the five usual ones it has.
int completeness(const std::vector<PackName>& names) {
    constexpr std::array worth{30, 30, 20, 10, 10, 2};
    int score = 0;
    for (const Purpose purpose : purposes_of(names)) score += worth[static_cast<std::size_t>(purpose)];
    return score;
}

// Returns a name's subject, with its words in the order of the path.
std::string subject_of(const PackName& name) {
    std::vector<std::string> words;
    std::set<std::string> left = name.subject;
    for (const std::string& word : split_words(name.path.substr(name.folder.size()))) {
        if (left.erase(lower_case(word)) > 0) words.push_back(word);
    }
    words.insert(words.end(), left.begin(), left.end());
    return fmt::format("{}", fmt::join(words, "_"));
}

// Moves a name such as "Attack_sword" from a subject of its own to the creature whose other clips it lies among.
void merge_remarks(std::vector<std::vector<PackName>>& groups) {
    std::vector<int> scores;
    for (const std::vector<PackName>& group : groups) scores.push_back(completeness(group));
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const PackName first = groups[i].front();
        if (scores[i] > sheet_score || first.action.empty() || is_stray_name(first.path.substr(first.folder.size())))
            continue;
        for (std::size_t host = 0; host < groups.size(); ++host) {
            if (host == i || groups[host].empty() || scores[host] < scores[i]) continue;
            const std::set<std::string> subject = groups[host].front().subject;
            if (!std::ranges::includes(first.subject, subject)) continue;
            for (PackName& name : std::exchange(groups[i], {})) {
                for (const std::string& word : split_words(subject_of(name))) {
                    if (!subject.contains(lower_case(word))) name.action.push_back(word);
                }
                groups[host].push_back(std::move(name));
            }
            scores[host] = completeness(groups[host]);
            break;
        }
    }
    std::erase_if(groups, [](const std::vector<PackName>& group) { return group.empty(); });
}

// In "Fly_idle", "Fly_hit" and "Fly_attack", the first word is the creature's name, though it can name an animation.
void drop_shared_action(std::vector<PackName>& group) {
    if (group[0].action.empty()) return;
    const std::string shared = lower_case(group[0].action[0]);
    std::vector<PackName> shorter = group;
    for (PackName& name : shorter) {
        if (name.action.empty() || lower_case(name.action[0]) != shared) return;
        const std::vector<std::string> rest(name.action.begin() + 1, name.action.end());
        if (std::ranges::any_of(rest, has_known_action)) name.action = rest;
    }
    if (purposes_of(shorter).size() > 2) group = std::move(shorter);
}

std::vector<std::vector<PackName>> by_subject(const std::vector<PackName>& names) {
    std::map<std::set<std::string>, std::vector<PackName>> sorted;
    for (const PackName& name : names) sorted[name.subject].push_back(name);
    std::vector<std::vector<PackName>> groups;
    for (auto& [subject, group] : sorted) drop_shared_action(groups.emplace_back(std::move(group)));
    merge_remarks(groups);
    return groups;
}

// Returns `name` as a clip of `host`, if it lies among the host's clips and has the host's name and more. The rest of
// its name is then an animation that no list knows, such as "meditate", or a remark such as "weapon".
std::optional<PackName> as_clip_of(const PackName& host, PackName name) {
    if (extension_of(name.path) != extension_of(host.path) || is_effect_name(name.path.substr(name.folder.size())))
        return std::nullopt;
    const bool has_clip_folders = host.path.find('/', host.folder.size() + 1) != std::string::npos;
    const bool is_in_clip_folder = has_clip_folders && name.action.empty() &&
                                   name.folder.starts_with(host.folder + '/') &&
                                   name.folder.rfind('/') == host.folder.size();
    if (!is_in_clip_folder && (name.folder != host.folder || !std::ranges::includes(name.subject, host.subject)))
        return std::nullopt;
    const std::string own = is_in_clip_folder ? name.folder.substr(host.folder.size() + 1) : subject_of(name);
    if (is_stray_name(own) ? name.action.empty() || host.subject.empty() : !name.action.empty()) return std::nullopt;
    const std::vector<std::string> title = split_words(lower_case(host.folder));
    const std::size_t known = name.action.size();
    for (const std::string& word : split_words(own)) {
        const std::string lower = lower_case(word);
        if (lower == "all" || lower == "full") return std::nullopt;
        if (!host.subject.contains(lower) && std::ranges::find(title, lower) == title.end())
            name.action.push_back(word);
    }
    name.is_unproven = true;
    return name.action.size() > known ? std::optional(std::move(name)) : std::nullopt;
}

// Whether `other` may be clips of `creature` whose names are misspelt, or have a word more or less. It then lies with
// the creature, and has none of the usual clips that the creature has.
bool may_fill_gaps(const PackCreature& creature, const PackCreature& other) {
    const PackName& host = creature.files.front();
    const std::set<Purpose> known = purposes_of(creature.files);
    return std::ranges::all_of(other.files, [&](const PackName& name) {
        const bool is_near = name.folder == host.folder || name.folder.starts_with(host.folder + '/');
        const bool is_new = purpose_of(name) == Purpose::other || !known.contains(purpose_of(name));
        return is_near && is_new && !name.action.empty() && extension_of(name.path) == extension_of(host.path) &&
               !is_stray_name(name.path.substr(host.folder.size()));
    });
}

// Whether files such as "imp_roar" and "imp_melt" share the name of "imp_idle", and so are probably its other clips.
bool has_kin(const PackName& host, const std::vector<PackName>& unnamed) {
    const auto is_kin = [&](const PackName& name) {
        return name.subject.size() == host.subject.size() + 1 && as_clip_of(host, name);
    };
    // A GIF is never a whole sheet, so one is enough.
    const int needed = extension_of(host.path) == ".gif" ? 1 : 2;
    return !host.subject.empty() && is_steady(host) && std::ranges::count_if(unnamed, is_kin) >= needed;
}

// Returns the part of a tag's name before its action, without a direction at its end.
std::string prefix_of(const PackName& tag) {
    std::string prefix(stripped(tag.path.substr(0, tag.path.rfind(tag.action.front())), " _-./:"));
    if (tag.direction.size() < 2 || !lower_case(prefix).ends_with(tag.direction)) return prefix;
    return std::string(stripped(prefix.substr(0, prefix.size() - tag.direction.size()), " _-./:"));
}

class CreatureFinder {
public:
    CreatureFinder(const GameFiles& files, const std::string& root, bool wants_pictures)
        : files_(files), root_(root), wants_pictures_(wants_pictures) {}

    std::vector<PackCreature> find() {
        if (!files_.is_folder(root_)) {
            add_named_file();
        } else if (const std::vector<std::string> paths = list_pack(files_, root_); !add_doom_folder(paths)) {
            for (const std::string& path : paths) add_file(path);
            for (auto& [place, names] : clip_files_) {
                std::erase_if(names, [&](const PackName& name) {
                    return !wants_pictures_ && atlas_pictures_.contains(lower_case(path_from("", name.path)));
                });
                if (!names.empty()) add_groups(names);
            }
            refuse_lone_skeleton();
        }
        std::ranges::stable_sort(found_, [](const PackCreature& a, const PackCreature& b) {
            return a.score != b.score ? a.score > b.score : is_naturally_before(a.label, b.label);
        });
        return std::move(found_);
    }

private:
    std::optional<SourceSprite> try_to_open(const std::string& path) const {
        Problems ignored;
        return read_source({path}, files_, std::nullopt, ignored);
    }

    // Beside a skeleton, a picture that names no animation is a part of its body, or a page of such parts.
    void refuse_lone_skeleton() const {
        const auto is_exported = [](const PackCreature& each) {
            return each.source != Source::sheet && each.score > 32;
        };
        if (skeleton_ && std::ranges::none_of(found_, is_exported)) reject("{}", *skeleton_);
    }

    std::optional<Size> size_of(const PackName& name) const {
        const std::optional<SourceSprite> art = try_to_open(name.path);
        return art ? std::optional(art->size()) : std::nullopt;
    }

    // Whether folders such as "imp/roar" and "imp/melt" lie beside "imp/idle", and so probably hold its other clips.
    bool has_kin_folders(const PackName& host) const {
        const auto is_kin = [&](const auto& entry) {
            return !entry.second.empty() && entry.first.first != host.folder && entry.second.front().number &&
                   as_clip_of(host, entry.second.front());
        };
        return is_steady(host) && host.number && std::ranges::any_of(clip_files_, is_kin);
    }

    // Whether a picture holds one figure.
    bool is_one_frame(const PackName& name) const {
        std::optional<SourceSprite> art = try_to_open(name.path);
        if (!art || !art->sheet) return false;
        remove_background(*art->sheet);
        if (std::max(art->size().width, art->size().height) > max_frame_side) return is_one_figure(*art->sheet);
        const SheetGrid grid = find_grid(*art->sheet);
        return grid.columns * grid.rows == 1 && !has_crowded_cells(*art->sheet, grid);
    }

    // Adds a picture such as "frog.png" to "frog_move.png" as its idle clip, if the two are equally tall and about as
    // long.
    void add_plain_twin(std::vector<PackName>& group, const std::vector<PackName>& unnamed) const {
        const auto is_idle = [](const PackName& name) {
            return meaning_of_clip(action_of(name)).purpose == Purpose::idle;
        };
        const auto twin = std::ranges::find_if(unnamed, [&](const PackName& name) {
            return !name.number && !name.subject.empty() && name.subject == group.front().subject;
        });
        if (twin == unnamed.end() || std::ranges::any_of(group, is_idle)) return;
        const Size plain = size_of(*twin).value_or(Size{}), named = size_of(group.front()).value_or(Size{});
        if (plain.height != named.height || 2 * plain.width > 3 * named.width) return;
        group.push_back(*twin);
        group.back().action = {"idle"};
    }

    void add(PackCreature creature) {
        if (creature.label.starts_with(root_ + '/')) creature.label.erase(0, root_.size() + 1);
        creature.is_stray = creature.label != root_ && is_stray_name(creature.label);
        if (creature.is_stray) creature.score -= 45;
        found_.push_back(std::move(creature));
    }

    // The user named one file. If it is the picture of an atlas that lies beside it, the atlas says more.
    void add_named_file() {
        const SourceSprite art = open_art(files_, root_);
        if (!art.sheet && art.tags.size() > 1) return add_own_clips(root_, art);
        const std::string stem = root_.substr(0, root_.size() - extension_of(root_).size());
        for (const char* extension : {".json", ".xml", ".atlas"}) {
            const std::optional<SourceSprite> atlas = art.sheet ? try_to_open(stem + extension) : std::nullopt;
            if (atlas) add_own_clips(stem + extension, *atlas);
        }
        if (!art.sheet) return add_own_clips(root_, art);
        add({Source::sheet, root_, {read_pack_name(root_)}});
    }

    bool add_doom_folder(const std::vector<std::string>& paths) {
        const auto is_lump = [](const std::string& path) {
            const std::size_t length = path.size() - path.rfind('/') - 1 - extension_of(path).size();
            return !is_picture_name(path) || length == 6 || length == 8;
        };
        const std::optional<SourceSprite> art = std::ranges::all_of(paths, is_lump) ? try_to_open(root_) : std::nullopt;
        if (!art || std::ranges::none_of(art->tags, &SourceTag::is_doom_frame)) return false;
        add({Source::own_clips, root_, {{.path = root_}}});
        return true;
    }

    void add_file(const std::string& path) {
        PackName name = read_pack_name(path);
        const std::string extension = extension_of(path);
        if (!is_picture_name(path)) {
            Problems problems;
            files_.record_queries();
            const std::optional<SourceSprite> art = read_source({path, {path}}, files_, std::nullopt, problems);
            for (const GameFiles::Query& query : files_.take_questions()) {
                if (art && query.type == GameFiles::Query::Type::read && is_picture_name(query.path))
                    atlas_pictures_.insert(lower_case(path_from("", query.path)));
            }
            // Most files that do not open are not art, and are passed over. A skeleton is art that cannot be used.
            for (const Problem& problem : problems) {
                if (problem.message.find("and no frames;") == std::string::npos) continue;
                if (!skeleton_ || !art) skeleton_ = problem.message;
                return;
            }
            if (!art) return;
            const bool is_one_clip = art->tags.size() <= 1 && !name.action.empty() && extension.starts_with(".ase");
            if (!is_one_clip) return add_own_clips(path, *art);
        }
        // A pack often has the same clips as strips and as GIFs, so each format makes a creature of its own.
        clip_files_[{name.folder, extension}].push_back(std::move(name));
    }

    void add_own_clips(const std::string& path, const SourceSprite& art) {
        std::vector<PackName> tags;
        for (const SourceTag& tag : art.tags) {
            if (PackName name = read_pack_name(tag.name + ".tag"); !name.action.empty() && !is_effect_name(tag.name))
                tags.push_back(std::move(name));
        }
        std::map<std::string, std::vector<PackName>> by_prefix;
        for (const PackName& tag : tags) by_prefix[prefix_of(tag)].push_back(tag);
        const auto stands = [](const auto& entry) { return std::ranges::any_of(entry.second, is_steady); };
        // An atlas of many creatures also has a few tags that are nobody's, such as "hit".
        if (const auto bare = by_prefix.find("");
            bare != by_prefix.end() && !stands(*bare) && std::ranges::count_if(by_prefix, stands) > 2)
            by_prefix.erase(bare);
        const bool is_shared =
            !by_prefix.contains("") &&
            (std::ranges::count_if(by_prefix, stands) > 2 ||
             std::ranges::all_of(tags, [](const PackName& tag) { return tag.subject.size() > tag.remarks.size(); }));
        // A file's own clips are exact, so it wins over strips that are as complete.
        const int base = art.frame_count() > 1 ? 6 : art.format == "aseprite" ? -10 : 20;
        if (!is_shared || by_prefix.size() < 2)
            return add({Source::own_clips,
                        path,
                        {{.path = path}},
                        "",
                        base + std::max(completeness(tags),
                                        art.frame_count() > 1 && art.format != "aseprite" ? sheet_score : 30)});
        for (const auto& [prefix, own] : by_prefix)
            add({Source::own_clips,
                 fmt::format("{}/{}", path, prefix),
                 {{.path = path}},
                 prefix,
                 base + completeness(own)});
    }

    void add_groups(const std::vector<PackName>& names) {
        std::vector<PackName> named, unnamed;
        for (const PackName& name : names)
            (name.action.empty() && name.direction.empty() ? unnamed : named).push_back(name);
        const std::string extension = extension_of(names.front().path);
        // GIFs are often enlarged previews. Their names still say more than a lone sheet does.
        const int bonus = extension == ".png" ? 4 : extension == ".gif" ? -9 : 0;
        const auto add_group = [&](std::vector<PackName> group, int score) {
            const std::string subject = subject_of(group.front()), folder = group.front().folder;
            const std::string label = folder.empty() && subject.empty()   ? root_
                                      : folder.empty() || subject.empty() ? folder + subject
                                                                          : folder + '/' + subject;
            add({Source::clip_files, label, std::move(group), "", score + bonus});
        };
        for (std::vector<PackName>& group : by_subject(named)) {
            add_plain_twin(group, unnamed);
            if (completeness(group) < kin_score &&
                (has_kin(group.front(), unnamed) || has_kin_folders(group.front()))) {
                add_group(group, kin_score);
                continue;
            }
            // One picture such as "Flying demon.png" may well be a whole sheet.
            if (group.size() == 1) add({Source::sheet, group[0].path, group, "", sheet_score + bonus - 2});
            // A walk and a death together must beat a lone picture with "sheet" in its name.
            const int score = completeness(group);
            if (group.size() > 1) add_group(group, score == sheet_score ? score + 2 : score);
        }
        for (const std::vector<PackName>& group : by_subject(unnamed)) {
            // Numbered pictures may be the frames of one clip, or a sheet each.
            const bool is_run = group.size() > 1 && group.back().number;
            const bool are_frames = is_run && is_one_frame(group.back());
            if (is_run) add_group(group, are_frames ? 26 : 20);
            if (are_frames) continue;
            for (const PackName& name : group) {
                const bool says_sheet =
                    lower_case(name.path.substr(name.path.rfind('/') + 1)).find("sheet") != std::string::npos;
                add({Source::sheet, name.path, {name}, "", sheet_score + bonus + (says_sheet ? 1 : 0)});
            }
        }
    }

    const GameFiles& files_;
    const std::string& root_;
    bool wants_pictures_;
    std::set<std::string> atlas_pictures_;  // Their paths, in lower case.
    std::optional<std::string> skeleton_;   // What the importer said of a skeleton in the pack.
    std::map<std::pair<std::string, std::string>, std::vector<PackName>> clip_files_;  // By folder and extension.
    std::vector<PackCreature> found_;
};

}  // namespace

std::vector<PackCreature> find_creatures(const GameFiles& files, const std::string& root, bool wants_pictures) {
    return CreatureFinder(files, root, wants_pictures).find();
}

bool is_in_other_format(const PackName& host, const PackName& name) {
    return !name.action.empty() && name.folder == host.folder && name.subject == host.subject &&
           extension_of(name.path) != extension_of(host.path);
}

PackCreature with_unproven_clips(PackCreature creature, const std::vector<PackCreature>& all) {
    if (creature.source != Source::clip_files || creature.score <= sheet_score) return creature;
    const PackName host = creature.files.front();
    std::set<std::string> seen;
    for (const PackName& name : creature.files) seen.insert(name.path);
    for (const PackCreature& other : all) {
        // A creature that has usual clips of its own is a colour or a relative, and not one clip.
        if (other.source == Source::own_clips || (!other.is_stray && other.score > sheet_score + 5)) continue;
        for (const PackName& name : other.files) {
            std::optional<PackName> clip = as_clip_of(host, name);
            if (clip && seen.insert(name.path).second) creature.files.push_back(std::move(*clip));
        }
    }
    std::vector<PackName> gap_fillers;
    for (const PackCreature& other : all) {
        if (other.source == Source::own_clips || !may_fill_gaps(creature, other)) continue;
        for (PackName name : other.files) {
            if (purpose_of(name) == Purpose::other || !seen.insert(name.path).second) continue;
            name.is_unproven = name.fills_gap = true;
            gap_fillers.push_back(std::move(name));
        }
    }
    std::ranges::move(gap_fillers, std::back_inserter(creature.files));
    for (const PackCreature& other : all) {
        const std::set<Purpose> known = purposes_of(creature.files);
        for (PackName name : other.files) {
            if (!is_in_other_format(host, name) || purpose_of(name) == Purpose::other ||
                known.contains(purpose_of(name)) || !seen.insert(name.path).second)
                continue;
            name.is_unproven = name.fills_gap = true;
            creature.files.push_back(std::move(name));
        }
    }
    return creature;
}

}  // namespace bestiary::tools::packs
