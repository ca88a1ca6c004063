// The entry point of the `bestiary` program.
#include "built_in_games.h"
#include "command_line.h"

int main(int argc, char** argv) {
    using namespace bestiary::cli;
    return run_command_line(Games(built_in_games(), built_in_templates()), argc, argv);
}
