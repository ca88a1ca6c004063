// The entry point of the viewer's WebAssembly program.
#include "tools/viewer/web/viewer_page.h"

int main() { return bestiary::tools::run_viewer(); }
