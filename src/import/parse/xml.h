// An XML file that knows its lines.
#pragma once

#include <string_view>

#include <pugixml.hpp>

#include "import/layer.h"

namespace bestiary::importers {

class XmlFile {
public:
    // Refuses what is not XML. `text` must outlive this.
    explicit XmlFile(std::string_view text);

    pugi::xml_node root() const { return document_.document_element(); }
    // Ask in the file's order. A file in UTF-16 has no lines.
    int line_of(pugi::xml_node node) { return line_at(node.offset_debug()); }

private:
    int line_at(std::ptrdiff_t offset);

    pugi::xml_document document_;
    std::string_view text_;
    std::ptrdiff_t counted_ = 0;
    int line_ = 1;
};

}  // namespace bestiary::importers
