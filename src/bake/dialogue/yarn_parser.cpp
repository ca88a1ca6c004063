#include "bake/dialogue/yarn_parser.h"

#include <algorithm>
#include <cctype>

#include "bake/text/unicode.h"
#include "bake/translation/message.h"
#include "core/limits.h"
#include "core/text.h"
#include "language/problems.h"
#include "model/text.h"

namespace bestiary::baker {
namespace {

using YarnType = YarnStatement::Type;

// A statement before it is nested. An option has the type of its group, as does a line of a line group.
struct FlatStatement {
    YarnStatement statement;
    int indent = 0;
    bool follows_blank_line = false;
};

int indent_of(std::string_view line) {
    constexpr int tab_width = 8;
    int indent = 0;
    for (std::size_t i = 0; i < line.size() && (line[i] == ' ' || line[i] == '\t'); ++i)
        indent += line[i] == ' ' ? 1 : tab_width;
    return indent;
}

// Copies the condition of `if`, `elseif`, `once` or `once if` to a statement. Returns false after an error.
bool read_guard(const YarnStatement& command, YarnStatement& guarded, Problems& problems) {
    std::string_view condition = without_blanks(command.rest);
    guarded.is_once = command.word == "once";
    if (condition.empty() && (guarded.is_once || command.word == "else")) return true;
    const bool has_if = condition.substr(0, identifier_length(condition)) == "if";
    if (guarded.is_once) condition = has_if ? without_blanks(condition.substr(2)) : "";
    guarded.condition = condition;
    if (!condition.empty() && command.word != "else") return true;
    add_error(problems, command.place, "{}",
              command.word == "else" ? "<<else>> takes no condition; write <<elseif …>>"
                                     : "a condition is needed here, as in <<if $gold > 5>> or <<once if $met>>");
    return false;
}

// Splits one line of a node's body into statements.
class YarnLineReader {
public:
    YarnLineReader(std::string_view line, const Place& place, Problems& problems)
        : rest_(line), place_(place), problems_(problems) {}

    std::vector<YarnStatement> read() {
        std::vector<YarnStatement> found;
        while (rest_.starts_with("<<")) found.push_back(command());
        if (found.empty()) {
            found.push_back(line());
        } else if (YarnStatement ignored; !hashtags(ignored)) {
            fail("text cannot follow a command on the same line; move it to the next");
        }
        return found;
    }

private:
    void fail(std::string message) {
        problems_.push_back({place_, std::move(message)});
        rest_ = {};
    }
    void skip(std::size_t count) { rest_ = without_blanks(rest_.substr(std::min(count, rest_.size()))); }

    YarnStatement command() {
        YarnStatement made{.type = YarnType::command, .place = place_};
        const std::size_t end = find_outside_strings(rest_, ">>", 2);
        if (end == std::string_view::npos) {
            fail(R"(this command is never closed; end it with ">>" on the same line)");
            return made;
        }
        const std::string_view inside = without_blanks(rest_.substr(2, end - 2));
        made.word = inside.substr(0, identifier_length(inside));
        made.rest = inside.substr(made.word.size());
        skip(end + 2);
        return made;
    }

    // Reads the hashtags and the comment that end a line. Returns false if anything else is left.
    bool hashtags(YarnStatement& made) {
        while (rest_.starts_with('#')) {
            const std::string_view tag = rest_.substr(0, rest_.find_first_of(" \t#<", 1));
            if (tag.starts_with("#line:")) made.tag = tag.substr(tag.find(':') + 1);
            if (tag.starts_with("#shadow:")) made.shadow = tag.substr(tag.find(':') + 1);
            skip(tag.size());
        }
        return rest_.empty() || rest_.starts_with("//");
    }

    YarnStatement line() {
        YarnStatement made{.place = place_, .text = {""}};
        if (rest_.starts_with("->") || rest_.starts_with("=>")) {
            made.type = rest_.front() == '-' ? YarnType::options : YarnType::line_group;
            skip(2);
        }
        const std::size_t known_problems = problems_.size();
        while (!rest_.empty() && !rest_.starts_with('#') && !rest_.starts_with("//") && !rest_.starts_with("<<"))
            piece_of_text(made);
        made.text.back().erase(made.text.back().find_last_not_of(" \t") + 1);
        if (made.text.size() == 1 && made.text[0].empty()) made.text[0] = std::exchange(made.speaker, {});
        if (made.text.size() == 1 && made.text[0].empty() && problems_.size() == known_problems)
            fail(R"(this line has no text; a comment starts with "//")");
        if (!hashtags(made) && rest_.starts_with("<<")) condition(made);
        if (!hashtags(made)) fail(R"(only a condition and hashtags can follow a line's text; write \# for a plain #)");
        return made;
    }

    void piece_of_text(YarnStatement& made) {
        const char next = rest_.front();
        std::size_t length = 1;
        if (next == '\\') {
            if (rest_.size() < 2 || std::string_view(R"(\<>{}#/[]:)").find(rest_[1]) == std::string_view::npos)
                return fail(R"(a backslash can escape only \ < > { } # / [ ] and :; write \\ for a plain one)");
            made.text.back() += rest_[length++];
        } else if (next == '{') {
            length = find_outside_strings(rest_, "}", 1) + 1;
            if (length == 0) return fail(R"(a "{" in this line is never closed; add "}", or write \{ for a plain one)");
            made.text.insert(made.text.end(), {std::string(rest_.substr(1, length - 2)), ""});
        } else if (next == '[') {
            return fail(R"(markup, such as [b] or [plural], is not supported; write \[ for a plain bracket)");
        } else if (rest_.starts_with(": ") && names_speaker(made)) {
            made.speaker = without_blanks(std::exchange(made.text[0], {}));
            return skip(1);
        } else {
            made.text.back() += next;
        }
        rest_.remove_prefix(length);
    }

    // An option is shown whole, since a menu has no place for a speaker.
    static bool names_speaker(const YarnStatement& made) {
        return made.type != YarnType::options && made.speaker.empty() && made.text.size() == 1 && !made.text[0].empty();
    }

    void condition(YarnStatement& made) {
        const YarnStatement written = command();
        if (written.word != "if" && written.word != "once")
            return fail("only <<if …>> or <<once>> can follow a line's text; move this command to a line of its own");
        if (!read_guard(written, made, problems_)) rest_ = {};
    }

    std::string_view rest_;
    const Place& place_;
    Problems& problems_;
};

// Nests the statements of one node. Options nest by their indentation, and `if` and `once` by their keywords.
class YarnNester {
public:
    YarnNester(std::vector<FlatStatement> flat, Problems& problems) : flat_(std::move(flat)), problems_(problems) {}

    std::vector<YarnStatement> nest() {
        std::vector<YarnStatement> all = body(0, 0);
        if (next_ < flat_.size()) {
            const YarnStatement& stray = flat_[next_].statement;
            fail(stray.place, fmt::format("this <<{}>> has no <<{}>> before it", stray.word,
                                          stray.word == "endonce" ? "once" : "if"));
        }
        return all;
    }

private:
    void fail(const Place& place, std::string message) {
        if (!std::exchange(has_failed_, true)) problems_.push_back({place, std::move(message)});
        next_ = flat_.size();
    }

    bool is_next(std::string_view word) const { return next_ < flat_.size() && flat_[next_].statement.word == word; }

    std::vector<YarnStatement> body(int least_indent, int depth) {
        std::vector<YarnStatement> statements;
        while (next_ < flat_.size() && flat_[next_].indent >= least_indent &&
               !(is_next("elseif") || is_next("else") || is_next("endif") || is_next("endonce"))) {
            YarnStatement& first = flat_[next_].statement;
            if (depth == limits::nesting) {
                fail(first.place, fmt::format("this is nested deeper than the limit of {}; jump to a new node", depth));
            } else if (is_next("if") || is_next("once")) {
                statements.push_back(branches(least_indent, depth));
            } else if (first.type == YarnType::options || first.type == YarnType::line_group) {
                statements.push_back(group(depth));
            } else {
                statements.push_back(std::move(flat_[next_++].statement));
            }
        }
        return statements;
    }

    YarnStatement branches(int least_indent, int depth) {
        YarnStatement made{.type = YarnType::branches, .place = flat_[next_].statement.place};
        const std::string opening = flat_[next_].statement.word;
        bool is_last = false;
        do {
            is_last = is_next("else");
            YarnStatement clause{.type = YarnType::clause, .place = flat_[next_].statement.place};
            read_guard(flat_[next_++].statement, clause, problems_);
            clause.children = body(least_indent, depth + 1);
            made.children.push_back(std::move(clause));
        } while (!is_last && (is_next("else") || (opening == "if" && is_next("elseif"))));
        if (is_next("end" + opening)) {
            ++next_;
        } else {
            fail(made.place, fmt::format("this <<{0}>> is never closed; add <<end{0}>>", opening));
        }
        return made;
    }

    // A blank line before an option starts a new group.
    YarnStatement group(int depth) {
        YarnStatement made{.type = flat_[next_].statement.type, .place = flat_[next_].statement.place};
        do {
            const int indent = flat_[next_].indent;
            YarnStatement item = std::move(flat_[next_++].statement);
            item.type = YarnType::line;
            item.children = body(indent + 1, depth + 1);
            made.children.push_back(std::move(item));
            if (next_ < flat_.size() && flat_[next_].indent != indent) break;
        } while (next_ < flat_.size() && flat_[next_].statement.type == made.type && !flat_[next_].follows_blank_line);
        if (made.type == YarnType::options && made.children.size() > limits::choices)
            fail(made.place, fmt::format("at most {} options can be offered together; split them", limits::choices));
        return made;
    }

    std::vector<FlatStatement> flat_;
    Problems& problems_;
    std::size_t next_ = 0;
    bool has_failed_ = false;
};

class YarnFileReader {
public:
    YarnFileReader(std::string_view text, const std::string& file, int& lines_left, Problems& problems)
        : lines_(text), place_{file}, lines_left_(lines_left), problems_(problems) {}

    // Returns nothing at the end of the file, or after an error from which it cannot go on.
    std::optional<YarnNode> next_node() {
        YarnNode node;
        bool has_header = false;
        while (next_line() && !line_.starts_with("---")) {
            if (line_.starts_with('#')) continue;
            if (!std::exchange(has_header, true)) node.place = place_;
            if (!read_header(node)) return std::nullopt;
        }
        if (line_.empty() && (!has_header || has_stopped_)) return std::nullopt;
        if (line_.empty()) return add_error(problems_, node.place, R"(this node has no body; add a line "---")");
        if (node.title.empty())
            return add_error(problems_, place_, R"(this node has no title; add a line like "title: Start" above)");
        const std::size_t known_problems = problems_.size();
        std::vector<FlatStatement> flat;
        while (next_line() && !line_.starts_with("===")) {
            if (line_ == "---")
                return add_error(problems_, place_,
                                 R"(the node "{}" has not ended; add a line "===" before this )"
                                 "node's title",
                                 node.title);
            for (YarnStatement& statement : YarnLineReader(line_, place_, problems_).read())
                flat.push_back({std::move(statement), indent_, follows_blank_line_});
        }
        if (has_stopped_) return std::nullopt;
        if (line_.empty())
            return add_error(problems_, node.place, R"(the node "{}" never ends; add a line "===")", node.title);
        if (problems_.size() == known_problems) node.body = YarnNester(std::move(flat), problems_).nest();
        return node;
    }

private:
    // Moves to the next line that is neither blank nor a comment. At the end, `line_` is empty.
    bool next_line() {
        follows_blank_line_ = false;
        for (std::string_view whole; !has_stopped_ && lines_.next(whole);) {
            place_.line = lines_.number();
            line_ = without_blanks(whole);
            follows_blank_line_ |= line_.empty();
            if (line_.empty() || line_.starts_with("//")) continue;
            indent_ = indent_of(whole.substr(0, limits::source_bytes));
            if (is_acceptable()) return true;
            has_stopped_ = true;
        }
        line_ = {};
        return false;
    }

    bool is_acceptable() {
        if (--lines_left_ < 0) {
            add_error(problems_, place_, "the dialogue is past the limit of {} lines", limits::dialogue_lines);
        } else if (line_.size() > limits::source_bytes) {
            add_error(problems_, place_, "this line is past the limit of {} bytes; split it", limits::source_bytes);
        } else if (!decode_utf8(line_)) {
            add_error(problems_, place_, "this file is saved in an old encoding, such as ANSI; save it as UTF-8");
        } else {
            return true;
        }
        return false;
    }

    // Headers that only an editor reads, such as `position` and `tags`, are skipped.
    bool read_header(YarnNode& node) {
        const std::string_view key = line_.substr(0, identifier_length(line_));
        std::string_view value = without_blanks(line_.substr(key.size()));
        if (key.empty() || !value.starts_with(':')) {
            add_error(problems_, place_, R"(a node starts with a line like "title: Start", and then a line "---")");
            return false;
        }
        value = without_blanks(value.substr(1, value.find("//") - 1));
        if (key == "tracking") node.counts_visits = value != "never";
        if (key == "when")
            add_error(problems_, place_,
                      R"(node groups ("when:") are not supported; use one node, with <<if>> and <<jump>>)");
        if (key != "title") return true;
        const bool is_valid = !value.empty() && identifier_length(value) == value.size() && value != "none";
        if (!is_valid || !node.title.empty()) {
            add_error(problems_, place_, "{}",
                      is_valid ? R"(this node has a title already; add "---" and "===" between the two)"
                               : R"(a node's title needs letters, digits and _ only, and cannot be "none")");
            return false;
        }
        node.title = value;
        node.place = place_;
        return true;
    }

    LineReader lines_;
    Place place_;
    int& lines_left_;
    Problems& problems_;
    std::string_view line_;
    int indent_ = 0;
    bool follows_blank_line_ = false;
    bool has_stopped_ = false;
};

}  // namespace

void parse_yarn(std::string_view text, const std::string& file, std::vector<YarnNode>& nodes, int& lines_left,
                Problems& problems) {
    if (is_utf16(text)) return (void)add_error(problems, {file, 1}, "{}", utf16_message);
    YarnFileReader reader(text, file, lines_left, problems);
    while (std::optional<YarnNode> node = reader.next_node()) {
        if (nodes.size() == limits::dialogue_nodes)
            return (void)add_error(problems, node->place, "a game can have at most {} nodes", limits::dialogue_nodes);
        nodes.push_back(std::move(*node));
    }
}

std::size_t identifier_length(std::string_view text) {
    const auto is_part = [](unsigned char c) { return c >= 0x80 || c == '_' || std::isalnum(c) != 0; };
    if (text.empty() || (text.front() >= '0' && text.front() <= '9')) return 0;
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_part) - text.begin());
}

std::size_t find_outside_strings(std::string_view text, std::string_view mark, std::size_t from) {
    for (bool is_in_string = false; from < text.size(); ++from) {
        if (!is_in_string && text.substr(from).starts_with(mark)) return from;
        if (text[from] == '"') is_in_string = !is_in_string;
        if (is_in_string && text[from] == '\\') ++from;
    }
    return std::string_view::npos;
}

}  // namespace bestiary::baker
