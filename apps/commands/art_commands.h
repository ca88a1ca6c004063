// The commands that look at art files, or pack them. Each returns the exit status.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/math.h>

namespace bestiary::cli {

struct InspectOptions {
    std::string file;
    bool json = false;
};

struct RenderOptions {
    std::string file;
    int frame = 0;
    std::optional<std::string> name;
    std::optional<double> direction;
    std::vector<std::string> hide;
    std::optional<int> index;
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

int inspect(const InspectOptions& options);
int render(const RenderOptions& options);
int pack(const PackOptions& options);

}  // namespace bestiary::cli
