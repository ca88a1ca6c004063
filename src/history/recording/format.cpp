#include "history/recording/format.h"

#include <algorithm>
#include <climits>

#include <fmt/core.h>

#include "core/limits.h"

namespace bestiary::history::recording {
namespace {

// One player's input as plain numbers. The fields that change most often come first, so that the bit mask of changed
// fields usually fits in one byte.
constexpr std::size_t first_axis = 6, first_of_aim = first_axis + max_axes;
using InputFields = std::array<std::int64_t, first_of_aim + 2>;
static_assert(max_players == 4 && max_actions == 32 && max_axes == 8 && ticks_per_second == 60,
              "the format needs a new version");

InputFields to_fields(const PlayerInput& in) {
    InputFields fields{in.pointer.x, in.pointer.y, in.tapped, in.held, in.pressed, in.released};
    std::copy(in.axes.begin(), in.axes.end(), fields.begin() + first_axis);
    fields[first_of_aim] = static_cast<std::int64_t>(in.aiming);
    fields[first_of_aim + 1] = in.aim.raw;
    return fields;
}

PlayerInput from_fields(const InputFields& fields) {
    const auto bits = [&](std::size_t i) { return static_cast<std::uint32_t>(fields[i]); };
    PlayerInput input{.held = bits(3),
                      .pressed = bits(4),
                      .released = bits(5),
                      .pointer = {static_cast<int>(fields[0]), static_cast<int>(fields[1])},
                      .tapped = bits(2),
                      .aiming = static_cast<Aiming>(bits(first_of_aim)),
                      .aim = {static_cast<std::uint16_t>(fields[first_of_aim + 1])}};
    for (std::size_t i = 0; i < input.axes.size(); ++i)
        input.axes[i] = static_cast<std::int16_t>(fields[first_axis + i]);
    return input;
}

std::uint32_t checksum(std::string_view bytes, std::uint32_t before) {
    return static_cast<std::uint32_t>(hash_string(bytes, before));
}

void write_names(ByteWriter& out, const std::vector<std::string>& names) {
    out.varint(names.size());
    for (const std::string& name : names) out.text(name);
}

std::vector<std::string> read_names(ByteReader& in, std::uint64_t limit) {
    const std::uint64_t count = in.varint();
    in.failed = in.failed || count > limit;
    std::vector<std::string> names;
    while (!in.failed && names.size() < count) names.emplace_back(in.text());
    return names;
}

std::optional<Header> read_header_body(ByteReader in, std::uint64_t format) {
    Header header;
    header.built_in = in.text();
    header.relative_path = in.text();
    header.home_path = in.text();
    header.content_hash = in.fixed(8);
    header.simulation = in.varint();
    const std::uint64_t level = in.varint();
    header.world.level = static_cast<int>(level);
    header.world.seed = in.fixed(8);
    header.world.title = in.fixed(1) != 0;
    for (std::uint64_t left = in.varint(); left > 0 && !in.failed; --left) {
        Number& value = header.world.kept[std::string(in.text())];
        value.raw = std::max(in.signed_varint(), -INT64_MAX);  // INT64_MIN is not a valid Number.
    }
    header.actions = read_names(in, max_actions);
    header.axes = read_names(in, max_axes);
    if (format >= 2 && in.u8() != 0) {
        header.saves.emplace();
        for (std::uint64_t left = in.varint(); left > 0 && !in.failed; --left) {
            const int slot = in.u8();
            in.failed = in.failed || slot >= model::save_slot_count;
            (*header.saves)[slot] = in.text();
        }
    }
    if (in.failed || !in.rest.empty() || level > INT_MAX) return std::nullopt;
    return header;
}

// Encodes how each tick's input differs from the tick before. `input` is the input before the block, and is updated.
std::string write_changes(const Block& block, Input& input) {
    ByteWriter out;
    for (std::size_t tick = 0; tick < block.ticks; ++tick) {
        input.next_tick();
        for (std::size_t player = 0; player < max_players; ++player) {
            const InputFields was = to_fields(input.players[player]),
                              is = to_fields(block.inputs[tick].players[player]);
            std::uint64_t changed = 0;
            for (std::size_t i = 0; i < is.size(); ++i) changed |= std::uint64_t{is[i] != was[i]} << i;
            if (changed == 0) continue;
            // One byte says which tick and player this change is for. The changed fields follow, as differences.
            out.fixed(tick * max_players + player, 1);
            out.varint(changed);
            for (std::size_t i = 0; i < is.size(); ++i) {
                if (is[i] != was[i]) out.signed_varint(is[i] - was[i]);
            }
        }
        input = block.inputs[tick];
    }
    return std::string(out.bytes());
}

bool read_changes(ByteReader in, Block& block, Input& input) {
    for (std::size_t tick = 0; tick < block.ticks; ++tick) {
        input.next_tick();
        for (std::size_t player = 0; player < max_players && !in.rest.empty(); ++player) {
            if (static_cast<std::uint8_t>(in.rest.front()) != tick * max_players + player) continue;
            in.take(1);
            InputFields fields = to_fields(input.players[player]);
            const std::uint64_t changed = in.varint();
            for (std::size_t i = 0; i < fields.size(); ++i) {
                if ((changed >> i & 1) != 0)
                    fields[i] += std::clamp<std::int64_t>(in.signed_varint(), -INT64_MAX / 2, INT64_MAX / 2);
            }
            input.players[player] = from_fields(fields);
            if (changed >> fields.size() != 0 || !is_in_range(input)) return false;
        }
        block.inputs[tick] = input;
    }
    return !in.failed && in.rest.empty();
}

}  // namespace

bool is_in_range(const Input& input) {
    const auto within = [](int value, int limit) { return value >= -limit && value <= limit; };
    const auto is_axis = [&](int axis) { return within(axis, PlayerInput::axis_full); };
    return std::all_of(input.players.begin(), input.players.end(), [&](const PlayerInput& player) {
        return within(player.pointer.x, limits::level_side) && within(player.pointer.y, limits::level_side) &&
               player.tapped <= 1 && player.aiming <= Aiming::stick &&
               std::all_of(player.axes.begin(), player.axes.end(), is_axis);
    });
}

std::string write_header(const Header& header, BlockChain& chain) {
    ByteWriter body;
    body.text(header.built_in);
    body.text(header.relative_path);
    body.text(header.home_path);
    body.fixed(header.content_hash, 8);
    body.varint(header.simulation);
    // This stops compiling when WorldDef gains a field, which the format must then hold.
    const auto& [level, seed, title, kept, saves_for_content] = header.world;
    body.varint(level);
    body.fixed(seed, 8);
    body.fixed(title ? 1 : 0, 1);
    body.varint(kept.size());
    for (const auto& [name, value] : kept) {
        body.text(name);
        body.signed_varint(value.raw);
    }
    write_names(body, header.actions);
    write_names(body, header.axes);
    body.fixed(header.saves ? 1 : 0, 1);
    if (header.saves) {
        body.varint(header.saves->size());
        for (const auto& [slot, file] : *header.saves) {
            body.fixed(slot, 1);
            body.text(file);
        }
    }

    ByteWriter out;
    out.raw(magic);
    out.fixed(version, 4);
    out.fixed(body.bytes().size(), 4);
    out.raw(body.bytes());
    chain = {.checksum = checksum(body.bytes(), version)};
    out.fixed(chain.checksum, 4);
    return std::string(out.bytes());
}

Result<Header> read_header(ByteReader& in, BlockChain& chain) {
    const auto refuse = [](std::string why) { return Problem{{}, std::move(why)}; };
    if (in.rest.empty() || !magic.starts_with(in.rest.substr(0, magic.size()))) {
        return refuse("this is not a recording; `bestiary play GAME --record FILE` makes one");
    }
    in.take(magic.size());
    const std::uint64_t found = in.fixed(4);
    if (found > version) {
        return refuse(fmt::format("this recording has format {}, and this program reads up to {}; use a newer Bestiary",
                                  found, version));
    }
    const std::uint64_t size = in.fixed(4);
    if (size > max_header_bytes) {
        return refuse(
            fmt::format("this recording's header is larger than the limit of {} MiB", max_header_bytes >> 20));
    }
    const std::string_view body = in.take(size);
    const std::uint64_t stored = in.fixed(4);
    if (in.failed) return refuse("this recording is cut short inside its header, so nothing of it can be played");
    // Seeding the checksum with the version detects damage to that too. Formats 1 and 2 did not.
    chain = {.checksum = checksum(body, found < 3 ? 0 : found)};
    std::optional<Header> header =
        stored == chain.checksum && found > 0 ? read_header_body({body}, found) : std::nullopt;
    if (!header) return refuse("this recording's header is damaged");
    return std::move(*header);
}

std::string write_block(const Block& block, BlockChain& chain) {
    const std::string changes = write_changes(block, chain.input);
    ByteWriter out;
    out.fixed(block.ticks, 1);
    out.fixed(changes.size(), 2);
    out.fixed(checksum(out.bytes(), chain.checksum), 2);
    out.raw(changes);
    for (std::size_t tick = 0; tick < block.ticks; ++tick) out.fixed(block.short_digests[tick], 2);
    out.fixed(block.digest, 8);
    chain.checksum = checksum(out.bytes(), chain.checksum);
    out.fixed(chain.checksum, 4);
    return std::string(out.bytes());
}

BlockState read_block(ByteReader& in, Block& block, BlockChain& chain) {
    const std::string_view from = in.rest;
    block.ticks = in.fixed(1);
    const std::uint64_t size = in.fixed(2), sizes_checksum = in.fixed(2);
    if (in.failed) return BlockState::truncated;
    // The sizes have a checksum of their own. Without it, a damaged size would look like a truncated file.
    if (sizes_checksum != (checksum(from.substr(0, 3), chain.checksum) & 0xffff) || block.ticks == 0 ||
        block.ticks > block.inputs.size()) {
        // A power cut can leave zeros where the last writes should be.
        return from.find_first_not_of('\0') == std::string_view::npos ? BlockState::truncated : BlockState::damaged;
    }
    const std::string_view changes = in.take(size);
    for (std::size_t tick = 0; tick < block.ticks; ++tick)
        block.short_digests[tick] = static_cast<std::uint16_t>(in.fixed(2));
    block.digest = in.fixed(8);
    chain.checksum = checksum(from.substr(0, from.size() - in.rest.size()), chain.checksum);
    // A bad block counts as truncated if nothing but zeros follows it.
    if (in.fixed(4) != chain.checksum || in.failed) {
        return in.rest.find_first_not_of('\0') == std::string_view::npos ? BlockState::truncated : BlockState::damaged;
    }
    return read_changes({changes}, block, chain.input) ? BlockState::whole : BlockState::damaged;
}

}  // namespace bestiary::history::recording
