#include "support/regex.h"

#include <regex>

namespace bestiary::test {
namespace {

MATCHER_P(is_match_of, pattern, "") { return std::regex_match(arg, std::regex(pattern)); }
MATCHER_P(has_match_of, pattern, "") { return std::regex_search(arg, std::regex(pattern)); }

}  // namespace

testing::Matcher<const std::string&> matches_regex(const std::string& pattern) { return is_match_of(pattern); }
testing::Matcher<const std::string&> contains_regex(const std::string& pattern) { return has_match_of(pattern); }

}  // namespace bestiary::test
