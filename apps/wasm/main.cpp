#include "command_line.h"

int main(int argc, char** argv) { return bestiary::cli::run_command_line(bestiary::cli::Games({}, {}), argc, argv); }
