#include "import/parse/json.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/limits.h"
#include "import/binary.h"
#include "import/import_job.h"

namespace bestiary::importers {
namespace {

// An input iterator that records how far the parser has read, because nlohmann's parser does not report its position.
struct WatchedInput {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** last_read;

    reference operator*() const { return *(*last_read = at); }
    WatchedInput& operator++() {
        ++at;
        return *this;
    }
    bool operator==(const WatchedInput& other) const { return at == other.at; }
};

// Builds a `JsonValue` from the parser's events, and enforces the limits on size and nesting.
class JsonBuilder final : public nlohmann::json::json_sax_t {
public:
    JsonBuilder(std::string_view text, const std::vector<std::string_view>& word_lists)
        : word_lists_(word_lists), counted_(text.data()), last_read_(text.data()) {
        nlohmann::json::sax_parse(WatchedInput{counted_, &last_read_},
                                  WatchedInput{counted_ + text.size(), &last_read_}, this);
    }

    JsonValue take() { return std::move(root_); }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add({.type = Type::flag, .value = value ? 1.0 : 0.0}); }
    bool number_integer(number_integer_t value) override { return number_float(static_cast<double>(value), {}); }
    bool number_unsigned(number_unsigned_t value) override { return number_float(static_cast<double>(value), {}); }
    bool number_float(double value, const string_t&) override { return add({.type = Type::number, .value = value}); }
    bool string(string_t& value) override { return add({.type = Type::text, .string = std::move(value)}); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(Type::object); }
    bool start_array(std::size_t) override {
        return open(std::ranges::find(word_lists_, key_) != word_lists_.end() ? Type::words : Type::list);
    }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) override {
        std::string_view why = error.what();
        if (const std::size_t dash = why.find(" - "); dash != std::string_view::npos) why.remove_prefix(dash + 3);
        reject_at(line(), "this is not valid JSON: {}", why.substr(0, why.find("; last read")).substr(0, 120));
    }

private:
    using Type = JsonValue::Type;

    // Returns the current line. The last character that was read is not counted, because the parser reads one character
    // past the end of a number.
    int line() {
        line_ += static_cast<int>(std::count(counted_, last_read_, '\n'));
        counted_ = last_read_;
        return line_;
    }

    bool add(JsonValue value) {
        // A longer key would need a heap allocation in every item.
        constexpr std::size_t max_inherited_key_length = 15;
        if (!open_.empty() && open_.back()->type == Type::words) {
            if (value.type != Type::number || value.value < INT32_MIN || value.value > UINT32_MAX)
                open_.back()->fail("a list of whole numbers");
            open_.back()->add_word(static_cast<std::uint32_t>(std::llround(value.value)));
            return true;
        }
        check_limit(++values_, limits::json_values, "values", line());
        value.line = line();
        if (open_.empty()) {
            root_ = std::move(value);
            return true;
        }
        JsonValue& parent = *open_.back();
        value.key =
            parent.type == Type::list ? parent.key.substr(0, max_inherited_key_length) : std::exchange(key_, {});
        parent.children.push_back(std::move(value));
        return true;
    }

    bool open(Type type) {
        check_limit(std::ssize(open_) + 1, limits::nesting, "levels of nesting", line());
        add({.type = type});
        open_.push_back(open_.empty() ? &root_ : &open_.back()->children.back());
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    const std::vector<std::string_view>& word_lists_;
    const char* counted_;
    const char* last_read_;
    int line_ = 1;
    std::int64_t values_ = 0;
    JsonValue root_;
    std::vector<JsonValue*> open_;
    std::string key_;
};

}  // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
    if (type != Type::object) fail("an object");
    const auto found = std::ranges::find(children, name, &JsonValue::key);
    return found == children.end() || found->type == Type::null ? nullptr : &*found;
}

const JsonValue& JsonValue::operator[](std::string_view name) const {
    if (const JsonValue* found = find(name)) return *found;
    reject_at(line, R"({} needs "{}")", key.empty() ? "it" : fmt::format("\"{:.80}\"", key), name);
}

const JsonValue& JsonValue::as(Type wanted, std::string_view expected) const {
    if (type != wanted) fail(expected);
    return *this;
}

int JsonValue::whole(int min, int max) const {
    if (type != Type::number || value < min || value > max) fail(fmt::format("a number from {} to {}", min, max));
    return static_cast<int>(std::lround(value));
}

std::vector<std::uint32_t> JsonValue::words() const {
    return little_endian_words(as(Type::words, "a list of whole numbers").string);
}

void JsonValue::add_word(std::uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8) string += static_cast<char>(word >> shift);
}

double JsonValue::number_or(std::string_view name, double otherwise) const {
    const JsonValue* found = find(name);
    return found != nullptr ? found->number() : otherwise;
}

int JsonValue::whole_or(std::string_view name, int otherwise, int min, int max) const {
    const JsonValue* found = find(name);
    return found != nullptr ? found->whole(min, max) : otherwise;
}

bool JsonValue::flag_or(std::string_view name, bool otherwise) const {
    const JsonValue* found = find(name);
    return found != nullptr ? found->flag() : otherwise;
}

std::string JsonValue::text_or_empty(std::string_view name) const {
    const JsonValue* found = find(name);
    return found != nullptr ? found->text() : "";
}

const std::vector<JsonValue>& JsonValue::list_or_empty(std::string_view name) const {
    static const std::vector<JsonValue> empty;
    const JsonValue* found = find(name);
    return found != nullptr ? found->list() : empty;
}

void JsonValue::fail(std::string_view expected) const {
    reject_at(line, "{} must be {}", key.empty() ? "it" : fmt::format("\"{:.80}\"", key), expected);
}

JsonValue parse_json(std::string_view text, const std::vector<std::string_view>& word_lists) {
    return JsonBuilder(text, word_lists).take();
}

}  // namespace bestiary::importers
