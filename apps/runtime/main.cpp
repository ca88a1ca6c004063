// What plays a game with no C++ of its own, once it is exported.
#include <bestiary/program.h>

int main(int argc, char** argv) { return bestiary::run({}, argc, argv); }
