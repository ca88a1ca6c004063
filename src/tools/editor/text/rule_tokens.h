// Splits a rule into tokens. Unlike the rules' parser, it works on the text between the TOML quotes as it is written,
// and accepts a rule that is only half typed.
#pragma once

#include "tools/editor/text/key_slots.h"

namespace bestiary::tools::text_help {

struct RuleToken {
    enum class Kind { name, keyword, number, quoted, sign };

    Kind kind = Kind::sign;
    std::string_view text;
    std::size_t from = 0;  // The offset in the file, in bytes.

    std::size_t to() const { return from + text.size(); }
};

using RuleTokens = std::vector<RuleToken>;

// In a text with placeholders, only those have tokens, and each begins with the sign `{`.
RuleTokens tokens_of(const TomlPiece& string, StringUse use);

}  // namespace bestiary::tools::text_help
