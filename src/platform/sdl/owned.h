// A handle of SDL's that frees itself.
#pragma once

#include <memory>

#include "platform/layer.h"

namespace bestiary::platform {

template <typename T, void (*Destroy)(T*)>
struct Destroyer {
    void operator()(T* handle) const { Destroy(handle); }
};

template <typename T, void (*Destroy)(T*)>
using Owned = std::unique_ptr<T, Destroyer<T, Destroy>>;

}  // namespace bestiary::platform
