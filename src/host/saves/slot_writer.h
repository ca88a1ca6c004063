// Stores the changes that play makes to a world's save slots. Encoding and writing them is done in the background, so
// that a save costs a frame only the copy of the state that the simulation makes. A web page has no
// threads, and does a part of that work in each of the next few frames.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include <bestiary/world.h>

#include "history/save/slots.h"
#include "host/saves/slot_files.h"
#include "platform/background.h"

namespace bestiary::host {

class SlotWriter {
public:
    // The world must have been made with `WorldDef::saves`, which were read from `data`.
    SlotWriter(const World& world, const std::filesystem::path& data);
    SlotWriter(const SlotWriter&) = delete;
    SlotWriter& operator=(const SlotWriter&) = delete;

    // Queues what the world's last tick saved or deleted. Do not call it for a tick that is being played again.
    void queue_changes(const World& world);
    // Queues the autosave of a game that is being closed, if it should have one.
    void queue_closing_save(const World& world);

    // Goes on writing, or starts to write what is queued unless a write began very recently. Call it in each frame.
    void update(std::chrono::nanoseconds now);
    // Writes all that is queued, and waits for it.
    void flush();

    // Returns whether a write has failed since the last call. The cause has been printed as a warning.
    bool take_failure() { return std::exchange(has_new_failure_, false); }
    bool is_failing() const { return !last_failure_.empty(); }  // Whether the latest write failed.
    // The files themselves. Use them only straight after `flush`.
    SlotFiles& files() { return files_; }

private:
    struct Change {
        int slot = 0;
        std::shared_ptr<const WorldState> state;  // Null to empty the slot.
        Content content;
        bool is_autosave = false;
    };

    void queue(Change change);
    void start();
    bool write_next_part();
    void finish(bool wait);
    void note_outcome(const Problems& problems);

    std::vector<Change> queued_;  // At most one for each slot.
    std::chrono::nanoseconds next_start_{};
    std::string last_failure_;
    bool has_new_failure_ = false;

    // While `work_` is running, only its thread may use these five members.
    SlotFiles files_;
    std::vector<Change> writing_;
    std::optional<SaveEncoder> encoder_;
    std::optional<std::string> encoded_;  // The file of the first of `writing_`, once it is ready.
    Problems problems_;
    BackgroundWork work_;  // It is last, so that its destructor waits while the others still exist.
};

}  // namespace bestiary::host
