#pragma once

#include <memory>
#include <utility>

#include "language/layer.h"

namespace bestiary::language {

template <typename Signature>
class SharedFunction;

// As std::function, but its copies share what it holds. That takes two small functions for each lambda, and not nine;
// the tables of keys have hundreds, all of which a browser downloads.
template <typename Result, typename... Arguments>
class SharedFunction<Result(Arguments...)> {
public:
    template <typename Function>
    SharedFunction(Function function)
        : held_(
              static_cast<const void*>(new Function(std::move(function))),
              +[](const void* held) { delete static_cast<const Function*>(held); }),
          call_([](const void* held, Arguments... arguments) -> Result {
              return (*static_cast<const Function*>(held))(arguments...);
          }) {}

    Result operator()(Arguments... arguments) const { return call_(held_.get(), arguments...); }

private:
    std::shared_ptr<const void> held_;
    Result (*call_)(const void*, Arguments...);
};

}  // namespace bestiary::language
