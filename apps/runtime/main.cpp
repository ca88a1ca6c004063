// The entry point of the runtime that `export` packages with a game that has no C++ of its own.
#include <bestiary/program.h>

int main(int argc, char** argv) { return bestiary::run({}, argc, argv); }
