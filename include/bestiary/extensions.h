/// Adds a program's own C++ conditions, actions and per-creature data to the rule language.
///
/// Play stays deterministic only if these functions depend on nothing but their arguments. Store whatever they must
/// remember in `Extensions::data` or in variables, which snapshots and hashes include.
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
class Extensions;

/// The arguments that a rule passed: `circle(40)` gives {40, 0, 0, 0}.
using Numbers = std::array<Number, 4>;

namespace detail {
struct ExtensionsAccess;

/// A function that a rule can call for a value. It is added by `Extensions::condition` or `Extensions::number`.
struct CustomCondition {
    std::string name;
    int arguments = 0;
    bool returns_flag = false;  ///< True for `Extensions::condition`, whose function returns 0 or 1.
    std::function<Number(const Creature&, const Numbers&)> evaluate;
};

/// A function that a rule can call as an action. It is added by `Extensions::action`.
struct CustomAction {
    std::string name;
    int arguments = 0;
    std::function<void(Creature&, const Numbers&)> perform;
};

/// All that has been added to one `Extensions`.
struct ExtensionTables {
    std::vector<CustomCondition> conditions;
    std::vector<CustomAction> actions;
    std::vector<std::int64_t> initial_data;  ///< The initial value of each `Data`, padded to whole 64-bit words.
};
}  // namespace detail

/// A key to a value of type `T` that every creature has. Get one from `Extensions::data`, and pass it to
/// `Creature::get` and `Creature::set`.
template <typename T>
class Data {
    friend Creature;
    friend Extensions;
    std::size_t offset_ = 0;  // Where the value starts in a creature's data, in 64-bit words.
};

/// The C++ that a game's rules can use. A name that is added here hides a built-in rule word of the same name.
class Extensions {
public:
    /// Adds a condition. After `condition("hungry", [](const Creature& self) { … })`, a rule can say `eat if hungry`.
    /// If `arguments` is more than 0, the function takes `const Numbers&` as a second parameter. It must change
    /// nothing, because drawing may call it too.
    template <typename Function>
    void condition(std::string name, Function function, int arguments = 0) {
        tables_.conditions.push_back({std::move(name), arguments, true,
                                      [function = std::move(function)](const Creature& self, const Numbers& values) {
                                          return Number(call(function, self, values) ? 1 : 0);
                                      }});
    }

    /// Adds a number that rules can read. The function is written as for `condition`, but returns a `Number`.
    template <typename Function>
    void number(std::string name, Function function, int arguments = 0) {
        tables_.conditions.push_back({std::move(name), arguments, false,
                                      [function = std::move(function)](const Creature& self, const Numbers& values) {
                                          return Number(call(function, self, values));
                                      }});
    }

    /// Adds an action. After `action("circle", [](Creature& self, const Numbers& radius) { … }, 1)`, a rule can say
    /// `circle(40)`. An action with no arguments may leave out the second parameter.
    template <typename Function>
    void action(std::string name, Function function, int arguments = 0) {
        tables_.actions.push_back(
            {std::move(name), arguments, [function = std::move(function)](Creature& self, const Numbers& values) {
                 call(function, self, values);
             }});
    }

    /// Gives every creature a value of type `T`, which starts as `initial`. Returns the key to that value.
    template <typename T>
    Data<T> data(const T& initial = {}) {
        static_assert(std::has_unique_object_representations_v<T>,
                      "floats and padding would make hashes differ; use Fixed, Number and whole numbers of one size");
        Data<T> key;
        key.offset_ = tables_.initial_data.size();
        tables_.initial_data.resize(key.offset_ + (sizeof(T) + 7) / 8);
        std::memcpy(&tables_.initial_data[key.offset_], &initial, sizeof(T));
        return key;
    }

    /// The messages that only C++ sends, with `Creature::send`. Listing one tells `check` that its handler is used.
    std::vector<std::string> messages;
    /// The built-in variables, such as "body.speed", that only C++ sets. One that no rule sets is otherwise a constant.
    std::vector<std::string> writes;

private:
    friend struct detail::ExtensionsAccess;

    template <typename Function, typename Self>
    static auto call(const Function& function, Self& self, const Numbers& values) {
        if constexpr (std::is_invocable_v<Function, Self&>) {
            return function(self);
        } else {
            return function(self, values);
        }
    }

    detail::ExtensionTables tables_;
};

}  // namespace bestiary
