// The commands that look at art and maps, or pack art. Each returns the exit status.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/extensions.h>
#include <bestiary/play.h>

namespace bestiary::cli {

struct InspectOptions {
    std::string file;
    bool json = false;
    std::string graph;
};

struct RenderOptions {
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

struct PackOptions {
    std::vector<std::string> sheets;
    Size frame;
    double fps = 0;
    std::string name;
    std::string output;
};

struct ViewArguments {
    std::string file;
    std::optional<Size> frame;
    int level = 0;
    RendererKind renderer = RendererKind::automatic;
    std::string web;
    Extensions extensions;
    std::vector<std::filesystem::path> allow;
};

bool names_a_gif(const std::filesystem::path& path);

int view_file(const ViewArguments& arguments);
int inspect_brain(const InspectOptions& options);
int inspect_map(const InspectOptions& options);
int render_map_file(const RenderOptions& options);
int inspect(const InspectOptions& options);
int render(const RenderOptions& options);
int pack(const PackOptions& options);

}  // namespace bestiary::cli
