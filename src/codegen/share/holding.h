// Chooses where a register holds something that is useful at some points of a program, and lost at others.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "codegen/machine/goal.h"

namespace elfc::codegen {

class Holding {
public:
    using Point = uint32_t;
    static constexpr Point lost = 0;

    Point addPoint();
    // It is held at `point` only if it was at `earlier`, or else is loaded between them.
    void follow(Point point, Point earlier, std::optional<Score> loadPrice = std::nullopt);
    void addGain(Point point, Score gain) { points_[point].gain += gain; }

    // Finds the greatest sum of gains less loads, and gives by point whether it is held there.
    std::vector<bool> solve();

private:
    struct Edge {
        Point to = 0;
        Score room = 0;
    };
    struct Node {
        std::vector<uint32_t> edges;
        Score gain = 0;
        uint32_t search = 0;  // the last that reached it
        uint32_t reachedBy = 0;
        bool isCutOff = false;  // no flow can get from it to `lost`
    };

    void drain(Point source);

    std::vector<Node> points_ = std::vector<Node>(1);
    std::vector<Edge> edges_;  // each lies beside its reverse
    uint32_t searches_ = 0;
};

}  // namespace elfc::codegen
