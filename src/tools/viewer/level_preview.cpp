// The viewer's preview of levels. It shows one level at a time with its creatures where they start, and scrolls with
// the arrow keys.
#include <algorithm>

#include <fmt/core.h>

#include "draw/canvas.h"
#include "sim/systems/levels.h"
#include "tools/viewer/preview.h"

namespace bestiary::tools {
namespace {

class LevelPreview final : public Preview {
public:
    LevelPreview(const Exhibit& exhibit, const Bookmark& from) : content_(exhibit.content), levels_(exhibit.levels) {
        open(std::min<std::size_t>(from.level, levels_.size() - 1));
        middle_ = from.middle.value_or(middle_);
    }

    void press(Point, int page) override {
        if (page != 0) open(wrapped(level_, page, levels_.size()));
    }

    void pan(double across, double down) override {
        middle_ = {static_cast<float>(std::clamp<double>(middle_.x + across, 0, extent().width)),
                   static_cast<float>(std::clamp<double>(middle_.y + down, 0, extent().height))};
    }

    void drag(double across, double down, double scale) override { pan(-across * scale, -down * scale); }

    void advance(double time) override { elapsed_ += time; }
    void step(int frames) override { elapsed_ = std::max(elapsed_ + frames * Time::ms(50).raw, 0.0); }

    Bookmark bookmark() const override { return {.level = static_cast<int>(level_), .middle = middle_}; }
    Size extent() const override { return sim_->level().projection().picture(); }

    std::string status() const override {
        const Level& level = sim_->level();
        const auto hundredths = static_cast<std::int64_t>(elapsed_ * 100 / Time::per_second);
        return fmt::format("level {} of 0 to {}   {} x {} tiles   {} creatures   {}.{:02} s", level_,
                           levels_.size() - 1, level.size_in_tiles.width, level.size_in_tiles.height,
                           level.placements.size(), hundredths / 100, hundredths % 100);
    }

    std::string keys() const override { return levels_.size() > 1 ? "Arrows move   Tab level" : "Arrows move"; }

    std::string gestures() const override { return levels_.size() > 1 ? "Drag: move   Tap: next level" : "Drag: move"; }

    void draw(Size size, bool with_boxes, DrawList& list) override {
        Globals& globals = sim_->globals;
        globals.clock = static_cast<std::int64_t>(elapsed_) / one_tick.raw;
        const Vec2 corner{static_cast<int>(middle_.x) - content_.size().width / 2,
                          static_cast<int>(middle_.y) - content_.size().height / 2};
        Canvas canvas(*sim_, {.corner = corner, .previous_corner = corner}, {.size = size}, list);
        draw_level(*sim_, with_boxes, canvas);
    }

private:
    void open(std::size_t level) {
        level_ = level;
        sim_ = std::make_unique<Simulation>(content_);
        begin_game(*sim_, {.level = levels_[level]});
        sim_->globals.shake = {};
        sim_->bursts.clear();
        sim_->afterimages.clear();
        sim_->floating_texts.clear();
        middle_ = {static_cast<float>(extent().width) / 2, static_cast<float>(extent().height) / 2};
    }

    Content content_;
    std::vector<int> levels_;
    std::size_t level_ = 0;
    std::unique_ptr<Simulation> sim_;
    FloatPair middle_;    // The centre of the view, in the pixels of the level's picture.
    double elapsed_ = 0;  // The animation time, in the raw units of Time.
};

}  // namespace

std::unique_ptr<Preview> level_preview(const Exhibit& exhibit, const Bookmark& from) {
    return std::make_unique<LevelPreview>(exhibit, from);
}

}  // namespace bestiary::tools
