// Implements Recorder, which appends a block to a recording's file after each second of play.
#include <bestiary/recording.h>

#include <fmt/core.h>

#include "core/files.h"
#include "history/recording/content_hash.h"
#include "history/recording/digest.h"
#include "history/recording/format.h"
#include "history/recording/game_location.h"
#include "history/recording/page_recording.h"
#include "model/game.h"

namespace bestiary {

using namespace history;

namespace {

namespace fs = std::filesystem;
using namespace recording;

// Says why the last write failed.
Problem failed_write(const fs::path& path) {
#ifdef BESTIARY_WEB_PLAYER
    return {{path.string()}, "there is no memory left for it"};
#else
    return write_failure(path, last_system_error());
#endif
}

// Creates the file with its header, and returns it open for appending blocks.
Result<File> begin_file(const fs::path& path, std::string_view header) {
#ifdef BESTIARY_WEB_PLAYER
    File file(open_memstream(&page_recording.bytes, &page_recording.size), std::fclose);
    if (!file || std::fwrite(header.data(), 1, header.size(), file.get()) != header.size() ||
        std::fflush(file.get()) != 0)
        return failed_write(path);
    return {std::move(file)};
#else
    OutputFile file(path, OutputKind::recording);
    file.write(header);
    return file.commit_and_continue();
#endif
}

}  // namespace

struct Recorder::Writing {
    fs::path file;
    File stream{nullptr, nullptr};
    std::int64_t size = 0;  // The bytes written so far.
    std::int64_t tick = 0;  // The last tick that was added.
    std::string failure;    // Why the recording has stopped, or empty.
    Block block;            // The ticks that have not been written yet.
    BlockChain chain;
    Digester digester;
    // For rewinding: the values of `size` and `chain` at the start of each second.
    std::vector<std::pair<std::int64_t, BlockChain>> seconds;

    ~Writing() { end_block(); }

    void write(std::string_view bytes) {
        if (!failure.empty()) return;
        size += static_cast<std::int64_t>(bytes.size());
        if (size > max_file_bytes) {
            failure = fmt::format("the recording stops at the limit of {} MiB", max_file_bytes >> 20);
        } else if (!stream || std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size() ||
                   std::fflush(stream.get()) != 0) {
            failure = failed_write(file).message;
        }
    }

    void end_block() {
        if (block.ticks > 0) write(write_block(block, chain));
        block.ticks = block.digest = 0;
    }

    // Ends the recording with an error. The ticks recorded so far can still be replayed.
    void stop(std::string_view why) {
        end_block();
        if (failure.empty()) failure = fmt::format("the recording stops after tick {}, because {}", tick, why);
    }
};

Recorder::Recorder(std::unique_ptr<Writing> writing) : writing_(std::move(writing)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

Result<Recorder> Recorder::create(const RecordingDef& def, const World& world) {
    const auto refuse = [&](std::string why) { return Problem{{def.file.string()}, std::move(why)}; };
    if (world.tick() != 0) return refuse("a recording must begin before the world's first tick");
    auto writing = std::make_unique<Writing>();
    const Game& game = game_of(world.content());
    Header header{.built_in = def.built_in,
                  .content_hash = content_hash(game.package),
                  .world = def.world,
                  .actions = game.controls.actions,
                  .axes = game.controls.axes};
    if (def.world.saves) header.saves = def.world.saves->files;
#ifndef BESTIARY_WEB_PLAYER
    if (std::error_code ignored; fs::equivalent(def.file, def.game, ignored)) {
        return refuse("this is the game itself; record to another file");
    }
    if (def.built_in.empty() && !def.game.empty()) note_game_location(def, header);
#endif
    const std::string bytes = write_header(header, writing->chain);
    if (bytes.size() > max_header_bytes) {
        return refuse(fmt::format("the header would pass the limit of {} MiB", max_header_bytes >> 20));
    }
    Result<File> stream = begin_file(def.file, bytes);
    if (!stream) return stream.problems();
    writing->file = def.file;
    writing->stream = std::move(*stream);
    writing->size = static_cast<std::int64_t>(bytes.size());
    return Recorder(std::move(writing));
}

void Recorder::add(const Input& input, const World& world) {
    if (failed()) return;
    Writing& writing = *writing_;
    if (world.tick() != writing.tick + 1) return writing.stop("the world was rewound or stepped without it");
    if (!is_in_range(input)) return writing.stop("an axis, pointer or tap of the next input is out of range");
    if (writing.tick++ % ticks_per_second == 0) writing.seconds.emplace_back(writing.size, writing.chain);
    Block& block = writing.block;
    block.digest = writing.digester.digest(world, block.digest);
    block.inputs[block.ticks] = input;
    block.short_digests[block.ticks] = static_cast<std::uint16_t>(block.digest);
    if (++block.ticks == block.inputs.size()) writing.end_block();
}

std::int64_t Recorder::rewind(std::int64_t tick) {
    Writing& writing = *writing_;
    if (failed() || tick >= writing.tick) return writing.tick;
    const std::int64_t second = std::max<std::int64_t>(tick, 0) / ticks_per_second;
    std::tie(writing.size, writing.chain) = writing.seconds[static_cast<std::size_t>(second)];
    writing.seconds.resize(static_cast<std::size_t>(second));
    writing.block.ticks = writing.block.digest = 0;
    std::error_code error;
    fs::resize_file(writing.file, static_cast<std::uintmax_t>(writing.size), error);
    if (error || std::fseek(writing.stream.get(), 0, SEEK_END) != 0) writing.stop("its file cannot be rewound");
    return writing.tick = second * ticks_per_second;
}

bool Recorder::failed() const { return !writing_->failure.empty(); }

Result<Done> Recorder::finish() {
    writing_->end_block();
    if (failed()) return Problem{{writing_->file.string()}, writing_->failure};
    return Done{};
}

}  // namespace bestiary
