// Wraps a text while the game runs, for a screen that is narrower than the one the text was baked for.
#pragma once

#include <span>

#include "draw/layer.h"
#include "model/text.h"

namespace bestiary::draw {

struct WrappedText {
    Text text;  // It has no placeholders, because their values are written in.
    Size size;
};

// Breaks each line that is wider than `width` pixels. A line is broken at a space, and preferably at a run of several,
// which authors put between separate phrases. A word that is too wide alone is broken between its letters.
WrappedText wrap_text(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values,
                      int width);

}  // namespace bestiary::draw
