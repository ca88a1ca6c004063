#include "tools/packs/pack_creatures.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "bake/sprite/art_reader.h"
#include "import/import_job.h"
#include "import/names.h"
#include "tools/packs/pack_files.h"

namespace bestiary::tools::packs {
namespace {

using Source = PackCreature::Source;

// The score of a lone sheet, which is less than that of two named clips and more than that of one.
constexpr int sheet_score = 40;

std::string action_of(const PackName& name) { return fmt::format("{}", fmt::join(name.action, "_")); }

// Scores a set of clips by which of the five usual ones it has.
int completeness(const std::vector<PackName>& names) {
    constexpr std::array worth{30, 30, 20, 10, 10, 2};
    std::set<Purpose> purposes;
    for (const PackName& name : names)
        purposes.insert(name.action.empty() ? Purpose::walk : meaning_of_clip(action_of(name)).purpose);
    int score = 0;
    for (const Purpose purpose : purposes) score += worth[static_cast<std::size_t>(purpose)];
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

std::vector<std::vector<PackName>> by_subject(const std::vector<PackName>& names) {
    std::map<std::set<std::string>, std::vector<PackName>> sorted;
    for (const PackName& name : names) sorted[name.subject].push_back(name);
    std::vector<std::vector<PackName>> groups;
    for (auto& [subject, group] : sorted) groups.push_back(std::move(group));
    merge_remarks(groups);
    return groups;
}

class CreatureFinder {
public:
    CreatureFinder(const GameFiles& files, const std::string& root) : files_(files), root_(root) {}

    std::vector<PackCreature> find() {
        if (!files_.is_folder(root_)) {
            add_named_file();
        } else if (const std::vector<std::string> paths = list_pack(files_, root_); !add_doom_folder(paths)) {
            for (const std::string& path : paths) add_file(path);
            for (const auto& [place, names] : clip_files_) add_groups(names);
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
            const std::optional<SourceSprite> art = read_source({path}, files_, std::nullopt, problems);
            // Most files that do not open are not art. A skeleton is, and its picture must not pass for a sheet
            // unremarked.
            if (!art && to_string(problems).find("skeleton, which") != std::string::npos)
                add({Source::own_clips, path, {{.path = path}}, "", sheet_score + 8});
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
            if (PackName name = read_pack_name(tag.name + ".tag"); !name.action.empty())
                tags.push_back(std::move(name));
        }
        std::map<std::string, std::vector<PackName>> by_prefix;
        for (const PackName& tag : tags) {
            const std::size_t action = tag.path.rfind(tag.action.front());
            by_prefix[std::string(stripped(tag.path.substr(0, action), " _-./:"))].push_back(tag);
        }
        const bool is_shared =
            std::ranges::all_of(tags, [](const PackName& tag) { return tag.subject.size() > tag.remarks.size(); });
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
            add({Source::own_clips, path + '/' + prefix, {{.path = path}}, prefix, base + completeness(own)});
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
        for (const std::vector<PackName>& group : by_subject(named)) {
            // One picture such as "Flying demon.png" may well be a whole sheet.
            if (group.size() == 1) add({Source::sheet, group[0].path, group, "", sheet_score + bonus - 2});
            if (group.size() > 1) add_group(group, completeness(group));
        }
        for (const std::vector<PackName>& group : by_subject(unnamed)) {
            // Numbered pictures may be the frames of one clip, or a sheet each.
            if (group.size() > 1 && group.back().number) add_group(group, 20);
            for (const PackName& name : group) {
                const bool says_sheet =
                    lower_case(name.path.substr(name.path.rfind('/') + 1)).find("sheet") != std::string::npos;
                add({Source::sheet, name.path, {name}, "", sheet_score + bonus + (says_sheet ? 1 : 0)});
            }
        }
    }

    const GameFiles& files_;
    const std::string& root_;
    std::map<std::pair<std::string, std::string>, std::vector<PackName>> clip_files_;  // By folder and extension.
    std::vector<PackCreature> found_;
};

}  // namespace

std::vector<PackCreature> find_creatures(const GameFiles& files, const std::string& root) {
    return CreatureFinder(files, root).find();
}

}  // namespace bestiary::tools::packs
