// libraqm can order only a single line of FreeType faces. Wrapping needs the directions of the whole paragraph, and
// bitmap fonts have no FreeType face, so this file calls FriBiDi itself and gives each typeface runs of one direction.
#include "bake/text/paragraph.h"

#include <algorithm>

#include <fribidi.h>
#include <linebreak.h>

#include "bake/text/unicode.h"
#include "core/require.h"

namespace bestiary::baker {
namespace {

constexpr char32_t soft_hyphen = 0xAD;

bool is_space(char32_t character) { return character == ' ' || character == 0x3000; }

// Returns the Unicode bidirectional embedding level of each character. Odd levels run from right to left. The first
// letter that has a direction decides the paragraph's direction.
std::vector<FriBidiLevel> embedding_levels(std::u32string_view characters) {
    const std::vector<FriBidiChar> text(characters.begin(), characters.end());
    const auto count = static_cast<FriBidiStrIndex>(text.size());
    std::vector<FriBidiCharType> types(text.size());
    std::vector<FriBidiBracketType> brackets(text.size());
    std::vector<FriBidiLevel> levels(text.size());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(text.data(), count, types.data());
    fribidi_get_bracket_types(text.data(), count, types.data(), brackets.data());
    require(fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()) != 0,
            "there is not enough memory to order a text");
    return levels;
}

// For each character, whether a line may end after it.
std::vector<bool> break_opportunities(std::u32string_view characters) {
    [[maybe_unused]] static const bool ready = (init_linebreak(), true);
    const std::vector<utf32_t> text(characters.begin(), characters.end());
    std::vector<char> breaks(text.size());
    set_linebreaks_utf32(text.data(), text.size(), nullptr, breaks.data());
    std::vector<bool> can_break_after(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        // A line may not break at a soft hyphen, because no hyphen would be drawn there.
        can_break_after[i] =
            (breaks[i] == LINEBREAK_ALLOWBREAK || breaks[i] == LINEBREAK_MUSTBREAK) && text[i] != soft_hyphen;
    }
    can_break_after.back() = true;
    return can_break_after;
}

// Shapes and wraps one paragraph. Ranges of its characters run from `first` up to, but not including, `end`.
class Layout {
public:
    Layout(const Paragraph& paragraph, const Typefaces& typefaces, std::span<const int> placeholder_widths)
        : text_(paragraph.characters),
          placeholders_(paragraph.placeholders),
          typefaces_(typefaces),
          placeholder_widths_(placeholder_widths),
          levels_(embedding_levels(text_)),
          can_break_after_(break_opportunities(text_)) {
        for (std::size_t first = 0; first < text_.size(); first = cluster_end(first)) choose_typeface(first);
    }

    std::vector<ShapedLine> lines(int wrap) const {
        if (wrap == 0) return {shape(0, text_.size())};
        std::vector<ShapedLine> lines;
        for (std::size_t first = 0, end = 0; first < text_.size(); first = end) {
            end = line_end(first, wrap);
            lines.push_back(shape(first, without_spaces(first, end)));
        }
        return lines;
    }

private:
    // A range of characters that have the same direction and typeface.
    struct Run {
        std::size_t first;
        std::size_t end;
        int level;
    };

    // Returns the end of the cluster, a letter with its combining marks, that starts at `first`.
    std::size_t cluster_end(std::size_t first) const {
        std::size_t end = first + 1;
        while (end < text_.size() && continues_cluster(text_[end - 1], text_[end])) ++end;
        return end;
    }

    // Returns the index of the first typeface that has all these characters.
    std::optional<std::size_t> first_with(std::u32string_view characters) const {
        for (std::size_t index = 0; index < typefaces_.size(); ++index) {
            const auto covered = [&](char32_t one) { return is_invisible(one) || typefaces_[index]->has(one); };
            if (std::ranges::all_of(characters, covered)) return index;
        }
        return std::nullopt;
    }

    // A letter and its combining marks come from a single typeface, if any typeface has them all.
    void choose_typeface(std::size_t first) {
        const std::u32string_view cluster = text_.substr(first, cluster_end(first) - first);
        const std::optional<std::size_t> whole = first_with(cluster);
        for (std::size_t i = 0; i < cluster.size(); ++i) {
            chosen_.push_back(whole ? *whole : first_with(cluster.substr(i, 1)).value_or(0));
        }
    }

    std::size_t without_spaces(std::size_t first, std::size_t end) const {
        while (end > first && is_space(text_[end - 1])) --end;
        return end;
    }

    bool fits(std::size_t first, std::size_t end, int wrap) const {
        std::int64_t width = 0;
        for (const LineItem& item : shape(first, without_spaces(first, end))) width += item.glyph.advance;
        return width <= wrap;
    }

    // Returns the end of the longest line that fits. Each candidate is shaped again, because joining and kerning change
    // at the end of a line.
    std::size_t line_end(std::size_t first, int wrap) const {
        std::size_t end = first;
        for (std::size_t next = first + 1; next <= text_.size(); ++next) {
            if (!can_break_after_[next - 1]) continue;
            if (!fits(first, next, wrap)) break;
            end = next;
        }
        if (end > first) return end;
        // A word wider than the line is cut.
        end = cluster_end(first);
        while (end < text_.size() && fits(first, cluster_end(end), wrap)) end = cluster_end(end);
        while (end < text_.size() && is_space(text_[end])) ++end;
        return end;
    }

    // Returns a line's runs in visual order. Rule L2 of the Unicode bidirectional algorithm says to go from the highest
    // level down, and reverse each sequence of runs at that level or higher.
    std::vector<Run> runs_from_left(std::size_t first, std::size_t end) const {
        std::vector<Run> runs;
        int deepest = 0;
        for (std::size_t i = first; i < end; ++i) {
            const bool continues = i > first && levels_[i] == levels_[i - 1] && chosen_[i] == chosen_[i - 1] &&
                                   placeholders_[i] == placeholders_[i - 1];
            if (!continues) runs.push_back({i, i, static_cast<unsigned char>(levels_[i])});
            ++runs.back().end;
            deepest = std::max(deepest, runs.back().level);
        }
        for (int level = deepest; level > 0; --level) {
            const auto is_deep = [level](const Run& run) { return run.level >= level; };
            for (auto stop = runs.begin(); stop != runs.end();) {
                const auto start = std::find_if(stop, runs.end(), is_deep);
                stop = std::find_if_not(start, runs.end(), is_deep);
                std::reverse(start, stop);
            }
        }
        return runs;
    }

    ShapedLine shape(std::size_t first, std::size_t end) const {
        ShapedLine line;
        for (const Run& run : runs_from_left(first, end)) {
            if (placeholders_[run.first] != no_placeholder) {
                line.push_back({.glyph = {.advance = placeholder_widths_[placeholders_[run.first]]},
                                .placeholder = placeholders_[run.first]});
                continue;
            }
            const std::size_t typeface = chosen_[run.first];
            const std::u32string_view characters = text_.substr(run.first, run.end - run.first);
            for (const ShapedGlyph& glyph : typefaces_[typeface]->shape(characters, run.level % 2 == 1)) {
                line.push_back({glyph, typeface});
            }
        }
        return line;
    }

    std::u32string_view text_;
    const std::vector<std::int32_t>& placeholders_;
    const Typefaces& typefaces_;
    std::span<const int> placeholder_widths_;
    std::vector<FriBidiLevel> levels_;
    std::vector<bool> can_break_after_;
    std::vector<std::size_t> chosen_;  // The typeface of each character.
};

// Appends text that has no placeholders, and starts a new paragraph at each line break. The text has each brace written
// twice, and only one is kept. Returns false if it is not valid UTF-8.
bool add_plain_text(std::string_view bytes, std::vector<Paragraph>& paragraphs) {
    std::optional<std::u32string> text = decode_utf8(bytes);
    if (!text) return false;
    text = composed(*text);
    for (std::size_t i = 0; i < text->size(); ++i) {
        const char32_t character = (*text)[i];
        if (character == '{' || character == '}' || text->compare(i, 2, U"\r\n") == 0) ++i;
        if (character == '\n' || character == '\r') {
            paragraphs.emplace_back();
        } else {
            paragraphs.back().characters += character == '\t' ? U' ' : character;
            paragraphs.back().placeholders.push_back(no_placeholder);
        }
    }
    return true;
}

}  // namespace

std::optional<std::vector<Paragraph>> split_paragraphs(std::string_view source,
                                                       const std::vector<Placeholder>& placeholders) {
    std::vector<Paragraph> paragraphs(1);
    std::size_t next = 0;
    std::int32_t index = 0;
    for (const Placeholder& placeholder : placeholders) {
        if (!add_plain_text(source.substr(next, placeholder.offset - 1 - next), paragraphs)) return std::nullopt;
        paragraphs.back().characters += U'0';
        paragraphs.back().placeholders.push_back(index++);
        next = placeholder.offset + placeholder.source.size() + 1;
    }
    if (!add_plain_text(source.substr(next), paragraphs)) return std::nullopt;
    return paragraphs;
}

std::vector<ShapedLine> lay_out(const Paragraph& paragraph, const Typefaces& typefaces, int wrap,
                                std::span<const int> placeholder_widths) {
    if (paragraph.characters.empty()) return {ShapedLine()};
    return Layout(paragraph, typefaces, placeholder_widths).lines(wrap);
}

}  // namespace bestiary::baker
