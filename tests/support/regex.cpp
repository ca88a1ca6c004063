#include "support/regex.h"

#include <regex>

namespace bestiary::test {
namespace {

MATCHER_P(IsMatchOf, pattern, "") { return std::regex_match(arg, std::regex(pattern)); }
MATCHER_P(HasMatchOf, pattern, "") { return std::regex_search(arg, std::regex(pattern)); }

}  // namespace

testing::Matcher<const std::string&> matches_regex(const std::string& pattern) { return IsMatchOf(pattern); }
testing::Matcher<const std::string&> contains_regex(const std::string& pattern) { return HasMatchOf(pattern); }

}  // namespace bestiary::test
