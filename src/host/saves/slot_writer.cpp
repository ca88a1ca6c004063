#include "host/saves/slot_writer.h"

#include "host/kept_file.h"
#include "platform/user_data.h"
#include "sim/systems/saves.h"

namespace bestiary::host {

SlotWriter::SlotWriter(const World& world, const std::filesystem::path& data)
    : files_(world.content(), data, *simulation_of(world).saves.stored) {
    if (game_of(world.content()).has_load) encoder_.emplace(world.content());
}

void SlotWriter::queue_changes(const World& world) {
    const SaveSlots& saves = simulation_of(world).saves;
    for (int slot = 0; saves.changed >> slot != 0; ++slot) {
        if ((saves.changed >> slot & 1) == 0) continue;
        queue({slot, saves.states[static_cast<std::size_t>(slot)], world.content(),
               slot == autosave_slot && saves.has_autosaved});
    }
}

void SlotWriter::queue_closing_save(const World& world) {
    const Simulation& sim = simulation_of(world);
    if (saves_on_closing(sim)) queue({autosave_slot, std::make_shared<WorldState>(sim), world.content(), true});
}

void SlotWriter::queue(Change change) {
    for (Change& waiting : queued_) {
        if (waiting.slot != change.slot) continue;
        change.is_autosave = change.is_autosave && waiting.is_autosave;
        waiting = std::move(change);
        return;
    }
    queued_.push_back(std::move(change));
}

void SlotWriter::update(std::chrono::nanoseconds now) {
    // A save point may save in every tick that the player touches it.
    constexpr std::chrono::milliseconds least_interval(500);
    finish(false);
    if (has_late_save_failure()) note_outcome({{.message = "the browser could not store it"}});
    if (work_ || queued_.empty() || now < next_start_) return;
    next_start_ = now + least_interval;
    start();
}

void SlotWriter::flush() {
    finish(true);
    if (!queued_.empty()) start();
    finish(true);
}

void SlotWriter::start() {
    writing_.swap(queued_);
    work_ = run_in_background([this] { return write_next_part(); });
}

// Returns whether there is more to write.
bool SlotWriter::write_next_part() {
    const auto& [slot, state, content, is_autosave] = writing_.front();
    if (state && !encoded_) {
        if (!encoder_ || &game_of(encoder_->content()) != &game_of(content)) encoder_.emplace(content);
        encoded_ = encoder_->step(*state);
        return true;
    }
    const Result<Done> written = files_.write(slot, std::exchange(encoded_, std::nullopt).value_or(""), content,
                                              is_autosave ? std::optional(state->globals.played) : std::nullopt);
    if (!written) problems_ = written.problems();
    writing_.erase(writing_.begin());
    return !writing_.empty();
}

void SlotWriter::finish(bool wait) {
    if (!work_ || !work_(wait)) return;
    work_ = nullptr;
    note_outcome(std::exchange(problems_, {}));
}

// A failure that repeats is printed only once.
void SlotWriter::note_outcome(const Problems& problems) {
    const std::string failure = to_string(problems);
    if (failure != std::exchange(last_failure_, failure)) print(as_warning(problems, "the game is not saved"));
    has_new_failure_ = has_new_failure_ || is_failing();
}

}  // namespace bestiary::host
