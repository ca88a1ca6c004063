// Whatever the grid finds must be what a look at every creature would.
#include <set>

#include <fmt/core.h>

#include "core/random.h"
#include "support/ground.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

// Ants that jump about: in a heap, or thinly over a level so wide that the grid's table wraps round many times.
class Swarm : public testing::TestWithParam<int> {
protected:
    static Draft draft(const std::string& ant) {
        return Draft()
            .level(open_ground(GetParam() / 16, GetParam() / 16))
            .creature("ant", "team = 'ants'\nhealth = 1000\nbody.size = [8, 8]\nbody.crowd = false\n" + ant);
    }

    void scatter(Stage& stage) {
        while (ants_.size() < 300) ants_.push_back(stage.spawn("ant"));
        for (const CreatureId ant : ants_) stage.world.creature(ant).place(anywhere());
    }

    Vec2 anywhere() {
        const auto along = [&] { return static_cast<int>(8 + random_bits(4, 0, draws_++) % (GetParam() - 16)); };
        const int x = along();
        return {x, along()};
    }

    // Never a distance between whole pixels.
    static double reach() { return GetParam() / 8.0 + 0.499; }

    std::vector<CreatureId> ants_;

private:
    std::uint32_t draws_ = 0;
};
INSTANTIATE_TEST_SUITE_P(, Swarm, testing::Values(64, 640, 12800), testing::PrintToStringParamName());

TEST_P(Swarm, CountsAndChoosesAmongThoseInRange) {
    Stage stage(
        draft(fmt::format("vars = {{ n = 0, any = 'creature', odd = 'creature', old = 'creature' }}\ndo = ["
                          "'n = count(ant, distance(it) < {0}); any = nearest(ant)', "
                          "'odd = nearest(ant, it.x % 7 == 1); old = first(ant, it.x > x and distance(it) <= {0})']",
                          reach())));
    for (int round = 0; round < 3; ++round) {
        scatter(stage);
        stage.run();
        for (const CreatureId ant : ants_) {
            const Vec2 at = stage[ant].position;
            const auto far = [&](CreatureId id) {
                return id ? std::round(std::pow(apart(stage[id].position, at), 2)) : 1e18;
            };
            int within = 0;
            CreatureId any, odd, old;
            for (const CreatureId other : ants_) {
                const bool is_near = apart(stage[other].position, at) < reach();
                within += is_near ? 1 : 0;
                if (!old && is_near && stage[other].position.x > at.x) old = other;
                if (other == ant) continue;
                if (far(other) < far(any)) any = other;
                if (far(other) < far(odd) && stage[other].position.x.floor() % 7 == 1) odd = other;
            }
            const auto chosen = [&](const char* name) { return std::get<CreatureId>(stage.variable(name, ant).value); };
            ASSERT_EQ(stage.number("n", ant), within);
            ASSERT_EQ(chosen("any"), any);
            ASSERT_EQ(chosen("odd"), odd);
            ASSERT_EQ(chosen("old"), old);
        }
    }
}

TEST_P(Swarm, IsHitTouchedAndAlarmedWhereItStands) {
    const int half = GetParam() / 8;
    Stage stage(draft(fmt::format("senses.hearing = {}\nvars = {{ heard = 0 }}\non.noise = ['heard += 1']", reach()))
                    .creature("trap", fmt::format("team = 'traps'\nvars.touched = 0\nbody.size = [{1}, {1}]\n"
                                                  "enter = ['noise']\non.touch.ant = ['touched += 1']\n"
                                                  "states.snap.hit = {{ box = [-{0}, -{0}, {1}, {1}] }}",
                                                  half, 2 * half)));
    scatter(stage);
    const CreatureId trap = stage.spawn("trap", anywhere());
    const Vec2 at = stage[trap].position;
    stage.run();
    int touching = 0;
    for (const CreatureId ant : ants_) {
        const Vec2 way = stage[ant].position - at;
        const Fixed gap = std::max(abs(way.x), abs(way.y)) - half - 4;
        touching += gap <= 0 ? 1 : 0;
        ASSERT_EQ(stage[ant].health, gap < 0 ? 999 : 1000);
        ASSERT_EQ(stage.number("heard", ant), apart(stage[ant].position, at) < reach() ? 1 : 0);
    }
    EXPECT_GT(touching, 5);
    EXPECT_EQ(stage.number("touched", trap), touching);
}

TEST(Nearby, AShotMeetsOneOfACrowdThatCrossedItsPathInTheSameTick) {
    Stage stage(Draft()
                    .level(open_ground(200, 60))
                    .creature("hare", "team = 'hares'\nbody.speed = 12000\ndo = ['move(90)']")
                    .creature("dart", "like = 'shot'\nteam = 'darts'\nbody.speed = 12000"));
    for (int i = 0; i < 100; ++i) stage.spawn("hare", {1000 + i * 20, 100});
    const CreatureId hare = stage.spawn("hare", {200, 100});
    stage.spawn("dart", {100, 200});
    stage.run();
    EXPECT_THAT(stage.ticks_of(Event::Type::hit, "", hare), testing::ElementsAre(1));
}

// To look at every pair would be eight times the limit.
TEST(Nearby, TwentyThousandWhoAllLookAboutStayWithinATicksEffort) {
    Stage stage(Draft()
                    .level(open_ground(200, 200))
                    .creature("ant",
                              "team = 'ants'\ntarget = 'nearest(ant)'\nvars.n = 0\non.touch.ant = ['n += 1']\n"
                              "do = ['n = count(ant, distance(it) < 30)']\n"
                              "states.bite.hit = { radius = 2, teams = 'others' }"));
    CreatureId middle;
    for (int i = 0; i < 20'000; ++i) {
        const CreatureId ant = stage.spawn("ant", {20 + i % 150 * 20, 20 + i / 150 * 20});
        if (i == 10'000) middle = ant;
    }
    stage.run(2);
    EXPECT_THAT(stage.ticks_of(Event::Type::overload), testing::IsEmpty());
    EXPECT_EQ(stage.number("n", middle), 9);
}

}  // namespace
}  // namespace bestiary::test
