/// A baked game: its creatures, levels and pictures.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <bestiary/error.h>
#include <bestiary/extensions.h>
#include <bestiary/image.h>
#include <bestiary/input.h>

namespace bestiary {

namespace detail {
struct ContentAccess;
struct Game;
}  // namespace detail

/// Names a kind of creature within one `Content`. A hot reload brings another, so look it up when you need it.
enum class KindId : std::uint16_t { none = 0 };

/// Never changes. Copies are cheap, and any number of worlds and threads can share one.
class Content {
public:
    const std::string& name() const;
    Size size() const;  ///< Of the screen, in logical pixels.
    int level_count() const;
    const Atlas& atlas() const;

    Result<KindId> kind(std::string_view name) const;
    Result<Action> action(std::string_view name) const;
    Result<Axis> axis(std::string_view name) const;

private:
    friend struct detail::ContentAccess;
    explicit Content(std::shared_ptr<const detail::Game> game);

    std::shared_ptr<const detail::Game> game_;
};

/// Opens what `make_bundle` made. `name` stands for the bundle in messages. A bundle holds no code, so it needs
/// the extensions that it was baked with.
Result<Content> load_bundle(std::string_view bytes, const std::string& name = "bundle",
                            const Extensions& extensions = {});

}  // namespace bestiary
