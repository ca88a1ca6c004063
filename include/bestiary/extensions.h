/// The way out to C++: a program's own conditions, actions and data, which rules use by name.
///
/// Play stays deterministic only if these functions depend on nothing but their arguments. Keep what they remember in
/// `data` or in variables, where snapshots and hashes cover it.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include <bestiary/math.h>

namespace bestiary {

class Creature;

/// What a rule wrote between the brackets. Those past the word's count are 0.
using Numbers = std::array<Number, 4>;

/// Names a `T` that every creature has.
template <typename T>
struct Data {
    std::size_t word = 0;  ///< For the engine's own layers.
};

/// A word of a program's own hides a built-in one of the same name.
struct Extensions {
    struct Question {
        std::string name;
        int arguments = 0;
        bool is_condition = false;
        std::function<Number(const Creature&, const Numbers&)> answer;
    };
    struct Deed {
        std::string name;
        int arguments = 0;
        std::function<void(Creature&, const Numbers&)> perform;
    };

    /// `condition("hungry", [](const Creature& self) { … })`, for `go = ["eat if hungry"]`. A word with `arguments`
    /// takes `const Numbers&` too. Drawing may ask conditions and numbers, so they must change nothing.
    template <typename Function>
    void condition(std::string name, Function function, int arguments = 0) {
        questions.push_back({std::move(name), arguments, true,
                             [function = std::move(function)](const Creature& self, const Numbers& given) {
                                 return Number(call(function, self, given) ? 1 : 0);
                             }});
    }

    template <typename Function>
    void number(std::string name, Function function, int arguments = 0) {
        questions.push_back({std::move(name), arguments, false,
                             [function = std::move(function)](const Creature& self, const Numbers& given) {
                                 return Number(call(function, self, given));
                             }});
    }

    /// `action("circle", [](Creature& self, const Numbers& given) { … }, 1)`, for `do = ["circle(40)"]`.
    template <typename Function>
    void action(std::string name, Function function, int arguments = 0) {
        deeds.push_back(
            {std::move(name), arguments,
             [function = std::move(function)](Creature& self, const Numbers& given) { call(function, self, given); }});
    }

    /// Gives every creature a `T`, for `Creature::get` and `Creature::set`.
    template <typename T>
    Data<T> data(const T& first = {}) {
        static_assert(std::has_unique_object_representations_v<T>,
                      "floats and padding would make hashes differ; use Fixed, Number and whole numbers of one size");
        const Data<T> handle{first_data.size()};
        first_data.resize(handle.word + (sizeof(T) + 7) / 8);
        std::memcpy(&first_data[handle.word], &first, sizeof(T));
        return handle;
    }

    std::vector<std::string> messages;  ///< Those that only the program sends.
    std::vector<std::string> writes;    ///< Built-in variables, such as "body.speed", that only the program sets.

    // For the engine's own layers, as are `Question` and `Deed`.
    std::vector<Question> questions;
    std::vector<Deed> deeds;
    std::vector<std::int64_t> first_data;

private:
    template <typename Function, typename Self>
    static auto call(const Function& function, Self& self, const Numbers& given) {
        if constexpr (std::is_invocable_v<Function, Self&>) {
            return function(self);
        } else {
            return function(self, given);
        }
    }
};

}  // namespace bestiary
