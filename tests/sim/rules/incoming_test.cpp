// `on.incoming`, `refuse` and `damage`.
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Type = Event::Type;

// A knight whose sword, a rider, hits a victim with these keys once.
struct Duel : Stage {
    explicit Duel(const std::string& keys)
        : Stage(Draft()
                    .creature("knight",
                              "team = 'a'\nhealth = 9\nenter = ['spawn(sword)']\non.parried = ['emit(parried)']\n"
                              "do = ['send(self, parried) if false']")
                    .creature("sword", R"toml(
rides = [0, 0]
vars.fiery = true
on.strike = ["emit(strike)"]
states.idle.hit = { radius = 30, frames = [1, 8], damage = 4, knockback = 120, stop = 0.1 }
states.idle.go = ["gone if done"])toml")
                    .creature("victim", "team = 'b'\nhealth = 10\non.hit = ['emit(hurt, event.damage)']\n" + keys)),
          knight(spawn("knight", {100, 100})),
          victim(spawn("victim", {120, 100})) {
        run(60);
    }

    CreatureId knight;
    CreatureId victim;
};

TEST(Incoming, ARefusedHitLeavesNothing) {
    const Duel duel("on.incoming = ['refuse; send(other, parried)', 'emit(later)']\ndo = ['emit(flash) if was_hit']");
    EXPECT_EQ(duel[duel.victim].health, 10);
    EXPECT_EQ(duel[duel.victim].position, Vec2(120, 100));
    EXPECT_EQ(emitted(duel, "parried").size(), 1U);
    for (const char* name : {"hurt", "strike", "later", "flash"})
        EXPECT_THAT(emitted(duel, name), ElementsAre()) << name;
    EXPECT_THAT(duel.ticks_of(Type::hit), ElementsAre());
    EXPECT_THAT(duel.ticks_of(Type::gone, "sword"), ElementsAre(31));
}

TEST(Incoming, CanChangeTheHitAndReadTheWeapon) {
    const Duel duel(R"toml(
on.incoming = ["event.damage /= 2; event.knockback = 0 if event.weapon.fiery and other.is(knight)"]
states.idle.on.incoming = ["event.damage -= 0.5; event.stop = 0"])toml");
    EXPECT_EQ(duel[duel.victim].health, Number(8.5));
    EXPECT_EQ(duel[duel.victim].position, Vec2(120, 100));
    EXPECT_EQ(emitted(duel, "strike").size(), 1U);
    EXPECT_THAT(duel.ticks_of(Type::gone, "sword"), ElementsAre(31));
}

TEST(Incoming, ThatChangesNothingIsAsIfItWereNotThere) {
    const Duel plain(""), answered("on.incoming = ['emit(seen)']");
    EXPECT_EQ(answered[answered.victim].health, 6);
    EXPECT_EQ(answered[answered.victim].position, plain[plain.victim].position);
    EXPECT_GT(answered[answered.victim].position.x, 120);
    EXPECT_EQ(answered.ticks_of(Type::gone, "sword"), plain.ticks_of(Type::gone, "sword"));
}

TEST(Incoming, ItsWordsBelongThere) {
    EXPECT_THAT(errors_in("refuse"), HasSubstr("only in on.incoming"));
    EXPECT_THAT(Draft().creature("a", "on.hit = ['event.damage = 0']").errors(), HasSubstr("change it in on.incoming"));
}

TEST(Damage, CanAnswerAHit) {
    const Duel duel("on.incoming = ['damage(other, event.damage / 4)']");
    EXPECT_EQ(duel[duel.knight].health, 8);
}

TEST(Damage, IsAHitThatCanBeAnsweredAndThatInvulnerabilityStops) {
    Stage stage(Draft().creature("a", R"toml(
team = "t"
health = 10
invulnerable = 0.5
do = ["damage(self, 1)"]
on.incoming = ["event.damage *= 2"]
on.hit = ["emit(hurt) if not other and event.damage == 2"])toml"));
    const CreatureId id = stage.spawn("a");
    stage.run(40);
    EXPECT_THAT(stage.ticks_of(Type::hit), ElementsAre(1, 31));
    EXPECT_THAT(emitted(stage, "hurt"), ElementsAre(2, 32));
    EXPECT_EQ(stage[id].health, 6);
}

TEST(Damage, ReachesAllOfAGroupAndKills) {
    Stage stage(Draft().creature("a", "like = 'chaser'").game("do = ['damage(all(a), 3) if clock == 0.1']"));
    stage.spawn("a", {20, 20});
    stage.spawn("a", {200, 20});
    stage.run(60);
    EXPECT_THAT(stage.ticks_of(Type::hit), ElementsAre(6, 6));
    EXPECT_EQ(stage.count("a"), 0);
}

}  // namespace
}  // namespace bestiary::test
