// libFuzzer's way in. FUZZ_SUBJECT chooses what to try, and FUZZ_SEEDS names a folder to put its seeds in.
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <random>

#include <bestiary/tools/starter.h>
#include <fmt/core.h>

#include "core/files.h"
#include "fuzz/subjects.h"

using namespace bestiary;
using namespace core;

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

fuzz::Subject subject;
std::vector<std::string> seed_lines, seed_words;

class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}
    std::size_t below(std::size_t count) { return random_() % count; }
    auto one_of(const auto& items) { return items[below(std::size(items))]; }

private:
    std::mt19937 random_;
};

bool is_of_number(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0 || c == '.' || c == '-'; }
bool is_of_word(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0 || c == '_'; }
bool is_of_line(char c) { return c != '\n'; }

// The first run of such letters that reaches `at` or comes after it, as its start and length.
std::pair<std::size_t, std::size_t> run_from(const std::string& text, std::size_t at, bool (*fits)(char)) {
    while (at < text.size() && !fits(text[at])) ++at;
    std::size_t end = at;
    while (at > 0 && fits(text[at - 1])) --at;
    while (end < text.size() && fits(text[end])) ++end;
    return {at, end - at};
}

void add_runs(const std::string& text, bool (*fits)(char), std::vector<std::string>& runs) {
    for (std::size_t at = 0; at < text.size();) {
        const auto [start, length] = run_from(text, at, fits);
        runs.push_back(text.substr(start, length));
        at = start + length;
    }
}

// libFuzzer's own changes mostly break a text's syntax, and so never reach what lies behind it.
void change_text(std::string& text, Dice& dice) {
    constexpr const char* edges[] = {
        "0",      "1",          "-1",          "2",         "0.000001",      "0.5",
        "255",    "1000",       "16384",       "32768",     "65535",         "-99999",
        "262144", "524287",     "1000000",     "1e300",     "9000000000000", "-9000000000000",
        "-8192",  "2147483647", "-2147483648", "4294967295"};
    const auto replace = [&](bool (*fits)(char), const std::string& with) {
        const auto [start, length] = run_from(text, dice.below(text.size()), fits);
        text.replace(start, length, with);
    };
    switch (dice.below(8)) {
        case 0: replace(is_of_line, ""); break;
        case 1:
            text.insert(run_from(text, dice.below(text.size()), is_of_line).first, dice.one_of(seed_lines) + '\n');
            break;
        case 2:
        case 3: replace(is_of_word, dice.one_of(seed_words)); break;
        default: replace(is_of_number, dice.one_of(edges));
    }
}

// Likewise they mostly shift the fields of a binary file.
void change_in_place(std::string& bytes, Dice& dice) {
    constexpr std::uint32_t edges[] = {0,      1,      2,      3,       64,        255,      0x4000,
                                       0x7fff, 0x8000, 0xffff, 1 << 30, INT32_MAX, 1U << 31, ~0U};
    std::size_t at = dice.below(bytes.size());
    // Names take much of the room, and matter little.
    for (int tries = 0; tries < 8 && is_of_word(bytes[at]); ++tries) at = dice.below(bytes.size());
    const std::uint32_t value = dice.below(3) == 0 ? dice.below(256) : dice.one_of(edges);
    std::memcpy(&bytes[at], &value, std::min(std::size_t{1} << dice.below(3), bytes.size() - at));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const char *name = std::getenv("FUZZ_SUBJECT"), *folder = std::getenv("FUZZ_SEEDS");
    for (const fuzz::Subject& one : fuzz::all_subjects()) {
        if (name == nullptr) fmt::print("{}\n", one.name);
        if (name != nullptr && one.name == name) subject = one;
    }
    if (subject.accepts == nullptr) std::exit(name == nullptr ? 0 : 2);
    int number = 0;
    for (const std::string& seed : subject.seeds()) {
        if (folder != nullptr) write_file(fmt::format("{}/seed-{}", folder, ++number), seed).or_exit();
        add_runs(seed, is_of_line, seed_lines);
        add_runs(seed, is_of_word, seed_words);
    }
    if (subject.name == "rules" || subject.name == "folders") {
        const std::string manual = reference_manual();
        for (std::size_t row = manual.find("\n| `"); row != std::string::npos; row = manual.find("\n| `", row + 1))
            add_runs(manual.substr(row, manual.find(" |", row) - row), is_of_word, seed_words);
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    Dice dice(seed);
    if (size == 0 || dice.below(4) == 0) return LLVMFuzzerMutate(data, size, most);
    std::string input(data, data + size);
    for (std::size_t left = 1 + dice.below(2); left > 0 && !input.empty(); --left)
        (subject.is_text ? change_text : change_in_place)(input, dice);
    return input.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    subject.accepts({data, data + size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
