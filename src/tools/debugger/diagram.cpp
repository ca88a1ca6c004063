// Implements `brain_diagram`, which writes a creature's state machine as Graphviz or Mermaid text.

#include <bestiary/tools/workbench.h>

#include <fmt/format.h>
#include <algorithm>

#include "tools/debugger/state_edges.h"

namespace bestiary {

using namespace tools;

namespace {

// Quotes and escapes the text, so that none of it is read as the diagram's own syntax.
std::string quoted_label(std::string_view text, DiagramFormat format) {
    std::string out = "\"";
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < ' ') {
            out += ' ';
        } else if (format == DiagramFormat::mermaid) {
            out += std::string_view("\"#&<>`|").find(c) == std::string_view::npos ? std::string(1, c)
                                                                                  : fmt::format("#{};", int{c});
        } else {
            out += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string(1, c);
        }
    }
    return out + '"';
}

std::string node_id(StateId state) {
    return state == no_state ? "any" : state == gone_state ? "gone" : fmt::format("s{}", state);
}

}  // namespace

std::string brain_diagram(const Content& content, KindId id, DiagramFormat format) {
    const Kind& kind = game_of(content).kind(id);
    const std::vector<StateEdge> edges = state_edges(game_of(content), kind);
    const bool is_dot = format == DiagramFormat::dot;

    std::string text =
        is_dot ? fmt::format("digraph {} {{\n    node [shape=box, style=rounded];\n", quoted_label(kind.name, format))
               : "flowchart TD\n";
    for (StateId state = 0; state < static_cast<StateId>(kind.states.size()); ++state) {
        const std::string label = quoted_label(kind.states[state].name, format);
        const bool starts = state == kind.start;
        text += is_dot ? fmt::format("    {} [label={}{}];\n", node_id(state), label, starts ? ", peripheries=2" : "")
                       : fmt::format("    {}{}{}{}\n", node_id(state), starts ? "[[" : "(", label, starts ? "]]" : ")");
    }
    for (const StateId other : {no_state, gone_state}) {
        if (std::ranges::none_of(edges, [&](const StateEdge& edge) { return edge.from == other || edge.to == other; }))
            continue;
        text += is_dot ? fmt::format("    {} [shape=plaintext];\n", node_id(other))
                       : fmt::format("    {0}(({0}))\n", node_id(other));
    }
    for (const auto& [from, to, condition] : edges) {
        const std::string label = quoted_label(condition.empty() ? "at once" : condition, format);
        text += is_dot ? fmt::format("    {} -> {} [label={}{}];\n", node_id(from), node_id(to), label,
                                     from == no_state ? ", style=dashed" : "")
                       : fmt::format("    {} {}|{}| {}\n", node_id(from), from == no_state ? "-.->" : "-->", label,
                                     node_id(to));
    }
    return is_dot ? text + "}\n" : text;
}

}  // namespace bestiary
