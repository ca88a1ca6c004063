#include "bake/sprite/clip_unrolling.h"

#include "core/limits.h"

namespace bestiary::baker {
namespace {

// A tag, with the frames and tags directly inside it from left to right. A single frame is a tag with no children.
struct TagTree {
    InnerTag tag;
    std::vector<TagTree> children;
};

// Builds the tree for `tag`, removing the tags that lie inside it from the front of `rest`. In `rest`, each tag comes
// before the tags that it contains.
TagTree tag_tree(const InnerTag& tag, std::span<const InnerTag>& rest, int depth) {
    TagTree tree{tag};
    int next = tag.first;
    const auto add_frames_before = [&](int end) {
        for (; next < end; ++next) tree.children.push_back({{next, next}});
    };
    while (!rest.empty() && rest.front().last <= tag.last) {
        const InnerTag inner = rest.front();
        rest = rest.subspan(1);
        if (depth == limits::nesting) continue;
        add_frames_before(inner.first);
        tree.children.push_back(tag_tree(inner, rest, depth + 1));
        next = std::max(next, inner.last + 1);
    }
    add_frames_before(tag.last + 1);
    return tree;
}

// Appends the tree's frames to `shown` in playing order. It stops early once there are more than `max`.
void list_shown_frames(const TagTree& tree, bool backwards, std::size_t max, std::vector<int>& shown) {
    if (tree.children.empty()) return shown.push_back(tree.tag.first);
    backwards = backwards != tree.tag.reverse;
    const std::size_t count = tree.children.size();
    for (int pass = 0; pass < tree.tag.passes && shown.size() <= max; ++pass) {
        // A ping-pong does not repeat the frame or inner tag at which it turns.
        const bool has_turned = tree.tag.ping_pong && pass > 0;
        if (has_turned) backwards = !backwards;
        for (std::size_t i = has_turned && count > 1 ? 1 : 0; i < count && shown.size() <= max; ++i)
            list_shown_frames(tree.children[backwards ? count - 1 - i : i], backwards, max, shown);
    }
}

// Returns the frames of one pass of the clip. For a ping-pong clip it returns all the passes, or one round trip if the
// clip loops for ever.
std::vector<int> unrolled_order(const DraftClip& clip, const DraftDirection& direction, std::size_t max) {
    std::vector<InnerTag> inner = direction.inner;
    std::ranges::stable_sort(inner, {}, [](const InnerTag& tag) { return std::pair(tag.first, -tag.last); });
    std::span<const InnerTag> rest(inner);
    const bool ping_pong = clip.mode == PlayMode::ping_pong;
    TagTree tree = tag_tree(
        {0, static_cast<int>(direction.frames.size()) - 1, false, ping_pong, ping_pong ? std::max(clip.passes, 1) : 1},
        rest, 0);
    std::vector<int> shown;
    list_shown_frames(tree, clip.reverse, max, shown);
    if (ping_pong && clip.passes == 0 && tree.children.size() > 2) {
        // The return trip leaves out both ends, because the outward trip has shown them.
        tree.children.pop_back();
        tree.children.erase(tree.children.begin());
        list_shown_frames(tree, !clip.reverse, max, shown);
    }
    // A reversed clip is played from the end of its list.
    if (clip.reverse) std::ranges::reverse(shown);
    return shown;
}

bool covers(const BoxDef& box, int frame) {
    return box.frames && frame >= box.frames->first && frame <= box.frames->last;
}

// Boxes in the definition refer to frames by their original numbers. This renumbers them for the unrolled `order`.
std::vector<BoxDef> unrolled_boxes(const std::vector<BoxDef>& boxes, const std::vector<int>& order) {
    std::vector<BoxDef> unrolled;
    for (const BoxDef& box : boxes) {
        if (!box.frames) unrolled.push_back(box);
        for (int step = 0; step < std::ssize(order); ++step) {
            if (covers(box, order[step])) unrolled.emplace_back(box).frames = FrameRange{step, step};
        }
    }
    return unrolled;
}

// Returns an upper bound on the number of boxes and events that the unrolled clip has.
std::int64_t annotations_shown(const DraftDirection& direction, const std::vector<int>& order) {
    std::int64_t annotations = 0;
    for (const int frame : order) annotations += annotation_count(direction.frames[frame].frame);
    for (const auto* boxes : {&direction.hit, &direction.hurt}) {
        if (*boxes) annotations += std::ssize(**boxes) * std::ssize(order);
    }
    return annotations;
}

}  // namespace

bool unroll_inner_tags(DraftClip& clip, ClipBudget& budget) {
    if (std::ranges::all_of(clip.directions, [](const DraftDirection& drawn) { return drawn.inner.empty(); }))
        return true;
    std::vector<std::vector<int>> orders;
    for (const DraftDirection& direction : clip.directions) {
        const std::int64_t count = std::ssize(direction.frames);
        orders.push_back(unrolled_order(clip, direction, static_cast<std::size_t>(count + budget.frames)));
        budget.frames -= std::ssize(orders.back()) - count;
        budget.annotations -= annotations_shown(direction, orders.back());
        if (budget.frames < 0 || budget.annotations < 0) return false;
    }
    for (std::size_t i = 0; i < orders.size(); ++i) {
        DraftDirection& direction = clip.directions[i];
        std::vector<DraftFrame> frames;
        for (const int frame : orders[i]) frames.push_back(direction.frames[frame]);
        direction.frames = std::move(frames);
        for (auto* boxes : {&direction.hit, &direction.hurt}) {
            if (*boxes) *boxes = unrolled_boxes(**boxes, orders[i]);
        }
        direction.inner.clear();
    }
    if (clip.mode == PlayMode::ping_pong) {
        clip.mode = PlayMode::loop;
        clip.passes = std::min(clip.passes, 1);
    }
    return true;
}

}  // namespace bestiary::baker
