// Defines `Owned`, a unique_ptr that frees an SDL handle with the matching SDL function.
#pragma once

#include <memory>

#include "platform/layer.h"

namespace bestiary::platform {

template <typename T, void (*Destroy)(T*)>
struct Deleter {
    void operator()(T* handle) const { Destroy(handle); }
};

template <typename T, void (*Destroy)(T*)>
using Owned = std::unique_ptr<T, Deleter<T, Destroy>>;

}  // namespace bestiary::platform
