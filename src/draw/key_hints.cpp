#include "draw/key_hints.h"

#include <algorithm>
#include <utility>

#include "model/key_positions.h"

namespace bestiary::draw {
namespace {

bool has_key_hint(const Wording& wording) {
    return std::any_of(wording.placeholders.begin(), wording.placeholders.end(),
                       [](const PlaceholderExpr& placeholder) { return placeholder.key_hint.has_value(); });
}

const KeyLabel& label_in_use(const Simulation& sim, std::size_t key_hint, const DevicesInUse& devices) {
    const KeyHint& hint = (devices.rebound != nullptr ? devices.rebound->key_hints
                                                      : sim.game->interface.key_hints)[key_hint + language_of(sim)];
    return hint.labels[static_cast<std::size_t>(devices.players[static_cast<std::size_t>(hint.control.player)])];
}

// Narrows one element to its labels, and returns the pixels that this saves. It sets `placed.element` to null to mark a
// plain text whose key hints all name controls that the device lacks.
int narrow(const Simulation& sim, const DevicesInUse& devices, Placed& placed) {
    const Element& element = *placed.element;
    if (!has_key_hint(element) && element.variants.empty()) return 0;
    const Parts parts = labelled_parts(sim, element, devices);
    const Wording& wording = *parts.wording;
    if (!has_key_hint(wording)) return 0;
    const auto names_a_control = [&](const PlaceholderExpr& placeholder) {
        return placeholder.key_hint && !label_in_use(sim, *placeholder.key_hint, devices).is_missing;
    };
    const bool is_only_text = !placed.is_target() && parts.icons == 0 && parts.bar.width == 0 && parts.area.width == 0;
    if (is_only_text && std::none_of(wording.placeholders.begin(), wording.placeholders.end(), names_a_control))
        placed.element = nullptr;
    // Content that the simulation has widened, to line up with its neighbours, stays where it is.
    if (placed.choice >= 0 && placed.inner.width > parts_of(sim, element, game_slot, language_of(sim)).size().width)
        return 0;
    const int width = placed.element != nullptr ? parts.size().width : 0;
    return std::exchange(placed.inner.width, width) - width;
}

}  // namespace

Parts labelled_parts(const Simulation& sim, const Element& element, const DevicesInUse& devices, Slot self,
                     const Value* stored) {
    Parts parts = parts_of(sim, element, self, language_of(sim), stored);
    const Wording& wording = *parts.wording;
    if (!wording.text || !has_key_hint(wording)) return parts;
    const ShapedTexts& shaped_texts = sim.game->package.shaped_texts;
    const KeyPositions keys(controls_in_use(*sim.game, devices), devices.keyboard);
    for (std::size_t i = 0; i < wording.placeholders.size(); ++i) {
        const std::optional<std::size_t> key_hint = wording.placeholders[i].key_hint;
        if (!key_hint) continue;
        LabelTexts& texts = parts.placeholders[i].label.emplace();
        for (const LabelPart& part : label_in_use(sim, *key_hint, devices).parts) {
            const std::string cap = part.key ? key_cap(keys.position_of(*part.key), devices.keyboard) : "";
            texts.add(
                part.key
                    ? find_text(shaped_texts, shaped_texts.texts[part.text].font, label_source(cap)).value_or(part.text)
                    : part.text);
        }
    }
    parts.text = measure(shaped_texts, *parts.shaped, parts.placeholders);
    return parts;
}

void fit_to_labels(const Simulation& sim, Layout& layout, const DevicesInUse& devices) {
    std::vector<Placed>& all = layout.all;
    const auto keeps_box = [](const Placed& placed) { return placed.is_target() || placed.element->grid != 0; };
    // Each pass handles one row, from `first` to `end`: an element, and those that are `beside` it. A row with a button
    // is not closed up, so that the button stays where the simulation expects taps. Nor is a row of a grid.
    for (auto first = all.begin(), end = first; first != all.end(); first = end) {
        const Anchor anchor = first->element->at;
        const int column = column_of(anchor);
        end = std::find_if(first + 1, all.end(),
                           [&](const Placed& next) { return !next.beside || next.element->at != anchor; });
        const bool is_fixed = std::any_of(first, end, keeps_box);
        int saved = 0;
        for (auto placed = first; placed != end; ++placed) {
            const bool is_centred = keeps_box(*placed);
            const int spare = narrow(sim, devices, *placed);
            const int shift = is_centred ? spare / 2 : is_fixed ? spare * column / 2 : -saved;
            placed->inner.x += shift;
            saved += spare;
            if (is_centred) continue;
            placed->box.x += shift;
            placed->box.width -= spare;
        }
        for (auto placed = first; placed != end && !is_fixed; ++placed) {
            placed->inner.x += saved * column / 2;
            placed->box.x += saved * column / 2;
        }
    }
    std::erase_if(all, [](const Placed& placed) { return placed.element == nullptr; });
}

}  // namespace bestiary::draw
