// The viewer, in a browser.
#include "tools/viewer/web/viewer_page.h"

int main() { return bestiary::run_viewer(); }
