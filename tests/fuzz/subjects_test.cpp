#include <gmock/gmock.h>

#include "fuzz/subjects.h"

namespace bestiary::fuzz {
namespace {

// A seed that is refused at the door would leave the fuzzer nothing to do.
TEST(Fuzzing, EachSubjectAcceptsItsSeedsAndRefusesRubbish) {
    for (const Subject& subject : all_subjects()) {
        for (const std::string& seed : subject.seeds())
            EXPECT_TRUE(subject.accepts(seed)) << subject.name << ": " << seed.substr(0, 100);
        EXPECT_FALSE(subject.accepts("\n=== game.toml\nrubbish")) << subject.name;
    }
}

}  // namespace
}  // namespace bestiary::fuzz
