#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

RequestTable job_requests() { return {}; }

}  // namespace bestiary::tools::editor
