// Divides by a number that is fixed at load time, using a multiplication. It exists because moving a crowd divides by
// the tile size very often.
#pragma once

#include <cstdint>

namespace bestiary::core {

class Divider {
public:
    explicit Divider(int by = 1) : factor_(UINT32_MAX / static_cast<std::uint64_t>(by) + 1) {}

    // Returns the quotient, rounded down. `number` must not be negative, and `number` times the divisor must be under
    // 2³².
    int operator()(int number) const { return static_cast<int>(static_cast<std::uint64_t>(number) * factor_ >> 32); }

private:
    std::uint64_t factor_;
};

}  // namespace bestiary::core
