#include "bake/text/typesetter.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "bake/text/paragraph.h"
#include "bake/text/unicode.h"
#include "import/pixels.h"
#include "language/keys/forms.h"
#include "language/problems.h"
#include "model/key_hints.h"
#include "model/text_versions.h"
#include "model/translation/languages.h"

namespace bestiary::baker {
namespace {

// The limit on the total length of all versions of one text. Each combination of names in its placeholders makes
// another version.
constexpr std::int64_t max_version_bytes = std::int64_t{1} << 20;
constexpr std::size_t max_characters_named = 5;

// Returns the default font size, which is the stock font's size times a whole factor: about 1 for each 240 pixels of
// the screen's shorter side.
int fitting_size(Size screen) {
    return stock_font_size * std::clamp((std::min(screen.width, screen.height) + 120) / 240, 1, 20);
}

Font font_of(const std::string& name, const FontDef& def, const Typefaces& typefaces) {
    int ascent = 0, descent = 0;
    for (const auto& typeface : typefaces) {
        ascent = std::max(ascent, typeface->ascent());
        descent = std::max(descent, typeface->descent());
    }
    const int height = std::max(ascent + descent, 1);
    const auto step = static_cast<int>((def.line_spacing.raw * height + Number::one / 2) / Number::one);
    return {name, ascent, height, std::max(step, 1), def.color, def.outline_color, def.shadow_color, def.shadow};
}

struct OpenFont {
    FontDef def;
    Typefaces typefaces;  // Empty if any of the font's files had an error.
    // How many of `typefaces` the game named. The stock font may follow them, for texts that the game did not write.
    std::size_t own = typefaces.size();
    bool has_checked_numerals = false;

    bool has(char32_t character, bool with_stock = false) const {
        return std::ranges::any_of(std::span(typefaces).first(with_stock ? typefaces.size() : own),
                                   [&](const auto& typeface) { return typeface->has(character); });
    }
};

// Lists the characters that the font lacks, as in `"é" (U+00E9) or "ß" (U+00DF)`. The result is empty if it lacks none.
std::string missing_from(const OpenFont& font, std::u32string_view characters, bool with_stock = false) {
    std::set<char32_t> seen;
    std::vector<std::string> names;
    for (const char32_t character : characters) {
        if (is_invisible(character) || font.has(character, with_stock) || !seen.insert(character).second) continue;
        if (names.size() < max_characters_named) names.push_back(describe_character(character));
    }
    if (seen.size() > names.size()) names.push_back(fmt::format("{} more", seen.size() - names.size()));
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i)
        list += (i == 0 ? "" : i + 1 == names.size() ? " or " : ", ") + names[i];
    return list;
}

bool is_in_reach(Point offset) { return std::max(std::abs(offset.x), std::abs(offset.y)) <= limits::line_width; }

// What one placeholder of a text can show.
struct PlaceholderContents {
    std::span<const std::string> names;  // Empty if the placeholder shows a number or a label.
    int width = 0;                       // The width of the widest name or label, in pixels.
    bool is_label = false;
    bool is_plural = false;
    bool is_inlined = false;  // The text gets a separately wrapped version for each name.

    bool shows_number() const { return names.empty() && !is_label; }
};

// Chooses which placeholders are inlined. All of them are, unless that would make too many versions; then plurals come
// first, and then the widest.
void choose_inlined_placeholders(std::vector<PlaceholderContents>& placeholders, std::size_t source_bytes,
                                 bool only_plurals) {
    std::vector<PlaceholderContents*> widest_first;
    for (PlaceholderContents& placeholder : placeholders) {
        if (only_plurals ? placeholder.is_plural : !placeholder.names.empty()) widest_first.push_back(&placeholder);
    }
    std::ranges::stable_sort(widest_first, std::greater(),
                             [](const PlaceholderContents* one) { return std::pair(one->is_plural, one->width); });
    std::int64_t versions = 1;
    auto bytes = static_cast<std::int64_t>(source_bytes);
    for (PlaceholderContents* placeholder : widest_first) {
        const std::int64_t count = std::ssize(placeholder->names);
        std::int64_t name_bytes = 0;
        for (const std::string& name : placeholder->names) name_bytes += std::ssize(name);
        const std::int64_t grown = bytes * count + versions * name_bytes;
        // One copy of each name does not count towards the limit, so that a placeholder can show any amount of
        // dialogue.
        if (grown - name_bytes > max_version_bytes) continue;
        placeholder->is_inlined = true;
        bytes = grown;
        versions *= count;
    }
}

bool have_same_breaks(const std::vector<TextLine>& a, const std::vector<TextLine>& b) {
    const auto shape_of = [](const GlyphRun& run) { return std::pair(run.glyphs.size(), run.placeholder); };
    return std::ranges::equal(a, b, [&](const TextLine& one, const TextLine& other) {
        return std::ranges::equal(one.runs, other.runs, {}, shape_of, shape_of);
    });
}

// A text that is being set, in one of its versions.
struct TextJob {
    std::uint32_t font = 0;
    std::string_view source;
    std::vector<Placeholder> spans;
    int wrap = 0;
    Place place;
    const Reword& reword;
    std::vector<PlaceholderContents> placeholders;
    std::vector<const std::string*> names;  // See WrittenNames.

    // Returns the source of this version, as text_versions.h describes.
    std::string version_source() const {
        std::string version(source);
        for (std::size_t i = spans.size(); i-- > 0;) {
            if (names[i] != nullptr) version.replace(spans[i].offset - 1, spans[i].source.size() + 2, *names[i]);
        }
        return version;
    }

    ShownText shown() const {
        if (reword) return reword(names);
        ShownText plain{version_source()};
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i] == nullptr) plain.placeholders.push_back(i);
        }
        return plain;
    }
};

// The lines of a version of a text.
struct SetLines {
    std::vector<TextLine> lines;
    int width = 0;  // That of the widest line before any wrapping that the author did not ask for.
};

}  // namespace

struct Typesetter::Impl {
    using GlyphKey = std::tuple<std::uint32_t, std::size_t, std::uint32_t>;  // Font, typeface, and the glyph's id.

    const GameFiles& files;
    Problems& problems;
    Size screen;
    LanguageId language = source_language;
    std::vector<OpenFont> open_fonts;  // It has the same indices as `shaped_texts.fonts`.
    ShapedTexts shaped_texts;
    std::map<GlyphKey, std::uint32_t> glyphs;
    // The lines of each text, keyed by its font in its language, its wrap width and its source.
    using TextKey = std::tuple<std::uint32_t, int, std::string>;
    std::map<TextKey, std::vector<TextLine>> texts;
    // The width in the source language of each text that does not wrap, by its font and source.
    std::map<std::pair<std::uint32_t, std::string>, int> source_widths;

    TextKey key_of(std::uint32_t font, int wrap, std::string source) const {
        return {font + language * static_cast<std::uint32_t>(open_fonts.size()), wrap, std::move(source)};
    }

    // Converts a shaped line to its stored form, and numbers any new glyphs. Returns nothing if the line is too wide.
    std::optional<TextLine> line_of(std::uint32_t font, const ShapedLine& shaped) {
        TextLine line{{GlyphRun()}};
        for (const LineItem& item : shaped) {
            GlyphRun& run = line.runs.back();
            if (item.placeholder != no_placeholder) {
                run.placeholder = item.placeholder;
                line.runs.emplace_back();
                continue;
            }
            const auto next = static_cast<std::uint32_t>(glyphs.size());
            const std::uint32_t glyph = glyphs.try_emplace({font, item.typeface, item.glyph.id}, next).first->second;
            run.glyphs.push_back({glyph, {run.width + item.glyph.offset.x, item.glyph.offset.y}});
            run.width = std::max(run.width + item.glyph.advance, 0);
            if (run.width > limits::line_width) return std::nullopt;
        }
        return line;
    }

    // Lets a font borrow the stock font's letters, and returns the characters that it still lacks.
    std::string missing_with_stock(std::uint32_t index, std::u32string_view characters) {
        OpenFont& font = open_fonts[index];
        if (font.typefaces.size() == font.own && !missing_from(font, characters).empty()) {
            // A line is about a sixth taller than its font's size.
            const int size = font.def.size.value_or(shaped_texts.fonts[index].height * 6 / 7);
            std::ranges::move(open_typefaces({}, size, files, problems), std::back_inserter(font.typefaces));
        }
        return missing_from(font, characters, true);
    }

    GlyphRun numeral(std::uint32_t font, char32_t character) {
        if (!open_fonts[font].has(character)) return {};
        const Paragraph alone{{character}, {no_placeholder}};
        const std::optional<TextLine> line = line_of(font, lay_out(alone, open_fonts[font].typefaces, 0, {}).front());
        return line ? line->runs.front() : GlyphRun();
    }

    // Shapes the digits and signs from which a running game builds the numbers in placeholders.
    void add_numerals(std::uint32_t index) {
        Font& font = shaped_texts.fonts[index];
        for (const char character : numeral_characters) font.numerals.push_back(numeral(index, character));
        // All digits get the same width, so that a changing number does not jitter.
        const std::span digits = std::span(font.numerals).first(10);
        const int widest = std::ranges::max(digits, {}, &GlyphRun::width).width;
        for (GlyphRun& digit : digits) {
            for (PlacedGlyph& glyph : digit.glyphs) glyph.at.x += (widest - digit.width) / 2;
            digit.width = widest;
        }
    }

    void check_numerals(std::uint32_t index, const Place& place) {
        if (std::exchange(open_fonts[index].has_checked_numerals, true)) return;
        const Font& font = shaped_texts.fonts[index];
        // A missing sign or decimal point is only a warning, because many fonts for scores lack them and many scores
        // need neither.
        for (const auto& [characters, warning] : {std::pair(U"0123456789", false), std::pair(U"-.", true)}) {
            const std::string missing = missing_from(open_fonts[index], characters);
            if (missing.empty()) continue;
            problems.push_back({place,
                                fmt::format(R"(font "{0}" has no {1} for the numbers in placeholders; add "stock" or )"
                                            "another font to the list fonts.{0}.file",
                                            font.name, missing),
                                warning});
        }
    }

    // Returns the error for a text with characters that the font lacks, or nothing.
    std::optional<std::string> letter_error(std::uint32_t index, const std::vector<Paragraph>& paragraphs,
                                            bool may_use_stock_font) {
        const std::u32string plain = plain_characters(paragraphs);
        const std::string missing =
            may_use_stock_font ? missing_with_stock(index, plain) : missing_from(open_fonts[index], plain);
        if (missing.empty()) return std::nullopt;
        return fmt::format(R"(font "{0}" has no {1}; add a font that does to the list fonts.{0}.file)",
                           shaped_texts.fonts[index].name, missing);
    }

    // Returns an error for each translation with characters that the font lacks, at its line in its PO file.
    Problems check_translations(std::uint32_t index, const std::vector<Translation>& translations) {
        Problems errors;
        for (const auto& [text, place, may_use_stock_font] : translations) {
            const Result<std::vector<Placeholder>> placeholders = find_placeholders(text);
            const auto paragraphs = placeholders ? split_paragraphs(text, *placeholders) : std::nullopt;
            if (!paragraphs || open_fonts[index].typefaces.empty()) continue;
            if (auto error = letter_error(index, *paragraphs, may_use_stock_font))
                errors.push_back({place, std::move(*error)});
        }
        return errors;
    }

    // Shapes and wraps a text in the font `index`. A placeholder that has neither names nor a label in `contents`
    // reserves room for `number_length` digits. The returned problems have no location.
    Result<SetLines> shape(std::uint32_t index, std::string_view source, int wrap, const Place& place,
                           bool may_use_stock_font, std::span<const PlaceholderContents> contents = {},
                           std::size_t number_length = short_number_length) {
        const auto fail = [](std::string why) { return Problem{{}, std::move(why)}; };
        if (source.size() > limits::source_bytes) {
            return fail(fmt::format("this text is past the limit of {} bytes; split it", limits::source_bytes));
        }
        if (wrap < 0 || wrap > limits::image_side) {
            return fail(fmt::format("a text's wrap must be from 0 to {} pixels", limits::image_side));
        }
        const Result<std::vector<Placeholder>> placeholders = find_placeholders(source);
        if (!placeholders) return placeholders.problems();
        const std::optional<std::vector<Paragraph>> paragraphs = split_paragraphs(source, *placeholders);
        if (!paragraphs) return fail("this text is not valid UTF-8; save its file as UTF-8");
        const OpenFont& open = open_fonts[index];
        if (open.typefaces.empty()) return Problems();

        const Font& font = shaped_texts.fonts[index];
        if (!placeholders->empty() && font.numerals.empty()) add_numerals(index);
        if (std::ranges::count(contents, true, &PlaceholderContents::is_label) < std::ssize(*placeholders))
            check_numerals(index, place);
        if (auto error = letter_error(index, *paragraphs, may_use_stock_font)) return fail(std::move(*error));
        std::vector<int> placeholder_widths;
        for (std::size_t placeholder = 0; placeholder < placeholders->size(); ++placeholder) {
            const bool shows_text = placeholder < contents.size() && !contents[placeholder].shows_number();
            placeholder_widths.push_back(shows_text ? contents[placeholder].width
                                                    : static_cast<int>(number_length) * font.numerals.front().width);
        }
        SetLines set;
        for (const Paragraph& paragraph : *paragraphs) {
            for (const ShapedLine& shaped : lay_out(paragraph, open.typefaces, wrap, placeholder_widths)) {
                std::optional<TextLine> line = line_of(index, shaped);
                if (!line) {
                    return fail(fmt::format("a line is past the limit of {} pixels; wrap it", limits::line_width));
                }
                int width = 0;
                for (const LineItem& item : shaped) width += item.glyph.advance;
                set.width = std::max(set.width, width);
                set.lines.push_back(std::move(*line));
            }
        }
        if (set.lines.size() <= limits::text_lines) return set;
        return fail(fmt::format("this text is past the limit of {} lines; split it", limits::text_lines));
    }

    // Returns the width at which a translation wraps although its source does not, so that it stays on the screen.
    int room_for(const TextJob& job) const {
        const auto source = source_widths.find({job.font, std::string(job.source)});
        if (language == source_language || job.wrap > 0 || source == source_widths.end()) return INT_MAX;
        return std::max({screen.width * 7 / 8, source->second, 1});
    }

    // Shapes what the present version of a text says. Its placeholders are numbered as in the version's source.
    Result<SetLines> shape(const TextJob& job, std::size_t number_length = short_number_length) {
        const ShownText shown = job.shown();
        if (Problems errors = check_translations(job.font, shown.translations); !errors.empty()) return errors;
        std::vector<PlaceholderContents> contents;
        for (const std::size_t index : shown.placeholders) contents.push_back(job.placeholders[index]);
        const bool is_translated = !shown.translations.empty();
        const auto shape_at = [&](int wrap) {
            return shape(job.font, shown.text, wrap, job.place, is_translated || is_stock(job.place), contents,
                         number_length);
        };
        Result<SetLines> set = shape_at(job.wrap);
        if (const int room = room_for(job); set && set->width > room) {
            const int width = set->width;
            set = shape_at(std::min(room, limits::image_side));
            if (set) set->width = width;
        }
        if (!set) {
            Problems errors = set.problems();
            for (Problem& error : errors) error.place = is_translated ? shown.translations.front().place : job.place;
            return errors;
        }
        for (TextLine& line : set->lines) {
            for (GlyphRun& run : line.runs) {
                if (run.placeholder == no_placeholder) continue;
                const auto earlier =
                    std::span(job.names).first(shown.placeholders[static_cast<std::size_t>(run.placeholder)]);
                run.placeholder = static_cast<std::int32_t>(std::ranges::count(earlier, nullptr));
            }
        }
        return set;
    }

    // Returns the lines of a name that has been set, or null.
    const std::vector<TextLine>* lines_of_name(std::uint32_t font, const std::string& name) const {
        const auto found = texts.find(key_of(font, 0, name));
        return found != texts.end() ? &found->second : nullptr;
    }

    std::vector<PlaceholderContents> measure_names(std::uint32_t font,
                                                   std::span<const PlaceholderOptions> options) const {
        std::vector<PlaceholderContents> placeholders;
        for (const auto& [names, label_width, is_plural] : options) {
            PlaceholderContents& placeholder = placeholders.emplace_back(
                PlaceholderContents{names, label_width.value_or(0), label_width.has_value(), is_plural});
            for (const std::string& name : names) {
                const std::vector<TextLine>* lines = lines_of_name(font, name);
                if (lines == nullptr) continue;
                for (const GlyphRun& run : lines->front().runs)
                    placeholder.width = std::max(placeholder.width, run.width);
            }
        }
        return placeholders;
    }

    // Adds a version of an already shaped text for each combination of inlined names, as text_versions.h describes.
    // Placeholders before `first_placeholder` are left as they are.
    void add_versions(TextJob& job, std::size_t first_placeholder) {
        std::size_t index = first_placeholder;
        while (index < job.placeholders.size() && !job.placeholders[index].is_inlined) ++index;
        if (index == job.placeholders.size()) return add_long_number_versions(job);
        const PlaceholderContents& written = job.placeholders[index];
        for (const std::string& name : written.names) {
            job.names[index] = &name;
            Result<SetLines> set = shape(job);
            // An error in a name is reported when the name is set by itself.
            if (written.is_plural) std::ranges::copy(set.problems(), std::back_inserter(problems));
            if (!set) continue;
            texts[key_of(job.font, job.wrap, job.version_source())] = std::move(set->lines);
            add_versions(job, index + 1);
        }
        job.names[index] = nullptr;
    }

    // Adds a version of a text for each length of number at which its lines would break differently. The length is
    // counted in characters.
    void add_long_number_versions(const TextJob& job) {
        if (job.wrap == 0 || std::ranges::none_of(job.placeholders, &PlaceholderContents::shows_number)) return;
        const std::string source = job.version_source();
        const Result<SetLines> longest = shape(job, longest_number_length);
        const std::vector<TextLine>* shorter = &texts.at(key_of(job.font, job.wrap, source));
        for (std::size_t length = short_number_length + 1; longest && !have_same_breaks(*shorter, longest->lines);
             ++length) {
            Result<SetLines> set = shape(job, length);
            if (!set || have_same_breaks(*shorter, set->lines)) continue;
            const TextKey key = key_of(job.font, job.wrap, source + std::string(long_number_suffix(length)));
            shorter = &(texts[key] = std::move(set->lines));
        }
    }

    static std::u32string plain_characters(const std::vector<Paragraph>& paragraphs) {
        std::u32string plain;
        for (const Paragraph& paragraph : paragraphs) {
            for (std::size_t i = 0; i < paragraph.placeholders.size(); ++i) {
                if (paragraph.placeholders[i] == no_placeholder) plain += paragraph.characters[i];
            }
        }
        return plain;
    }

    void draw_glyphs(AtlasBuilder& atlas) {
        std::int64_t bytes = 0;
        const auto add = [&](const GlyphPicture& picture) {
            bytes += area_of(bounds_of(picture.image)) * std::int64_t{sizeof(Color)};
            const Cutout cutout = atlas.add(picture.image, bounds_of(picture.image));
            return Cutout{cutout.picture, {cutout.offset.x + picture.offset.x, cutout.offset.y + picture.offset.y}};
        };
        shaped_texts.glyphs.resize(glyphs.size());
        for (const auto& [key, index] : glyphs) {
            const auto [font, typeface_index, id] = key;
            const FontDef& def = open_fonts[font].def;
            const Typeface& typeface = *open_fonts[font].typefaces[typeface_index];
            const std::optional<GlyphPicture> picture = typeface.picture(id);
            if (!picture || !is_in_reach(picture->offset)) {
                add_error(problems, def.place,
                          R"(a letter of font "{}" is damaged, or past the limit of {} )"
                          R"(pixels a side; check its "file" and "size")",
                          shaped_texts.fonts[font].name, limits::glyph_side);
                return;
            }
            Glyph& glyph = shaped_texts.glyphs[index];
            glyph.face = add(*picture);
            if (def.outline > 0) glyph.outline = add(outlined(*picture, def.outline, typeface.has_hard_edges()));
            if (bytes > limits::decoded_bytes) {
                add_error(problems, def.place, R"(the letters pass the limit of {} MiB; lower "size")",
                          limits::decoded_bytes >> 20);
                return;
            }
        }
    }
};

Typesetter::Typesetter(const Node* fonts, Size screen, const GameFiles& files, Problems& problems)
    : impl_(std::make_unique<Impl>(Impl{files, problems, screen})) {
    for (auto& [name, def] : read_font_defs(fonts, problems)) {
        const int size = fitting_size(screen) * (name.text == "title" ? 2 : 1);
        Typefaces typefaces = open_typefaces(def, size, files, problems);
        impl_->shaped_texts.fonts.push_back(font_of(name.text, def, typefaces));
        impl_->open_fonts.push_back({std::move(def), std::move(typefaces)});
    }
}

Typesetter::~Typesetter() = default;

void Typesetter::set(std::string_view font, std::string_view source, int wrap, const Place& place,
                     std::span<const PlaceholderOptions> options, const Reword& reword) {
    const Place line{place.file, place.line};
    const std::optional<std::uint32_t> index = find_font(impl_->shaped_texts, font);
    if (!index) {
        std::vector<std::string> fonts;
        for (const Font& known : impl_->shaped_texts.fonts) fonts.push_back(known.name);
        add_error(impl_->problems, line, "no font \"{}\"{}", font, suggestion(font, fonts));
        return;
    }
    std::vector<TextLine>& stored = impl_->texts[impl_->key_of(*index, wrap, std::string(source))];
    const Result<std::vector<Placeholder>> spans = find_placeholders(source);
    if (!spans) {
        impl_->problems.push_back({line, impl_->shape(*index, source, wrap, line, false).problems().front().message});
        stored.assign(1, {});
        return;
    }
    if (stored.empty()) stored.resize(1);
    TextJob job{*index, source, *spans, wrap, line, reword, impl_->measure_names(*index, options)};
    job.placeholders.resize(spans->size());
    job.names.resize(spans->size());
    // A text that was set before is shaped again, so that its errors are reported at every place that uses it.
    Result<SetLines> set = impl_->shape(job);
    std::ranges::copy(set.problems(), std::back_inserter(impl_->problems));
    stored = set ? std::move(set->lines) : std::vector<TextLine>(1);
    if (!set) return;
    if (impl_->language == source_language && wrap == 0)
        impl_->source_widths[{*index, std::string(source)}] = set->width;

    // With no wrapping, a name changes the lines only if it has several lines itself.
    const auto breaks_lines = [&](const PlaceholderContents& placeholder) {
        return std::ranges::any_of(placeholder.names, [&](const std::string& name) {
            const std::vector<TextLine>* lines = impl_->lines_of_name(*index, name);
            return lines != nullptr && lines->size() > 1;
        });
    };
    const bool names_matter =
        wrap > 0 || set->width > impl_->room_for(job) || std::ranges::any_of(job.placeholders, breaks_lines);
    choose_inlined_placeholders(job.placeholders, source.size(), !names_matter);
    for (const PlaceholderContents& placeholder : job.placeholders) {
        // A running game names a plural form by a text, which shows nothing.
        for (std::size_t form = 0; placeholder.is_plural && form < placeholder.names.size(); ++form)
            impl_->texts[impl_->key_of(*index, 0, placeholder.names[form])].resize(1);
    }
    impl_->add_versions(job, 0);
    const auto overflows = [&](const PlaceholderContents& placeholder) {
        return !placeholder.is_inlined && !placeholder.is_label &&
               (placeholder.is_plural || (wrap > 0 && placeholder.width > wrap) || breaks_lines(placeholder));
    };
    if (std::ranges::any_of(job.placeholders, overflows)) {
        add_warning(impl_->problems, line,
                    "this text can show too many combinations of names to wrap them all, so a long "
                    "name may pass its edge; split it into several texts");
    }
}

std::optional<int> Typesetter::set_label(std::string_view font, const std::string& text, const std::string& shown) {
    const std::optional<std::uint32_t> index = find_font(impl_->shaped_texts, font);
    std::optional<std::u32string> characters = decode_utf8(shown);
    if (!index || !characters || shown.size() > limits::source_bytes) return std::nullopt;
    const OpenFont& open = impl_->open_fonts[*index];
    if (open.typefaces.empty()) return std::nullopt;
    const Impl::TextKey key = impl_->key_of(*index, 0, label_source(text));
    if (!impl_->texts.contains(key)) {
        characters = composed(*characters);
        std::u32string capitals = *characters;
        for (char32_t& letter : capitals) letter -= letter >= 'a' && letter <= 'z' ? 'a' - 'A' : 0;
        if (!missing_from(open, *characters).empty() && missing_from(open, capitals).empty()) characters = capitals;
        if (!impl_->missing_with_stock(*index, *characters).empty()) return std::nullopt;
        const Paragraph alone{*characters, std::vector<std::int32_t>(characters->size(), no_placeholder)};
        const std::optional<TextLine> line = impl_->line_of(*index, lay_out(alone, open.typefaces, 0, {}).front());
        if (!line) return std::nullopt;
        impl_->texts[key] = {*line};
    }
    return impl_->texts[key].front().runs.front().width;
}

void Typesetter::begin_next_language() { ++impl_->language; }

ShapedTexts Typesetter::finish(AtlasBuilder& atlas) {
    impl_->draw_glyphs(atlas);
    std::vector<Font>& fonts = impl_->shaped_texts.fonts;
    const std::vector<Font> of_one_language = fonts;
    for (LanguageId language = 0; language < impl_->language; ++language)
        fonts.insert(fonts.end(), of_one_language.begin(), of_one_language.end());
    for (auto& [key, lines] : impl_->texts) {
        const auto& [font, wrap, source] = key;
        impl_->shaped_texts.texts.push_back({font, wrap, source, std::move(lines)});
    }
    return std::move(impl_->shaped_texts);
}

}  // namespace bestiary::baker
