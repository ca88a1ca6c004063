#include "bake/translation/plural_rule.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include "core/text.h"
#include "model/translation/languages.h"

namespace bestiary::baker {
namespace {

constexpr std::size_t max_plural_forms = 8;
// This also bounds the depth of the parser's recursion.
constexpr std::size_t max_plural_rule_bytes = 1000;

using Count = std::uint64_t;

struct PluralOperator {
    std::string_view sign;
    int precedence = 0;
    Count (*apply)(Count, Count) = nullptr;
};

// A sign comes before any shorter one that it starts with.
constexpr std::array<PluralOperator, 13> plural_operators{{
    {"||", 1, [](Count a, Count b) -> Count { return a != 0 || b != 0; }},
    {"&&", 2, [](Count a, Count b) -> Count { return a != 0 && b != 0; }},
    {"==", 3, [](Count a, Count b) -> Count { return a == b; }},
    {"!=", 3, [](Count a, Count b) -> Count { return a != b; }},
    {"<=", 4, [](Count a, Count b) -> Count { return a <= b; }},
    {">=", 4, [](Count a, Count b) -> Count { return a >= b; }},
    {"<", 4, [](Count a, Count b) -> Count { return a < b; }},
    {">", 4, [](Count a, Count b) -> Count { return a > b; }},
    {"+", 5, [](Count a, Count b) -> Count { return a + b; }},
    {"-", 5, [](Count a, Count b) -> Count { return a - b; }},
    {"*", 6, [](Count a, Count b) -> Count { return a * b; }},
    {"/", 6, [](Count a, Count b) -> Count { return b != 0 ? a / b : 0; }},
    {"%", 6, [](Count a, Count b) -> Count { return b != 0 ? a % b : 0; }},
}};

// Evaluates an expression that has no spaces while it parses it.
class PluralEvaluator {
public:
    PluralEvaluator(std::string_view expression, Count n) : rest_(expression), n_(n) {}

    std::optional<Count> run() {
        const Count value = conditional();
        return !has_failed_ && rest_.empty() ? std::optional(value) : std::nullopt;
    }

private:
    bool accept(std::string_view sign) {
        if (has_failed_ || !rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    void expect(std::string_view sign) { has_failed_ = !accept(sign); }

    Count conditional() {
        const Count condition = binary(1);
        if (!accept("?")) return condition;
        const Count if_true = conditional();
        expect(":");
        const Count if_false = conditional();
        return condition != 0 ? if_true : if_false;
    }

    Count binary(int least_precedence) {
        Count value = operand();
        while (true) {
            const auto is_next = [&](const PluralOperator& op) {
                return op.precedence >= least_precedence && accept(op.sign);
            };
            const auto op = std::ranges::find_if(plural_operators, is_next);
            if (op == plural_operators.end()) return value;
            value = op->apply(value, binary(op->precedence + 1));
        }
    }

    Count operand() {
        if (accept("n")) return n_;
        if (accept("!")) return operand() == 0;
        Count value = 0;
        if (accept("(")) {
            value = conditional();
            expect(")");
            return value;
        }
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        has_failed_ |= error != std::errc();
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return value;
    }

    std::string_view rest_;
    Count n_;
    bool has_failed_ = false;
};

}  // namespace

Result<PluralRule> read_plural_rule(std::string_view header) {
    if (header.size() > max_plural_rule_bytes)
        return Problem{{}, fmt::format("Plural-Forms is past the limit of {} bytes", max_plural_rule_bytes)};
    std::string compact(header);
    std::erase_if(compact, [](char c) { return c == ' ' || c == '\t'; });
    std::string_view expression;
    PluralRule rule;
    for (std::string_view rest = compact; !rest.empty();) {
        std::string_view value = take_until(rest, ";");
        const std::string_view key = take_until(value, "=");
        if (key == "plural") expression = value;
        if (key == "nplurals") rule.form_count = parse_number<std::size_t>(value).value_or(0);
    }
    if (rule.form_count == 0 || rule.form_count > max_plural_forms) {
        return Problem{{},
                       fmt::format(R"(Plural-Forms needs an nplurals from 1 to {}, as in "{}")", max_plural_forms,
                                   usual_plural_rule)};
    }
    for (std::int64_t index = 0; index <= millions_index; ++index) {
        const auto n = static_cast<Count>(index == millions_index ? million : index);
        const std::optional<Count> form = PluralEvaluator(expression, n).run();
        if (!form)
            return Problem{
                {}, fmt::format(R"(the formula of Plural-Forms is not valid; write it like "{}")", usual_plural_rule)};
        if (*form >= rule.form_count) {
            return Problem{{},
                           fmt::format("Plural-Forms gives form {} for n = {}, but nplurals is {}; forms count from 0",
                                       *form, n, rule.form_count)};
        }
        rule.forms.push_back(static_cast<std::uint8_t>(*form));
    }
    return rule;
}

}  // namespace bestiary::baker
