// Working memory that a system keeps from tick to tick, so that a tick need not allocate it again. It is no part of the
// world's state. Each system declares a struct of its own for it, which no other system needs to know.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "sim/layer.h"

namespace bestiary::sim {

class Scratch {
public:
    Scratch() = default;
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    // The one T of this world. The first call makes it, so that call must not come from a parallel job.
    template <typename T>
    T& of() {
        static char key;  // Its address stands for T.
        for (const auto& [known, value] : entries_) {
            if (known == &key) return *static_cast<T*>(value.get());
        }
        return *static_cast<T*>(entries_.emplace_back(&key, std::make_shared<T>()).second.get());
    }

private:
    std::vector<std::pair<const char*, std::shared_ptr<void>>> entries_;
};

}  // namespace bestiary::sim
