#include <CLI/CLI.hpp>

#include "art_commands.h"

using namespace bestiary::cli;

int main(int argc, char** argv) {
    CLI::App app("Bestiary");
    int status = 0;
    InspectOptions inspecting;
    CLI::App* command = app.add_subcommand("inspect", "List a sprite's clips, frames, times, directions and boxes");
    command->add_option("FILE", inspecting.file, "An art file or a creature's TOML file")->required();
    command->add_flag("--json", inspecting.json, "Write JSON");
    command->callback([&] { status = inspect(inspecting); });

    RenderOptions rendering;
    command = app.add_subcommand("render", "Draw one frame, untrimmed, with straight alpha");
    command->add_option("FILE", rendering.file, "An art file or a creature's TOML file")->required();
    command->add_option("--frame", rendering.frame, "The frame, from 0");
    command->add_option("--name", rendering.name, "The clip that --frame counts in");
    command->add_option("--direction", rendering.direction, "Degrees, clockwise from 0 = right");
    command->add_option("--hide", rendering.hide, "Layers to leave out")->delimiter(',');
    command->add_option("-o,--output", rendering.output, "The PNG file to write")->required();
    command->callback([&] { status = render(rendering); });
    CLI11_PARSE(app, argc, argv);
    return status;
}
