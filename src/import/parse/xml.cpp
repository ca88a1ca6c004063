#include "import/parse/xml.h"

#include <algorithm>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "import/import_job.h"

namespace bestiary::importers {

XmlFile::XmlFile(std::string_view text) : text_(text) {
    // pugixml allocates about sixty bytes for each element, so the elements are counted roughly before parsing.
    if (std::ranges::count(text, '<') > 2 * limits::json_values)
        reject("it passes the limit of {} elements", limits::json_values);
    if (const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size()); !parsed)
        reject_at(line_at(parsed.offset), "this is not valid XML: {}", lower_case(parsed.description()));
}

// pugixml's offsets refer to the text after conversion to UTF-8, so they do not match a UTF-16 file.
int XmlFile::line_at(std::ptrdiff_t offset) {
    if (is_utf16(text_)) return 0;
    const std::ptrdiff_t end = std::clamp(offset, counted_, std::ssize(text_));
    line_ += static_cast<int>(std::count(text_.begin() + std::exchange(counted_, end), text_.begin() + end, '\n'));
    return line_;
}

}  // namespace bestiary::importers
