// The commands that look at one art file. Each returns the exit status.
#pragma once

#include <optional>
#include <string>
#include <vector>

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
    std::string output;
};

int inspect(const InspectOptions& options);
int render(const RenderOptions& options);

}  // namespace bestiary::cli
