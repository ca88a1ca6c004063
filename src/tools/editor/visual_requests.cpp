#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

RequestTable visual_requests() { return {}; }

}  // namespace bestiary::tools::editor
