// Gives the length of the shortest path between two nodes of a large graph, after looking at few of them.
//
// The nodes are removed (contracted) one by one, and the neighbours of each are joined by shortcuts that keep all
// distances as they were. Any shortest path can then be written as one that climbs through ever later nodes, and comes
// down again. The later nodes that a node can climb to all lie on one chain, which ends at the root of its component.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/layer.h"

namespace bestiary::sim {

class ContractionHierarchy {
public:
    using Node = std::uint32_t;
    struct Edge {
        Node to = 0;
        std::uint32_t cost = 0;
    };

    // Starts a new graph with no edges. Call `connect` for each edge, and then `contract`.
    void reset(std::size_t nodes);
    void connect(Node a, Node b, std::uint32_t cost);
    void contract();

    // Returns the edges that `connect` has given the node, sorted by the node that they lead to.
    const std::vector<Edge>& edges_of(Node node) const { return vertices_[node].edges; }
    // Two nodes have the same root exactly if a path joins them.
    Node root_of(Node node) const { return vertices_[node].root; }

    void set_goal(Node goal);
    // The node must have the same root as the goal. After the first call, those for nodes near it are cheap.
    std::uint32_t distance_to_goal(Node node);

private:
    struct Vertex {
        std::vector<Edge> edges;
        std::vector<Edge> upward;  // The edges and shortcuts to the nodes that were contracted later.
        Node parent = 0;           // The earliest of those nodes. A root is its own parent.
        Node root = 0;
        std::uint32_t turn =
            0;  // While contracting: the last round that changed it. Afterwards: its place in `order_`.
        std::uint32_t query = 0;  // The value of `queries_` when its distance was last worked out.
    };

    void bypass(Node node, Edge neighbour);

    std::vector<Vertex> vertices_;
    std::vector<Node> order_;  // The nodes in the order of their contraction.
    std::vector<Node> pending_;
    std::vector<Edge> merged_;
    std::vector<std::uint32_t> from_goal_;  // By node: the length of the shortest climb from the goal.
    std::vector<std::uint32_t> distances_;  // By node.
    Node goal_ = 0;
    std::uint32_t queries_ = 0;
};

}  // namespace bestiary::sim
