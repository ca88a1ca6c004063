// Properties of games whose rules are written at random.
#include <bestiary/save.h>
#include <bestiary/threads.h>
#include <gmock/gmock.h>

#include "fuzz/subjects.h"
#include "model/game.h"

namespace bestiary::fuzz {
namespace {

// Real threads seldom show a dependence between jobs on a small machine, but the opposite order always does.
class Backwards final : public Workers {
public:
    int count() const override { return 2; }
    void parallel_for(int jobs, const std::function<void(int)>& job) override {
        while (jobs-- > 0) job(jobs);
    }
};

TEST(GeneratedGames, PlayAlikeOnOneThreadAndTwo) {
    const auto pool = make_thread_pool(2);
    Backwards backwards;
    int in_parallel = 0;
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        // A kind is split between threads only if it has more than 512 creatures.
        const Result<Content> content = bake(generated_game(random_choices(seed), 560));
        ASSERT_TRUE(content) << seed << ": " << to_string(content.problems().front());
        in_parallel += model::game_of(*content).kind(*content->kind("mob")).parallel.acting ? 1 : 0;
        World one(*content), two(*content), reversed(*content);
        two.use_workers(pool.get());
        reversed.use_workers(&backwards);
        for (int tick = 1; tick <= 8; ++tick) {
            for (World* world : {&one, &two, &reversed}) world->step();
            ASSERT_EQ(two.hash(), one.hash()) << "seed " << seed << ", tick " << tick;
            ASSERT_EQ(reversed.hash(), one.hash()) << "seed " << seed << ", tick " << tick;
        }
    }
    EXPECT_GT(in_parallel, 0);
}

TEST(GeneratedGames, PlayAlikeAfterASnapshotOrASave) {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        const Result<Content> content = bake(generated_game(random_choices(seed), 8));
        ASSERT_TRUE(content) << seed << ": " << to_string(content.problems().front());
        World world(*content), loaded(*content);
        for (std::uint32_t tick = 0; tick <= seed % 10; ++tick) world.step();
        const Snapshot snapshot = world.snapshot();
        ASSERT_TRUE(load_save(loaded, make_save(world))) << seed;
        const auto hash_later = [](World& played) {
            for (int tick = 0; tick < 15; ++tick) played.step();
            return played.hash();
        };
        const std::uint64_t expected = hash_later(world);
        world.restore(snapshot);
        EXPECT_EQ(hash_later(world), expected) << seed;
        EXPECT_EQ(hash_later(loaded), expected) << seed;
    }
}

}  // namespace
}  // namespace bestiary::fuzz
