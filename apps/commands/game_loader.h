// Bakes the game for `play`, `replay` and `bake`, and applies any `--skin` options to it. A skin is a sprite sheet that
// replaces the art of one kind of creature. If the game is a folder, this also watches its files and bakes each new
// version for hot reload.
#pragma once

#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <bestiary/bake.h>
#include <bestiary/tools/workbench.h>

namespace bestiary::cli {

class GameLoader {
public:
    // `source` is empty for a bundle or a built-in game. Each skin has the form KIND=FILE.
    GameLoader(const std::optional<GameSource>& source, std::vector<std::string> skins) : skins_(std::move(skins)) {
        if (!source) return;
        folder_ = source->folder;
        watched_.emplace(*source);
    }

    bool has_source() const { return watched_.has_value(); }
    // Call this only if `has_source()` is true.
    Result<Content> bake() { return with_skins(watched_->bake()); }

    // Returns the content with the skins applied.
    Result<Content> with_skins(Result<Content> content) const {
        for (const std::string& skin : skins_) {
            if (!content) break;
            Problems problems = content.problems();
            const Result<Content> next =
                with_skin(*content, skin.substr(0, skin.find('=')), skin.substr(skin.find('=') + 1));
            problems.insert(problems.end(), next.problems().begin(), next.problems().end());
            content = next ? Result<Content>(*next, problems) : problems;
        }
        return content;
    }

    // Returns the skins' files, and every file that the last bake read.
    std::vector<std::string> files() const {
        std::vector<std::string> all;
        for (const std::string& skin : skins_) all.push_back(skin.substr(skin.find('=') + 1));
        if (!watched_) return all;
        for (const std::filesystem::path& file : watched_->files()) all.push_back(file.string());
        return all;
    }

    // Connects the workbench's hot reload to this object, which must outlive the workbench.
    void enable_hot_reload(WorkbenchOptions& options) {
        options.folder = folder_;
        if (watched_) options.reload = [this] { return reload(); };
    }

private:
    // Returns the new version or its errors, or nothing if there is none yet. A text editor may empty a file before it
    // writes it, and an empty creature file is valid. So a new version is accepted only if its files then stay
    // unchanged for 30 ms.
    std::optional<Result<Content>> reload() {
        if (!watched_->has_changed()) return std::nullopt;
        const auto settled = std::chrono::steady_clock::now() + std::chrono::milliseconds(30);
        Result<Content> content = bake();
        std::this_thread::sleep_until(settled);
        return watched_->has_changed() ? std::nullopt : std::optional(std::move(content));
    }

    std::vector<std::string> skins_;
    std::filesystem::path folder_;
    std::optional<WatchedGame> watched_;
};

}  // namespace bestiary::cli
