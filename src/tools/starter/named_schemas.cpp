#include "tools/starter/named_schemas.h"

#include "bake/generation/generate_keys.h"
#include "bake/sprite/sprite_keys.h"
#include "bake/text/font_keys.h"
#include "language/keys/definitions.h"

namespace bestiary::tools {

const ValueSchema& schema_called(const std::string& name) {
    using enum ValueSchema::Type;
    static const ValueSchema texts = schemas::around(list, schemas::of(text));
    static const ValueSchema sprite = schemas::text_or(schemas::table(sprite_key_docs()));
    static const ValueSchema font = schemas::either(texts, schemas::table(font_key_docs()));
    static const ValueSchema generate = schemas::table(generate_key_docs());
    static const ValueSchema handlers = schemas::around(named, schemas::either(texts, schemas::elsewhere("handlers")));
    if (name == "sprite") return sprite;
    if (name == "font") return font;
    if (name == "generate") return generate;
    return name == "level" ? level_form().schema : handlers;
}

}  // namespace bestiary::tools
