#include "platform/locale.h"

#include "platform/web/bridge.h"

namespace bestiary::platform {

std::string preferred_languages() { return from_page(page_languages()).value_or(""); }

}  // namespace bestiary::platform
