#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

RequestTable text_requests() { return {}; }

}  // namespace bestiary::tools::editor
