#include "platform/locale.h"

#include <SDL.h>

namespace bestiary::platform {

std::string preferred_languages() {
    std::string tags;
    SDL_Locale* const locales = SDL_GetPreferredLocales();
    for (const SDL_Locale* locale = locales; locale != nullptr && locale->language != nullptr; ++locale) {
        tags += (tags.empty() ? "" : ",") + std::string(locale->language);
        if (locale->country != nullptr) tags += '-' + std::string(locale->country);
    }
    SDL_free(locales);
    return tags;
}

}  // namespace bestiary::platform
