// Matchers for regular expressions. GoogleMock's own know no character classes on Windows.
#pragma once

#include <string>

#include <gmock/gmock.h>

namespace bestiary::test {

testing::Matcher<const std::string&> matches_regex(const std::string& pattern);
testing::Matcher<const std::string&> contains_regex(const std::string& pattern);

}  // namespace bestiary::test
