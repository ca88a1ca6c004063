// The viewer, in a browser.
#include "tools/viewer/web/viewer_page.h"

int main() { return bestiary::tools::run_viewer(); }
