// An XML document, parsed by pugixml, that can tell the line of each node for error messages.
#pragma once

#include <string_view>

#include <pugixml.hpp>

#include "import/layer.h"

namespace bestiary::importers {

class XmlFile {
public:
    // Parses `text`, which must outlive this object. Throws `ImportError` if it is not valid XML.
    explicit XmlFile(std::string_view text);

    pugi::xml_node root() const { return document_.document_element(); }
    // Returns a node's line, or 0 in a UTF-16 file. Lines are counted forwards only, so ask for nodes in the order of
    // the file.
    int line_of(pugi::xml_node node) { return line_at(node.offset_debug()); }

private:
    int line_at(std::ptrdiff_t offset);

    pugi::xml_document document_;
    std::string_view text_;
    std::ptrdiff_t counted_ = 0;
    int line_ = 1;
};

}  // namespace bestiary::importers
