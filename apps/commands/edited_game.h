// A game to play, with its skins; and if it is a folder, each new version that is saved there.
#pragma once

#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <bestiary/bake.h>
#include <bestiary/tools/workbench.h>

namespace bestiary::cli {

class EditedGame {
public:
    // Each skin is KIND=FILE.
    EditedGame(const std::optional<GameSource>& source, std::vector<std::string> skins) : skins_(std::move(skins)) {
        if (!source) return;
        folder_ = source->folder;
        watched_.emplace(*source);
    }

    bool has_source() const { return watched_.has_value(); }
    Result<Content> bake() { return dressed(watched_->bake()); }

    Result<Content> dressed(Result<Content> content) const {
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

    // What the last bake read.
    std::vector<std::string> files() const {
        std::vector<std::string> all;
        for (const std::string& skin : skins_) all.push_back(skin.substr(skin.find('=') + 1));
        if (!watched_) return all;
        for (const std::filesystem::path& file : watched_->files()) all.push_back(file.string());
        return all;
    }

    void lend_to(WorkbenchOptions& options) {
        options.folder = folder_;
        if (watched_) options.reload = [this] { return reload(); };
    }

private:
    // An editor may empty a file before it writes it, and an empty creature is a valid one. So a version counts only if
    // its files have held still for a moment.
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
