#include <bestiary/renderer.h>

#include "render/soft/reference.h"

namespace bestiary {

struct SoftRenderer::Impl {
    const Atlas& atlas;
    Workers* workers;
};

SoftRenderer::SoftRenderer(const Atlas& atlas, Workers* workers) : impl_(new Impl{atlas, workers}) {}
SoftRenderer::~SoftRenderer() = default;

void SoftRenderer::draw(const DrawList& list, Image& target) { target = soft::draw_reference(list, impl_->atlas); }

}  // namespace bestiary
