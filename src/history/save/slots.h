// Converts between the file of a save and the state that a world's save slot holds. save.cpp implements this.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <bestiary/error.h>

#include "history/layer.h"
#include "sim/state/save_slots.h"

namespace bestiary::history {

// Puts a save in a slot of `saves`, carried over to this content. On failure, nothing changes. Messages use `name` as
// the file's name.
Result<Done> add_stored_save(detail::StoredSaves& saves, int slot, std::string bytes, const std::string& name,
                             const Content& content);

// What follows changes no world and runs no rule, so any thread may use it.

// Makes the files of one game's saves. Each takes a few steps, so that a web page can spread them over its frames.
class SaveEncoder {
public:
    // This computes what is the same in all of the game's saves, which takes about as long as one save.
    explicit SaveEncoder(const Content& content);
    ~SaveEncoder();

    const Content& content() const;
    // Call it with the same state, which must fit the content, until it returns that state's file.
    std::optional<std::string> step(const WorldState& state);

private:
    struct Progress;
    std::unique_ptr<Progress> progress_;
};

// Returns how many ticks have been played in a save, or fails if the game could not load it.
Result<std::int64_t> ticks_played_in(std::string_view bytes, const std::string& name, const Content& content);
// Whether the bytes begin like a save that only a later release can read.
bool is_of_newer_format(std::string_view bytes);

}  // namespace bestiary::history
