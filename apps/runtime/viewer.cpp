// The viewer, in a browser.
#include "player/web/viewer_page.h"

int main() { return bestiary::run_viewer(); }
