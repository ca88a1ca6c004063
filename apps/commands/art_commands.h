// Declares the commands that work on art and map files: `view`, `inspect`, `render` and `pack`. Each command's function
// returns the exit status. command_line.cpp describes each option.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/extensions.h>
#include <bestiary/play.h>

namespace bestiary::cli {

struct InspectArguments {
    std::string file;
    bool json = false;
    std::string graph;
};

struct RenderArguments {
    std::string file;
    int frame = 0;
    std::optional<std::string> name;
    std::optional<double> direction;
    std::vector<std::string> hide;
    std::optional<int> index;
    std::optional<std::string> level;
    bool sheet = false;
    std::string output;
};

struct PackArguments {
    std::vector<std::string> sheets;
    Size frame;
    double fps = 0;
    std::string name;
    std::string output;
};

struct ViewArguments {
    std::string file;
    std::optional<Size> frame;
    std::string level;  // A name, or a number among the levels of the file.
    RendererKind renderer = RendererKind::automatic;
    std::string web;
    Extensions extensions;
    std::vector<std::filesystem::path> allow;
};

bool names_a_gif(const std::filesystem::path& path);

int view_file(const ViewArguments& arguments);
// Implements `inspect --graph`.
int inspect_graph(const InspectArguments& options);
int inspect_map(const InspectArguments& options);
int render_map_file(const RenderArguments& options);
int inspect(const InspectArguments& options);
int render(const RenderArguments& options);
int pack(const PackArguments& options);

}  // namespace bestiary::cli
