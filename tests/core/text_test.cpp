// Tests the text helpers.
#include "core/text.h"

#include <gmock/gmock.h>

#include <bestiary/error.h>

namespace bestiary {

using namespace core;

namespace {

TEST(DecimalText, HasEveryDigitAndNoNeedlessZero) {
    EXPECT_EQ(decimal_text(0), "0");
    EXPECT_EQ(decimal_text(100), "100");
    EXPECT_EQ(decimal_text(-0.25), "-0.25");
    EXPECT_EQ(decimal_text(Number::from_raw(1)), "0.000001");
    EXPECT_EQ(decimal_text(Number::from_raw(INT64_MIN)), "-9223372036854.775808");
}

TEST(Suggestion, OffersTheNearestOrElseLists) {
    EXPECT_EQ(suggestion("atack", {"idle", "attack"}), "; did you mean \"attack\"?");
    EXPECT_EQ(suggestion("jmup", {"idle", "jump"}), "; did you mean \"jump\"?");
    EXPECT_EQ(suggestion("IDLE", {"idle"}), "; did you mean \"idle\"?");
    EXPECT_EQ(suggestion("swim", {"idle", "jump"}), "; there are: idle, jump");
    EXPECT_EQ(suggestion("swim", {}), "");
}

TEST(LineReader, TakesEveryKindOfLineEnd) {
    LineReader reader("\xEF\xBB\xBFone\r\ntwo\rthree\n\nfive");
    std::vector<std::string_view> lines;
    for (std::string_view line; reader.next(line);) lines.push_back(line);
    EXPECT_THAT(lines, testing::ElementsAre("one", "two", "three", "", "five"));
    EXPECT_EQ(reader.number(), 5);
}

TEST(Problem, IsOneLineThatCannotDriveATerminal) {
    EXPECT_EQ(to_string({{"a.toml", 3, 7}, "no key \"\x1b[2J\n\"", true}),
              "a.toml:3: warning: no key \"?[2J?\" (column 7)");
}

}  // namespace
}  // namespace bestiary
