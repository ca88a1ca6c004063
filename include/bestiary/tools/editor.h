/// The engine's side of the web editor, which asks it for everything that it knows about a game.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <bestiary/bake.h>

namespace bestiary {

namespace detail {
struct EditedGame;
}

/// Answers the web editor's requests about the game in one folder. In a browser, that folder is in the memory of the
/// WebAssembly module, and the editor keeps it up to date. The requests are not a public interface.
class EditorService {
public:
    explicit EditorService(const std::filesystem::path& folder, const BakeCache& cache = {});
    ~EditorService();

    /// `arguments` is a JSON object. Returns a JSON object with the list `problems` and, unless one of them is an
    /// error that prevented it, the `value`.
    std::string answer(std::string_view request, std::string_view arguments);

private:
    std::unique_ptr<detail::EditedGame> game_;
};

}  // namespace bestiary
