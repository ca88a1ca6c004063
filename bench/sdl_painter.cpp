// The peer of `scene`: draws the same quads with SDL 2's software routines, in the fastest way that SDL offers for
// each. It knows only what that workload uses, which is flips, flashes, and rotated quads with a tint.
#include <cmath>
#include <cstdint>
#include <unordered_map>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "painter.h"

namespace bestiary::bench {
namespace {

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

SdlSurface make_surface(Size size, SDL_PixelFormatEnum format) {
    return {SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, format), SDL_FreeSurface};
}

// Converts a premultiplied texel to straight ARGB, with the flash mixed in.
std::uint32_t sdl_pixel(Color texel, Color flash) {
    if (texel.a == 0) return 0;
    const auto channel = [&](int own, int flashed) {
        const int straight = (own * 255 + texel.a / 2) / texel.a;
        return static_cast<std::uint32_t>((straight * (255 - flash.a) + flashed * flash.a + 127) / 255);
    };
    return std::uint32_t{texel.a} << 24 | channel(texel.r, flash.r) << 16 | channel(texel.g, flash.g) << 8 |
           channel(texel.b, flash.b);
}

class SdlPainter final : public Painter {
public:
    void use(const Atlas& atlas) override { atlas_ = &atlas; }

    // The floor covers the whole picture, so it is not cleared.
    void draw(const DrawList& list) override {
        if (!screen_) {
            screen_ = make_surface(list.size, SDL_PIXELFORMAT_XRGB8888);
            renderer_.reset(SDL_CreateSoftwareRenderer(screen_.get()));
        }
        for (const Quad& quad : list.quads) quad.rotation == 0 && quad.tint == white ? blit(quad) : copy_rotated(quad);
    }

    Image picture() override {
        Image image({screen_->w, screen_->h});
        SDL_ConvertPixels(image.width, image.height, screen_->format->format, screen_->pixels, screen_->pitch,
                          SDL_PIXELFORMAT_RGBA32, image.pixels.data(), image.width * 4);
        return image;
    }

private:
    // Copies a picture out of the atlas, already flipped and flashed. An opaque one is marked as needing no blending.
    SdlSurface cut_out(const Quad& quad) const {
        const auto& [page, rect] = atlas_->region(quad.picture);
        SdlSurface surface = make_surface({rect.width, rect.height}, SDL_PIXELFORMAT_ARGB8888);
        bool is_opaque = true;
        auto* pixel = static_cast<std::uint32_t*>(surface->pixels);
        for (int y = 0; y < rect.height; ++y) {
            for (int x = 0; x < rect.width; ++x) {
                const Color texel = atlas_->pages[page].at(rect.x + (quad.flip_x ? rect.width - 1 - x : x), rect.y + y);
                *pixel++ = sdl_pixel(texel, quad.flash);
                is_opaque = is_opaque && texel.a == 255;
            }
        }
        if (is_opaque) surface.reset(SDL_ConvertSurface(surface.get(), screen_->format, 0));
        SDL_SetSurfaceBlendMode(surface.get(), is_opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        return surface;
    }

    void blit(const Quad& quad) {
        const std::uint32_t key =
            static_cast<std::uint32_t>(quad.picture) << 2 | (quad.flip_x ? 2U : 0U) | (quad.flash.a != 0 ? 1U : 0U);
        auto found = surfaces_.find(key);
        if (found == surfaces_.end()) {
            found = surfaces_.emplace(key, cut_out(quad)).first;
            SDL_SetSurfaceRLE(found->second.get(), 1);
        }
        SDL_Surface* surface = found->second.get();
        const float left = quad.at.x - (quad.flip_x ? static_cast<float>(surface->w) - quad.pivot.x : quad.pivot.x);
        SDL_Rect place{static_cast<int>(std::lround(left)), static_cast<int>(std::lround(quad.at.y - quad.pivot.y))};
        SDL_BlitSurface(surface, nullptr, screen_.get(), &place);
    }

    // Only SDL's renderer can rotate. Its textures are freed with it.
    void copy_rotated(const Quad& quad) {
        SDL_Texture*& texture = textures_[quad.picture];
        if (texture == nullptr) texture = SDL_CreateTextureFromSurface(renderer_.get(), cut_out(quad).get());
        const Rect rect = atlas_->region(quad.picture).rect;
        const SDL_FRect place{quad.at.x - quad.pivot.x, quad.at.y - quad.pivot.y, static_cast<float>(rect.width),
                              static_cast<float>(rect.height)};
        const SDL_FPoint pivot{quad.pivot.x, quad.pivot.y};
        SDL_SetTextureColorMod(texture, quad.tint.r, quad.tint.g, quad.tint.b);
        SDL_SetTextureAlphaMod(texture, quad.tint.a);
        SDL_RenderCopyExF(renderer_.get(), texture, nullptr, &place, quad.rotation, &pivot, SDL_FLIP_NONE);
        SDL_RenderFlush(renderer_.get());
    }

    const Atlas* atlas_ = nullptr;
    SdlSurface screen_{nullptr, SDL_FreeSurface};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
    std::unordered_map<std::uint32_t, SdlSurface> surfaces_;
    std::unordered_map<PictureId, SDL_Texture*> textures_;
};

}  // namespace

std::unique_ptr<Painter> make_sdl_painter() { return std::make_unique<SdlPainter>(); }

}  // namespace bestiary::bench
