// Tests how a gamepad's sticks become input axes, including the dead zone.
#include <cmath>

#include "host/bindings.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace host;

namespace {

// The axes that rules get when the left stick is held at this place.
std::pair<double, double> axes_at(float x, float y) {
    static const Content content = Draft().content();
    Bindings bindings;
    for (const auto& [stick, value] : {std::pair(Stick::left_x, x), std::pair(Stick::left_y, y)})
        bindings.handle({.type = WindowEvent::Type::stick, .stick = stick, .value = value}, game_of(content), {});
    PlayerInput input = bindings.take(game_of(content)).players[0];
    const double full = PlayerInput::axis_full;
    return {input.axis(Axis::move_x) / full, input.axis(Axis::move_y) / full};
}

TEST(Sticks, OneAtRestAsFarOffCentreAsSdlAllowsGivesNothing) {
    constexpr float rest = 8000.0F / 32767;
    for (const float x : {-rest, 0.0F, rest}) {
        for (const float y : {-rest, 0.0F, rest}) EXPECT_EQ(axes_at(x, y), std::pair(0.0, 0.0));
    }
}

TEST(Sticks, APushKeepsItsDirectionAndIsAsStrongInEveryDirection) {
    for (const auto& [tilt, strength] : {std::pair(1.0F, 1.0), std::pair(0.625F, 0.5)}) {
        for (int tenths = 0; tenths < 63; ++tenths) {
            const float angle = static_cast<float>(tenths) / 10;
            const auto [x, y] = axes_at(tilt * std::cos(angle), tilt * std::sin(angle));
            EXPECT_NEAR(x, strength * std::cos(angle), 0.01);
            EXPECT_NEAR(y, strength * std::sin(angle), 0.01);
        }
    }
}

}  // namespace
}  // namespace bestiary::test
