// Tests the parsing and playing of input scripts, such as `30 +jump`.
#include "host/desktop/input_script.h"

#include "support/stage.h"

namespace bestiary::test {

using namespace host;

namespace {

Result<InputScript> parse(const std::string& text) {
    return InputScript::parse(text, "in.txt", Draft().game("controls.dash = []").content());
}

TEST(InputScript, EachChangeActsInTheTickThatItNames) {
    InputScript script = parse(
                             "\xEF\xBB\xBF# start\r\n3 -right\r\n\r\n1 +Right\r\n2\ttap 200 -12  # far\r\n2 axis turn "
                             "0.25\r\n3 p2 +dash")
                             .or_exit();
    const std::uint32_t right = PlayerInput::bit(Action::right);
    Input input = script.input_for(1);
    EXPECT_EQ(input.players[0].pressed, right);
    input = script.input_for(2);
    EXPECT_EQ(input.players[0].pressed, 0);
    EXPECT_EQ(input.players[0].held, right);
    EXPECT_EQ(input.players[0].tapped, 1);
    EXPECT_EQ(input.players[0].pointer, (Point{200, -12}));
    input = script.input_for(3);
    EXPECT_EQ(input.players[0].released, right);
    EXPECT_EQ(input.players[0].tapped, 0);
    EXPECT_EQ(input.players[0].axis(Axis::turn), 256);
    EXPECT_EQ(input.players[1].held, 1 << 10);
}

TEST(InputScript, ReportsEveryBadLine) {
    EXPECT_EQ(messages(parse("0 +left\n1 +lfet\n2 tap 3\n3 axis turn 2\n4 p5 +up\n5 left\n6 +up +left\n").problems()),
              R"(in.txt:1: a line starts with its tick, and ticks count from 1
in.txt:2: no action "lfet"; did you mean "left"?
in.txt:3: a tap needs x and y in logical pixels, as in "90 tap 200 120"
in.txt:4: an axis needs a name and a value from -1 to 1, as in "95 axis turn 0.25"
in.txt:5: the players are p1 to p4
in.txt:6: expected +ACTION, -ACTION, =ACTION, tap, point, axis or aim after the tick, but found "left"
in.txt:7: "+left" is left over; write one change a line
)");
}

}  // namespace
}  // namespace bestiary::test
