// What the engine stores. An input is what lies inside the compression and the checksums, which are put round it anew.
#include <bestiary/recording.h>
#include <bestiary/save.h>

#include "bake/bundle/part_writer.h"
#include "core/compression.h"
#include "core/files.h"
#include "fuzz/subjects.h"
#include "history/recording/format.h"
#include "language/compile.h"
#include "model/bundle/bytes.h"
#include "model/bundle/check.h"
#include "model/bundle/unpacker.h"
#include "model/game.h"
#include "support/wav.h"
#include "support/yard.h"

namespace bestiary::fuzz {

using namespace history;
using namespace language;

namespace {

const std::vector<Content>& games() {
    static const std::vector<Content> baked = [] {
        std::vector<Content> all = small_games();
        // The last is the game that the save of format 1 was made in.
        all.push_back(test::yard().content());
        return all;
    }();
    return baked;
}

void put(std::string& bytes, std::size_t at, std::uint64_t value, std::size_t size) {
    for (std::size_t i = 0; i < size && at + i < bytes.size(); ++i) bytes[at + i] = static_cast<char>(value >> 8 * i);
}

Inputs bundle_seeds() {
    Inputs seeds{make_bundle(games().front()).or_exit(), project_file("tests/fixtures/format1/game.bundle")};
    for (const Content& content : games()) {
        bundle::Writer definitions;
        bundle::definitions(game_of(content).package, definitions);
        seeds.emplace_back(definitions.bytes());
    }
    return seeds;
}

// A whole bundle, or only its definitions.
bool becomes_a_game(const std::string& input) {
    if (input.starts_with(bundle::magic)) {
        std::string sealed = input;
        core::ByteReader header{std::string_view(input).substr(bundle::magic.size())};
        const bool has_parts = header.u32() >= 5;
        header.skip(8);
        const std::size_t end = has_parts ? std::size_t{24} + header.u32() : input.size() - 8;
        put(sealed, end, hash_string(input.substr(0, end)), 8);
        return plays(load_bundle(sealed), 2);
    }
    bundle::Reader reader(input);
    Package package;
    bundle::definitions(package, reader);
    if (!reader.finished() || !is_valid(package)) return false;
    for (Image& page : package.own_atlas().pages) {
        if (page.width * page.height > 1 << 20) return true;
        page = Image({page.width, page.height}, test::red);
    }
    return plays(compile_game(std::move(package), {}), 6);
}

// A game of one part that has a chunk of each type.
const Content& game_in_one_part() {
    static const Content content = test::Draft()
                                       .creature("a",
                                                 "sprite.file = 'a.png'\nsprite.frame = [2, 2]\noutline = '#ffffff'\n"
                                                 "sprite.palettes.ice = { '#ff0000' = '#0000ff' }")
                                       .file("a.png", test::png(test::picture({"rggr", "bwwb"})))
                                       .file("sounds/a.wav", test::steady(1, 4))
                                       .content();
    return content;
}

// Each input is a chunk's tag, and then its bytes.
Inputs part_seeds() {
    Inputs seeds;
    const std::string part = baker::write_parts(game_of(game_in_one_part()), {}).bytes.front();
    for (core::ByteReader reader{part}; reader.left() > 0;) {
        const std::string tag(reader.take(4));
        std::string bytes(reader.u32(), '\0');
        inflate_bytes(reader.take(reader.u32()), bytes.data(), bytes.size());
        seeds.push_back(tag + bytes);
    }
    return seeds;
}

bool becomes_a_part(const std::string& input) {
    if (input.size() < 4) return false;
    static bundle::PartTable table = baker::write_parts(game_of(game_in_one_part()), {}).table;
    const std::string part = baker::deflated_chunk(input.substr(0, 4), input.substr(4));
    table.sizes = {part.size()};
    table.hashes = {hash_string(part)};
    Package package = game_of(game_in_one_part()).package;
    package.sounds.front().file.clear();
    bundle::Writer definitions, out;
    bundle::definitions(package, definitions);
    definitions(table);
    out.raw(bundle::magic);
    out(bundle::version);
    out.raw(baker::deflated_chunk(bundle::definitions_tag, definitions.bytes()));
    out(hash_string(out.bytes()));
    out.raw(part);
    return static_cast<bool>(bundle::Unpacker().open(out.bytes(), "fuzzed"));
}

constexpr std::size_t save_header_bytes = 28;

std::string body_of_save(std::string_view save) {
    std::string body(core::ByteReader{save.substr(12)}.u32(), '\0');
    inflate_bytes(save.substr(save_header_bytes), body.data(), body.size());
    return body;
}

// The first byte chooses the game, and its top bit chooses format 1.
Inputs save_seeds() {
    Inputs seeds{static_cast<char>(0x80 | (games().size() - 1)) +
                 body_of_save(read_file(SOURCE_DIR "/tests/history/format1.save").or_exit())};
    for (std::size_t game = 0; game < games().size(); ++game) {
        World world(games()[game]);
        for (const int ticks : {25, 200}) {
            test::play_restlessly(world, ticks);
            seeds.push_back(static_cast<char>(game) + body_of_save(make_save(world)));
        }
    }
    return seeds;
}

bool becomes_a_world(const std::string& input) {
    if (input.empty()) return false;
    const std::string packed = test::deflated(input.substr(1));
    std::string save = "BESTSAVE" + std::string(save_header_bytes - 8, '\0') + packed;
    put(save, 8, (input[0] & 0x80) != 0 ? 1 : 2, 4);
    put(save, 12, input.size() - 1, 4);
    put(save, 16, packed.size(), 4);
    put(save, 20, hash_string(packed, input.size() - 1), 8);
    World world(games()[(input[0] & 0x7f) % games().size()]);
    if (!load_save(world, save)) return false;
    play_a_little(world, 0);
    play_a_little(world, 6);
    return true;
}

const std::filesystem::path& recording_file() {
    static const test::Folder folder;
    static const std::filesystem::path file = folder / "a.recording";
    return file;
}

Inputs recording_seeds() {
    const WorldDef def{.seed = 5, .kept = {{"volume", 50}}};
    World world(games().front(), def);
    Recorder recorder = Recorder::create({.file = recording_file(), .world = def, .built_in = "a"}, world).or_exit();
    for (int tick = 1; tick <= 70; ++tick) {
        Input input = test::restless(tick);
        if (tick % 20 == 0) input.players[1].tap({tick, 9});
        world.step(input);
        recorder.add(input, world);
    }
    recorder.finish().or_exit();
    return {read_file(recording_file()).or_exit()};
}

// Puts every checksum of docs/recordings.md right.
std::string sealed_recording(std::string bytes) {
    const auto number = [&](std::size_t at, int size) {
        return core::ByteReader{std::string_view(bytes).substr(std::min(at, bytes.size()))}.fixed(size);
    };
    auto sum = static_cast<std::uint32_t>(number(8, 4) < 3 ? 0 : number(8, 4));
    const auto sum_of = [&](std::size_t at, std::size_t size) {
        return static_cast<std::uint32_t>(hash_string(std::string_view(bytes).substr(at, size), sum));
    };
    for (std::size_t at = 16, size = number(12, 4); at <= bytes.size();) {
        sum = sum_of(at, size);
        put(bytes, at + size, sum, 4);
        at += size + 4;
        if (at <= bytes.size()) put(bytes, at + 3, sum_of(at, 3), 2);
        size = 5 + number(at + 1, 2) + 2 * number(at, 1) + 8;
    }
    return bytes;
}

bool becomes_a_play(const std::string& input) {
    write_file(recording_file(), sealed_recording(input)).or_exit();
    Result<Recording> recording = Recording::open(recording_file());
    if (!recording) return false;
    Result<World> world = recording->start(games().front());
    if (!world) return false;
    for (std::optional<Input> next = recording->next(); next && world->tick() < 120; next = recording->next()) {
        world->step(*next);
        recording->verify(*world);
    }
    return world->tick() > 0;
}

}  // namespace

std::vector<Subject> stored_subjects() {
    return {{"bundles", false, bundle_seeds, becomes_a_game},
            {"parts", false, part_seeds, becomes_a_part},
            {"saves", false, save_seeds, becomes_a_world},
            {"recordings", false, recording_seeds, becomes_a_play}};
}

}  // namespace bestiary::fuzz
