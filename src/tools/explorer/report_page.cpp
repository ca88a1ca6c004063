// Writes the explorer's report: one HTML page, with its pictures inside it and no script.
#include <algorithm>
#include <climits>
#include <cmath>

#include <bestiary/draw.h>
#include <bestiary/renderer.h>
#include <bestiary/tools/explore.h>
#include <fmt/format.h>

#include "core/files.h"
#include "import/binary.h"
#include "import/image/png.h"
#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {
namespace {

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="generator" content="bestiary explore">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em; background: #16141c; color: #e8e4f0; }
h2 { margin-top: 2em; } a { color: #9cf; } code { color: #fd9; overflow-wrap: anywhere; } .note { color: #a8a2b8; }
.good { color: #7d9; } .bad { color: #f87; } .map { overflow-x: auto; } svg { display: block; background: #000; }
td, th { padding: 0.2em 1.5em 0.2em 0; text-align: left; vertical-align: top; }
.heat { opacity: 0.55; } .map:hover .heat { opacity: 0.12; }
.room { fill: #0000; stroke: #a8a2b8; vector-effect: non-scaling-stroke; } .missed { fill: #e226; }
</style>
)";

std::string as_html(std::string_view text) {
    std::string html;
    for (const char c : text)
        html += std::string_view("&<>\"'").find(c) == std::string_view::npos ? std::string(1, c)
                                                                             : fmt::format("&#{};", int{c});
    return html;
}

// Every byte but the plainest is escaped, so no file's name can be taken for another kind of address.
std::string as_link(const std::filesystem::path& path, const std::filesystem::path& folder) {
    const std::string relative =
        std::filesystem::absolute(path).lexically_normal().lexically_proximate(folder).generic_string();
    std::string address;
    for (const unsigned char c : relative)
        address += std::isalnum(c) != 0 || c == '.' || c == '-' || c == '/' ? std::string(1, static_cast<char>(c))
                                                                            : fmt::format("%{:02X}", c);
    return fmt::format(R"(<a href="./{}">{}</a>)", address, as_html(relative));
}

// Draws the level as it begins, in patches, and keeps every nth pixel of a large one. A first-person level is drawn
// from above. The picture is empty if the level is too large to draw in a few seconds.
Image picture_of_level(World& world) {
    constexpr int patch = 2048, longest_side = 4096;
    constexpr std::int64_t max_pixels = 400'000'000;
    Simulation& sim = simulation_of(world);
    const Size full = sim.level().projection().picture(), screen = sim.game->size;
    if (std::int64_t{full.width} * full.height > max_pixels) return {};
    const int step = std::max((std::max(full.width, full.height) + longest_side - 1) / longest_side,
                              std::int64_t{full.width} * full.height > 4'000'000 ? 2 : 1);
    Image picture, part;
    picture.width = (full.width + step - 1) / step;
    picture.height = (full.height + step - 1) / step;
    picture.pixels.resize(static_cast<std::size_t>(picture.width) * picture.height);
    sim.globals.darkness = sim.globals.shake = {};
    SoftRenderer renderer(world.content().atlas());
    DrawList list;
    for (int top = 0; top < full.height; top += patch * step) {
        for (int left = 0; left < full.width; left += patch * step) {
            const Size size{std::min(patch * step, full.width - left), std::min(patch * step, full.height - top)};
            const Vec2 corner{left + (size.width - screen.width) / 2, top + (size.height - screen.height) / 2};
            sim.globals.camera = {.corner = corner, .previous_corner = corner};
            build_draw_list(world, {.overlay = sim.game->view == View::first_person, .size = size, .lit = false}, list);
            std::erase_if(list.quads, [](const Quad& quad) { return quad.layer >= interface_layer; });
            renderer.draw(list, part);
            for (int y = 0; y < size.height; y += step) {
                for (int x = 0; x < size.width; x += step) {
                    picture.pixels[static_cast<std::size_t>((top + y) / step) * picture.width + (left + x) / step] =
                        part.pixels[static_cast<std::size_t>(y) * size.width + x];
                }
            }
        }
    }
    return picture;
}

class ReportPage {
public:
    ReportPage(const Exploration& exploration, const Content& content, std::filesystem::path folder)
        : exploration_(exploration), content_(content), folder_(std::move(folder)) {}

    std::string write() {
        const std::size_t count = exploration_.findings.size();
        add("<title>{0}: playtest</title>\n<h1>{0}: playtest</h1>\n", as_html(content_.name()));
        const std::vector<ExploredLevel>& levels = exploration_.levels;
        const bool is_world = !levels.empty() && levels.front().is_room;
        add(R"(<p class="{}">{} of {} {}, and {} finding{}.</p>)", count == 0 ? "good" : "bad",
            std::ranges::count(levels, true, is_world ? &ExploredLevel::entered : &ExploredLevel::finished),
            levels.size(), is_world ? "rooms entered" : "levels finished", count, count == 1 ? "" : "s");
        add(R"(<p class="note">A bot played this game. Its search can prove that something can be done, but never that it )"
            "cannot. To watch a recording, run <code>bestiary replay FILE --inspect</code>.</p>\n");
        if (is_world) {
            add_result("The world", levels.front());
            add_world_map();
        }
        for (const ExploredLevel& level : levels) {
            if (exists(level)) add_level(level);
        }
        if (!exploration_.unused.empty()) add("<h2>What never ran</h2>\n<table>\n");
        for (const UnusedPart& part : exploration_.unused)
            add("<tr><td>{}:{}<td>{}<td><code>{}</code>\n", as_html(part.file), part.line, as_html(part.type),
                as_html(part.text));
        if (!exploration_.unused.empty()) add("</table>\n");
        return std::move(html_);
    }

private:
    template <typename... Args>
    void add(fmt::format_string<Args...> text, Args&&... args) {
        html_ += fmt::format(text, std::forward<Args>(args)...);
    }

    bool exists(const ExploredLevel& level) const { return level.level >= 0 && level.level < content_.level_count(); }

    void add_result(const std::string& heading, const ExploredLevel& level) {
        add(R"(<h2>{}: <span class="{}</span></h2>)", heading,
            level.finished ? R"(good">finished)" : R"(bad">not finished)");
        add("\n<p>Its {} run takes {:.0f} s: {}. It played {} ticks in all.</p>\n",
            level.finished ? "shortest winning" : "best", level.seconds, as_link(level.recording, folder_),
            level.ticks);
    }

    // Shows each room's own map again, in its place. Rooms of another depth would cover those of the first.
    void add_world_map() {
        const Game& game = game_of(content_);
        std::string rooms;
        Point least{INT_MAX, INT_MAX}, most{INT_MIN, INT_MIN};
        for (const ExploredLevel& level : exploration_.levels) {
            if (!exists(level) || game.view == View::isometric) continue;
            const LevelRules& rules = game.levels[static_cast<std::size_t>(level.level)];
            const Size size = game.package.levels[static_cast<std::size_t>(level.level)].size;
            if (!rules.at || rules.depth != game.levels.front().depth) continue;
            least = {std::min(least.x, rules.at->x), std::min(least.y, rules.at->y)};
            most = {std::max(most.x, rules.at->x + size.width), std::max(most.y, rules.at->y + size.height)};
            rooms += fmt::format(R"(<a href="#room-{0}"><title>{1}</title><use href="#map-{0}" x="{2}" y="{3}"/>)"
                                 R"(<rect class="{6}" x="{2}" y="{3}" width="{4}" height="{5}"/></a>)"
                                 "\n",
                                 level.level, as_html(level.name), rules.at->x, rules.at->y, size.width, size.height,
                                 level.entered ? "room" : "room missed");
        }
        if (rooms.empty()) return;
        add(R"(<div class="map"><svg viewBox="{} {} {} {}" style="width: 100%; max-height: 90vh">{}</svg></div>)"
            "\n"
            R"(<p class="note">Click on a room to go to it. A red one was never entered.</p>)"
            "\n",
            least.x, least.y, most.x - least.x, most.y - least.y, rooms);
    }

    void add_level(const ExploredLevel& level) {
        if (level.is_room) {
            add(R"(<h2 id="room-{}">{}{}</h2>)"
                "\n",
                level.level, as_html(level.name), level.entered ? "" : R"(: <span class="bad">never entered</span>)");
        } else {
            add_result(fmt::format("Level {}", level.level), level);
        }
        add_map(level);
        add("<ol>\n");
        for (const Finding& finding : exploration_.findings) {
            if (finding.level != level.level) continue;
            add(R"(<li><b class="bad">{}</b> on {}: {}. {})", as_html(finding.type),
                bestiary::tile_text(content_, finding.at), as_html(finding.message),
                as_link(finding.recording, folder_));
            if (finding.line > 0) add(" ({}:{})", as_html(finding.file), finding.line);
            add("\n");
        }
        add("</ol>\n");
        std::string missed;
        for (const auto& [kind, at, is_in_finding] : level.unreached) {
            if (!is_in_finding)
                missed += fmt::format("{}{} on {}", missed.empty() ? "" : "; ", as_html(kind),
                                      bestiary::tile_text(content_, at));
        }
        if (!missed.empty()) add("<p>Never reached: {}.</p>\n", missed);
        if (!level.difficulty) return;
        add("<p>Difficulty, for a bot with a human's delays and slips, as the mean of {} runs: {:.1f} deaths in {:.0f} "
            "s.</p>\n<table>\n",
            level.difficulty->runs, level.difficulty->deaths, level.difficulty->seconds);
        for (const auto& [kind, amount] : level.difficulty->damage)
            add("<tr><td>{}<td>{:.1f} damage\n", kind.empty() ? "hazards and rules" : as_html(kind), amount);
        add("</table>\n");
    }

    // The shapes are drawn in the ground's coordinates, and one matrix shows them as the level's picture does.
    void add_map(const ExploredLevel& level) {
        World world(content_, {.level = level.level});
        const Projection projection = simulation_of(world).level().projection();
        const Size size = projection.picture();
        const Image picture = picture_of_level(world);
        // A long level keeps a readable height, and scrolls.
        add(R"(<div class="map"><svg viewBox="0 0 {} {}" style="width: 100%; min-width: {}px; max-height: 90vh">)",
            size.width, size.height,
            std::min(std::int64_t{260} * size.width / std::max(size.height, 1), std::int64_t{size.width}));
        add(R"(<g id="map-{}">)", level.level);
        if (!picture.pixels.empty()) {
            add(R"(<image width="{}" height="{}" href="data:image/png;base64,{}"/>)", size.width, size.height,
                to_base64(encode_png(picture)));
        }
        const Vec2 across = projection.vector_shown({1, 0}), down = projection.vector_shown({0, 1}),
                   origin = projection.shown({});
        add("\n<g transform=\"matrix({} {} {} {} {} {})\">\n", across.x.to_double(), across.y.to_double(),
            down.x.to_double(), down.y.to_double(), origin.x.to_double(), origin.y.to_double());
        add_heat(level);
        int number = 0;
        for (const Finding& finding : exploration_.findings) {
            if (finding.level != level.level) continue;
            const int radius = std::max({level.square / 2, size.width / 120, 6});
            add(R"(<circle cx="{0}" cy="{1}" r="{2}" fill="#fff" stroke="#e22" stroke-width="{3}"/>)"
                R"(<text x="{0}" y="{1}" font-size="{4}" text-anchor="middle" dominant-baseline="central">{5}</text>)",
                finding.at[0], finding.at[1], radius, radius / 4 + 1, radius * 3 / 2, ++number);
        }
        add("</g></g></svg></div>\n"
            R"(<p class="note">Blue to yellow shows how often the bot was there, and a red dot that it died there. )"
            "Point at the picture to see under it.</p>\n");
    }

    void add_heat(const ExploredLevel& level) {
        if (level.columns <= 0 || level.visits.empty() || level.deaths.size() != level.visits.size()) return;
        const auto share = [](std::uint32_t count, std::uint32_t most) { return std::log1p(count) / std::log1p(most); };
        const std::uint32_t most_visits = std::ranges::max(level.visits), most_deaths = std::ranges::max(level.deaths);
        const auto columns = static_cast<std::size_t>(level.columns), side = static_cast<std::size_t>(level.square);
        add(R"(<g class="heat">)");
        for (std::size_t i = 0; i < level.visits.size(); ++i) {
            if (level.visits[i] == 0) continue;
            add(R"svg(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="hsl({3:.0f} 90% 55%)"/>)svg",
                i % columns * side, i / columns * side, side,
                230 - 175 * std::pow(share(level.visits[i], most_visits), 2));
        }
        add("</g>\n");
        for (std::size_t i = 0; i < level.deaths.size(); ++i) {
            if (level.deaths[i] == 0) continue;
            add(R"(<circle cx="{}" cy="{}" r="{:.1f}" fill="#e22"><title>deaths: {}</title></circle>)",
                i % columns * side + side / 2, i / columns * side + side / 2,
                level.square * (0.08 + 0.3 * share(level.deaths[i], most_deaths)), level.deaths[i]);
        }
    }

    const Exploration& exploration_;
    const Content& content_;
    std::filesystem::path folder_;
    std::string html_{page_head};
};

}  // namespace
}  // namespace bestiary::tools

namespace bestiary {

Result<Done> write_report(const Exploration& exploration, const Content& content, const std::filesystem::path& file) {
    const std::filesystem::path folder = std::filesystem::absolute(file).lexically_normal().parent_path();
    return core::write_file(file, tools::ReportPage(exploration, content, folder).write(), OutputKind::report);
}

}  // namespace bestiary
