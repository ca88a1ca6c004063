// Division by a number that is fixed at load, as a multiplication: crowds divide by a tile's side all the time.
#pragma once

#include <cstdint>

namespace bestiary::core {

class Divider {
public:
    explicit Divider(int by = 1) : factor_(UINT32_MAX / static_cast<std::uint64_t>(by) + 1) {}

    // Rounded down; exact while `number` times the divisor is under 2³². `number` is not negative.
    int operator()(int number) const { return static_cast<int>(static_cast<std::uint64_t>(number) * factor_ >> 32); }

private:
    std::uint64_t factor_;
};

}  // namespace bestiary::core
