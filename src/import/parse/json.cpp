#include "import/parse/json.h"

#include <algorithm>
#include <array>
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
    JsonBuilder(std::string_view text, const std::vector<std::string_view>& word_lists,
                const std::vector<PackedJsonList>& packed_lists)
        : word_lists_(word_lists), packed_lists_(packed_lists), counted_(text.data()), last_read_(text.data()) {
        nlohmann::json::sax_parse(WatchedInput{counted_, &last_read_},
                                  WatchedInput{counted_ + text.size(), &last_read_}, this);
    }

    JsonValue take() { return std::move(items_[0].front()); }

    bool null() override { return add_scalar(Type::null); }
    bool boolean(bool value) override { return add_scalar(Type::flag, value ? 1 : 0); }
    bool number_integer(number_integer_t value) override {
        return add_scalar(Type::number, static_cast<double>(value));
    }
    bool number_unsigned(number_unsigned_t value) override {
        return add_scalar(Type::number, static_cast<double>(value));
    }
    bool number_float(double value, const string_t&) override { return add_scalar(Type::number, value); }
    bool string(string_t& value) override {
        add(Type::text);
        items_[depth_].back().string = value;
        return finish_item();
    }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(Type::object); }
    bool start_array(std::size_t) override {
        const auto packed = std::ranges::find(packed_lists_, key_, &PackedJsonList::key);
        open(std::ranges::find(word_lists_, key_) != word_lists_.end() ? Type::words : Type::list);
        packed_[depth_] = packed != packed_lists_.end() ? &*packed : nullptr;
        return true;
    }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        key_ = name;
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

    bool add(Type type, double number = 0) {
        // A longer key would need a heap allocation in every item.
        constexpr std::size_t max_inherited_key_length = 15;
        JsonValue* parent = depth_ > 0 ? &items_[depth_ - 1].back() : nullptr;
        if (parent != nullptr && parent->type == Type::words) {
            if (type != Type::number || number < INT32_MIN || number > UINT32_MAX)
                parent->fail("a list of whole numbers");
            parent->add_word(static_cast<std::uint32_t>(std::llround(number)));
            return true;
        }
        JsonValue& value = items_[depth_].emplace_back();
        value.type = type;
        value.value = number;
        value.line = line();
        check_limit(++values_, limits::json_values, "values", value.line);
        if (parent != nullptr && parent->type == Type::list) {
            value.key.assign(parent->key, 0, max_inherited_key_length);
        } else {
            value.key = key_;
            key_.clear();
        }
        return true;
    }

    bool add_scalar(Type type, double number = 0) { return add(type, number) && finish_item(); }

    bool finish_item() {
        if (packed_[depth_] == nullptr) return true;
        packed_[depth_]->pack(items_[depth_].back(), items_[depth_ - 1].back());
        items_[depth_].clear();
        return true;
    }

    bool open(Type type) {
        check_limit(static_cast<std::int64_t>(depth_) + 1, limits::nesting, "levels of nesting", line());
        add(type);
        ++depth_;
        return true;
    }

    // A short list gets one allocation of the right size. A long one is moved whole, so that it is never in memory
    // twice.
    bool close() {
        constexpr std::size_t max_copied = 1024;
        std::vector<JsonValue>&items = items_[depth_], &children = items_[depth_ - 1].back().children;
        if (items.size() > max_copied) {
            children.swap(items);
        } else {
            children.assign(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
        }
        items.clear();
        if (std::exchange(packed_[depth_], nullptr) != nullptr) items_[depth_ - 1].back().type = Type::words;
        --depth_;
        return finish_item();
    }

    const std::vector<std::string_view>& word_lists_;
    const std::vector<PackedJsonList>& packed_lists_;
    const char* counted_;
    const char* last_read_;
    int line_ = 1;
    std::int64_t values_ = 0;
    // The items so far of each list or object that is open, by their depth. The last at one depth owns the next
    // depth's.
    std::array<std::vector<JsonValue>, limits::nesting + 1> items_;
    std::array<const PackedJsonList*, limits::nesting + 1> packed_{};  // Set for the depths whose items are packed.
    std::size_t depth_ = 0;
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
    const std::array bytes{static_cast<char>(word), static_cast<char>(word >> 8), static_cast<char>(word >> 16),
                           static_cast<char>(word >> 24)};
    string.append(bytes.data(), bytes.size());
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

JsonValue parse_json(std::string_view text, const std::vector<std::string_view>& word_lists,
                     const std::vector<PackedJsonList>& packed_lists) {
    return JsonBuilder(text, word_lists, packed_lists).take();
}

}  // namespace bestiary::importers
