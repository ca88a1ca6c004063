// bestiary-bench: plays a workload and prints `workload, peer, count, median milliseconds a frame`, between tabs.
#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <hwy/targets.h>
#include <CLI/CLI.hpp>

#include <bestiary/png.h>

#include "paths.h"
#include "workload.h"

namespace bestiary::bench {
namespace {

constexpr int bad_input = 1;
constexpr int wrong_usage = 2;

struct Entry {
    MadeWorkload (*make)(const Setup&);
    bool has_inputs;
    bool draws = true;
    // The fraction of pixels that may differ, since one on the boundary of two texels may take either.
    double stray_share = 0;
};

const std::map<std::string, Entry> workloads = {
    {"sprites", {make_sprites, true}},
    {"sprites-scaled", {make_sprites, true}},
    {"scene", {make_scene, false}},
    {"scene-smooth", {make_scene, false}},
    {"scene-lit", {make_scene, false}},
    {"scene-effects", {make_scene, false}},
    {"raycast", {make_raycast, true, true, 0.01}},
    {"raycast-lit", {make_raycast, true, true, 0.01}},
    {"horde-1k", {make_horde, true, false}},
    {"horde", {make_horde, true, false}},
    {"horde-100k", {make_horde, true, false}},
    {"horde-shapes", {make_horde, true, false}},
    {"horde-game", {make_horde_game, false}},
    {"hunters", {make_hunters, false, false}},
    {"digging", {make_hunters, false, false}},
    {"walkers", {make_walkers, false, false}},
    {"walkers-maze", {make_walkers, false, false}},
    {"walkers-rooms", {make_walkers, false, false}},
    {"walkers-shapes", {make_walkers, false, false}},
    {"walkers-grid", {make_walkers, false, false}},
    {"walkers-side", {make_walkers, false, false}},
    {"explore", {make_exploring, false, false}},
    {"crossing", {make_crossing, false, false}},
    {"rooms-10", {make_rooms, false, false}},
    {"rooms-200", {make_rooms, false, false}},
    {"stamp", {make_rooms, false, false}},
    {"ticks", {make_ticks, false, false}},
    {"seek", {make_seeking, false, false}},
};

// The instruction sets that each choice of --simd rules out.
const std::map<std::string, std::int64_t> simd_limits = {
    {"best", 0},
    {"avx2", HWY_AVX2 - 1},
    {"sse4", HWY_SSE4 - 1},
};

struct Options {
    std::string workload;
    std::string inputs;
    std::string game = ".";
    std::string output;
    std::string expect;
    std::string for_browser;
    std::string simd = "best";
    std::string renderer = "soft";
    int threads = 1;
    int frame = 0;
    int frames = INT_MAX;
    double seconds = 1e9;
};

// One thread is timed by the CPU time it takes, which other programs disturb less.
double now_ms(const Options& options) {
    if (options.threads == 1 && options.renderer != "gl")
        return static_cast<double>(std::clock()) * 1000 / CLOCKS_PER_SEC;
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::vector<double> means_of(const std::vector<double>& times, int per_sample) {
    const auto span = std::min<std::ptrdiff_t>(per_sample, std::ssize(times));
    std::vector<double> means;
    for (auto first = times.begin(); times.end() - first >= span; first += span)
        means.push_back(std::accumulate(first, first + span, 0.0) / static_cast<double>(span));
    return means;
}

// Premultiplied alpha rounds differently from straight, by a level or so for each translucent layer.
bool matches(const Image& picture, const std::string& path, double stray_share) {
    constexpr int tolerance = 4;
    const Image expected = read_png(path).or_exit();
    if (expected.width != picture.width || expected.height != picture.height) {
        fmt::print(stderr, "{}: is not {} by {} pixels\n", path, picture.width, picture.height);
        return false;
    }
    int worst = 0;
    double strays = 0;
    for (std::size_t index = 0; index < picture.pixels.size(); ++index) {
        int error = 0;
        for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a})
            error = std::max(error, std::abs(picture.pixels[index].*channel - expected.pixels[index].*channel));
        worst = std::max(worst, error);
        strays += error > tolerance ? 1.0 / static_cast<double>(picture.pixels.size()) : 0;
    }
    fmt::print(stderr,
               "# {}: the worst pixel is {} of 255 levels off; {:.3f} % are more than {} off, and {} % may be\n",
               std::filesystem::path(path).filename().string(), worst, 100 * strays, tolerance, 100 * stray_share);
    return strays <= stray_share;
}

int measure(const Options& options) {
    hwy::DisableTargets(simd_limits.at(options.simd));
    const Entry& entry = workloads.at(options.workload);
    if (!entry.draws && !(options.output.empty() && options.expect.empty())) {
        fmt::print(stderr, "{} draws no picture to write or compare\n", options.workload);
        return wrong_usage;
    }
    const bool is_peer = options.renderer == "sdl2-rle";
    if (is_peer && options.workload != "scene") {
        fmt::print(stderr, "--renderer: sdl2-rle draws only the workload scene\n");
        return wrong_usage;
    }
    const auto painter = options.renderer == "gl" ? make_gl_painter().or_exit()
                         : is_peer                ? make_sdl_painter()
                                                  : make_soft_painter(options.threads);
    Setup setup{.name = options.workload, .game = options.game, .painter = *painter, .threads = options.threads};
    if (!options.inputs.empty()) setup.inputs = std::filesystem::path(options.inputs) / options.workload;
    const auto workload = entry.make(setup).or_exit();
    if (!options.for_browser.empty()) workload->write_for_browser(options.for_browser).or_exit();
    const int frames = std::min(options.frames, workload->frames());
    if (options.frame >= frames) {
        fmt::print(stderr, "--frame: {} has frames 0 to {}\n", options.workload, frames - 1);
        return wrong_usage;
    }

    std::vector<double> times;
    double total = 0;
    for (int frame = 0; frame < frames && (frame <= options.frame || total < 1000 * options.seconds); ++frame) {
        const double start = now_ms(options);
        workload->play(frame);
        times.push_back(now_ms(options) - start);
        total += times.back();
        workload->review(frame);
        if (frame != options.frame) continue;
        if (!options.output.empty()) write_png(options.output, painter->picture()).or_exit();
        if (!options.expect.empty() && !matches(painter->picture(), options.expect, entry.stray_share))
            return bad_input;
    }
    for (const std::string& note : {painter->note(), workload->note()}) {
        if (!note.empty()) fmt::print(stderr, "# {}: {}\n", options.workload, note);
    }
    std::vector<double> rising = times;
    std::sort(rising.begin(), rising.end());
    fmt::print(stderr, "# {}: of {} frames, the mean was {:.5f} ms, 99 % took at most {:.3f}, and the slowest {:.3f}\n",
               options.workload, times.size(), total / static_cast<double>(times.size()),
               rising[(rising.size() * 99 - 1) / 100], rising.back());
    // Figures from made-up inputs must not pass for ones that the peers can be compared with.
    const char* label = entry.has_inputs && options.inputs.empty() ? "-generated" : "";
    fmt::print("{}{}\t{}\t{}\t{:.3f}\n", options.workload, label, is_peer ? options.renderer : "bestiary",
               workload->count(), median(means_of(times, workload->frames_per_sample())));
    return 0;
}

int run(int argc, char** argv) {
    Options options;
    CLI::App app("Measures the engine. Prints workload, peer, count and median milliseconds a frame.");
    app.add_option("workload", options.workload, "What to play")->check(CLI::IsMember(workloads));
    std::string map, scenarios;
    CLI::App* paths = app.add_subcommand("paths", "Prints the length of each path of a Moving AI benchmark");
    paths->add_option("MAP", map)->required();
    paths->add_option("SCEN", scenarios)->required();
    bool is_coarse = false;
    paths->add_flag("--coarse", is_coarse, "Plans on the region graph, and not with exact searches");
    app.add_option("--inputs", options.inputs, "Has a folder for each workload; without it, inputs are generated");
    app.add_option("--game", options.game, "The folder or bundle that the workloads ticks and explore play");
    app.add_option("--threads", options.threads, "With more than 1, wall time is measured instead of CPU time")
        ->check(CLI::Range(1, 256));
    app.add_option("--renderer", options.renderer, "With gl, wall time is measured, until the card has finished")
        ->check(CLI::IsMember({"soft", "gl", "sdl2-rle"}));
    app.add_option("--frames", options.frames, "Stops after so many")->check(CLI::Range(1, 1'000'000));
    app.add_option("--seconds", options.seconds, "Stops once the frames have taken so long")
        ->check(CLI::PositiveNumber);
    app.add_option("--simd", options.simd, "The widest vectors to use")->check(CLI::IsMember(simd_limits));
    app.add_option("--output", options.output, "Writes a frame as PNG");
    app.add_option("--expect", options.expect, "Fails unless a frame equals this PNG, within rounding");
    app.add_option("--for-browser", options.for_browser, "Writes the files that bench/browser needs into a folder")
        ->check(CLI::ExistingDirectory);
    app.add_option("--frame", options.frame, "Which frame to write or compare (default 0)")
        ->check(CLI::Range(0, 1'000'000));
    try {
        app.parse(argc, argv);
        if (options.workload.empty() && !*paths) throw CLI::RequiredError("workload");
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrong_usage;
    }
    if (!*paths) return measure(options);
    print_path_lengths(map, scenarios, is_coarse).or_exit();
    return 0;
}

}  // namespace
}  // namespace bestiary::bench

int main(int argc, char** argv) {
    try {
        return bestiary::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bestiary-bench: %s\n", error.what());
        return bestiary::bench::bad_input;
    }
}
