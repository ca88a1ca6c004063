#include "bake/translation/po_file.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "bake/text/unicode.h"
#include "bake/translation/message.h"
#include "core/text.h"

namespace bestiary::baker {
namespace {

// Each letter that can follow a backslash, and the character that the two stand for.
constexpr std::string_view po_escape_letters = R"(\"ntrabfv'?)";
constexpr std::string_view po_escaped_characters = "\\\"\n\t\r\a\b\f\v'?";

class PoReader {
public:
    explicit PoReader(const std::string& name) : name_(name) {}

    Result<std::vector<PoEntry>> read(std::string_view bytes) {
        if (is_utf16(bytes)) return Problem{{name_, 1}, utf16_message};
        LineReader lines(bytes);
        for (std::string_view line; error_.empty() && lines.next(line);) {
            line_ = lines.number();
            read_line(without_blanks(line));
        }
        if (error_.empty()) end_entry();
        if (!error_.empty()) return Problem{{name_, line_}, error_};
        return std::move(entries_);
    }

private:
    // The keywords of an entry, in the order in which they must come.
    enum class Part : std::uint8_t { none, context, id, plural_id, translation };

    void fail(std::string why) {
        if (error_.empty()) error_ = std::move(why);
    }

    void read_line(std::string_view line) {
        if (line.empty()) return;
        if (line.starts_with('#')) return read_comment(line);
        const std::size_t quote = std::min(line.find('"'), line.size());
        if (quote > 0) read_keyword(without_blanks(line.substr(0, quote)));
        if (target_ == nullptr) return fail("this text follows no keyword; put msgid or msgstr before it");
        for (line.remove_prefix(quote); error_.empty() && line.starts_with('"');)
            line = without_blanks(read_string(line));
        if (!line.empty() && !line.starts_with('#'))
            fail(R"(this line goes on after its closing quote; write \" for a quote inside a text)");
    }

    void read_comment(std::string_view line) {
        if (line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos) is_next_fuzzy_ = true;
        // The flags so far were those of an obsolete entry.
        if (line.starts_with("#~")) is_next_fuzzy_ = false;
    }

    void read_keyword(std::string_view keyword) {
        if (keyword == "msgctxt" || keyword == "msgid") {
            if (part_ != Part::context || keyword == "msgctxt") begin_entry();
            entries_.back().line = line_;
            part_ = keyword == "msgid" ? Part::id : Part::context;
            target_ = keyword == "msgid" ? &entries_.back().id : &entries_.back().context;
        } else if (keyword == "msgid_plural" && part_ == Part::id) {
            entries_.back().is_plural = true;
            part_ = Part::plural_id;
            target_ = &plural_id_;
        } else if (keyword.starts_with("msgstr") && part_ >= Part::id) {
            PoEntry& entry = entries_.back();
            const std::string index = entry.is_plural ? fmt::format("[{}]", entry.forms.size()) : "";
            if (!entry.is_plural && !entry.forms.empty()) {
                fail("this entry already has a msgstr; put a msgid before this one");
            } else if (without_blanks(keyword.substr(6)) != index) {
                fail(fmt::format(R"(msgstr{} is needed here, followed by a text in double quotes)", index));
            }
            part_ = Part::translation;
            target_ = &entry.forms.emplace_back(PoString{.line = line_}).text;
        } else {
            fail(R"(an entry is msgid "source text" and then msgstr "translation", and this line does not fit that)");
        }
    }

    void begin_entry() {
        end_entry();
        entries_.push_back({.is_fuzzy = std::exchange(is_next_fuzzy_, false)});
    }

    void end_entry() {
        if (entries_.empty()) return;
        const PoEntry& entry = entries_.back();
        const auto fail_at = [&](int line, const char* why) {
            if (error_.empty()) line_ = line;
            fail(why);
        };
        constexpr const char* not_utf8 = "this text is not valid UTF-8; save the file as UTF-8";
        if (part_ != Part::translation) fail_at(entry.line, R"(this entry has no msgstr; add msgstr "" after it)");
        if (!decode_utf8(entry.id) || !decode_utf8(entry.context)) fail_at(entry.line, not_utf8);
        for (const PoString& form : entry.forms) {
            if (!entry.id.empty() && !decode_utf8(form.text)) fail_at(form.line, not_utf8);
        }
    }

    // Appends the quoted text at the start of `rest` to the target, and returns what follows it.
    std::string_view read_string(std::string_view rest) {
        for (rest.remove_prefix(1); !rest.empty() && error_.empty();) {
            const char character = rest.front();
            rest.remove_prefix(1);
            if (character == '"') return rest;
            *target_ += character == '\\' && !rest.empty() ? read_escape(rest) : character;
        }
        fail("a quote on this line is never closed; end each line of a text with a quote");
        return {};
    }

    char read_escape(std::string_view& rest) {
        if (const std::size_t index = po_escape_letters.find(rest.front()); index != std::string_view::npos) {
            rest.remove_prefix(1);
            return po_escaped_characters[index];
        }
        const bool is_hex = rest.front() == 'x';
        const std::string_view digits = rest.substr(is_hex ? 1 : 0, is_hex ? 2 : 3);
        unsigned code = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code, is_hex ? 16 : 8);
        if (error != std::errc()) fail(R"(a backslash here starts no escape; write \\ for a plain backslash)");
        rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
        return static_cast<char>(code);
    }

    const std::string& name_;
    std::vector<PoEntry> entries_;
    Part part_ = Part::none;
    std::string* target_ = nullptr;  // The text that a quoted string continues.
    std::string plural_id_;          // Nothing needs it, since an entry is found by its singular.
    bool is_next_fuzzy_ = false;
    int line_ = 0;
    std::string error_;
};

}  // namespace

Result<std::vector<PoEntry>> read_po(std::string_view bytes, const std::string& name) {
    return PoReader(name).read(bytes);
}

std::string po_quoted(std::string_view text) {
    std::string quoted = text.substr(0, text.size() - 1).find('\n') != std::string_view::npos ? "\"\"\n\"" : "\"";
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t index = po_escaped_characters.substr(0, po_escaped_characters.find('\'')).find(text[i]);
        if (index != std::string_view::npos) quoted += '\\';
        quoted += index != std::string_view::npos ? po_escape_letters[index] : text[i];
        if (text[i] == '\n' && i + 1 < text.size()) quoted += "\"\n\"";
    }
    return quoted + '"';
}

}  // namespace bestiary::baker
