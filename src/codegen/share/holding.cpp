// This is a minimum cut. Gains flow backwards through the program to where the value is lost, and a load lets only its
// price through. The value is held at each point from which no more could flow.
#include "codegen/share/holding.h"

#include <algorithm>
#include <limits>

namespace elfc::codegen {

Holding::Point Holding::addPoint() {
    points_.emplace_back();
    return static_cast<Point>(points_.size() - 1);
}

void Holding::follow(Point point, Point earlier, std::optional<Score> loadPrice) {
    points_[point].edges.push_back(static_cast<uint32_t>(edges_.size()));
    edges_.push_back({earlier, loadPrice.value_or(std::numeric_limits<Score>::max() / 2)});
    points_[earlier].edges.push_back(static_cast<uint32_t>(edges_.size()));
    edges_.push_back({point, 0});
}

// Sends what it can of the point's gain along one shortest path.
void Holding::drain(Point source) {
    std::vector<Point> reached{source};
    points_[source].search = ++searches_;
    for (size_t i = 0; i < reached.size() && points_[lost].search != searches_; ++i) {
        for (const uint32_t edge : points_[reached[i]].edges) {
            Node& next = points_[edges_[edge].to];
            if (edges_[edge].room == 0 || next.search == searches_ || next.isCutOff) continue;
            next.search = searches_;
            next.reachedBy = edge;
            reached.push_back(edges_[edge].to);
        }
    }
    if (points_[lost].search != searches_) {
        for (const Point point : reached) points_[point].isCutOff = true;
        return;
    }
    std::vector<uint32_t> path;
    for (Point point = lost; point != source; point = edges_[path.back() ^ 1].to)
        path.push_back(points_[point].reachedBy);
    Score flow = points_[source].gain;
    for (const uint32_t edge : path) flow = std::min(flow, edges_[edge].room);
    for (const uint32_t edge : path) {
        edges_[edge].room -= flow;
        edges_[edge ^ 1].room += flow;
    }
    points_[source].gain -= flow;
}

std::vector<bool> Holding::solve() {
    for (Point point = lost + 1; point < points_.size(); ++point)
        while (points_[point].gain > 0 && !points_[point].isCutOff) drain(point);
    std::vector<bool> isHeld(points_.size(), true);
    isHeld[lost] = false;
    for (std::vector<Point> open{lost}; !open.empty();) {
        const Point point = open.back();
        open.pop_back();
        for (const uint32_t edge : points_[point].edges) {
            const Point later = edges_[edge].to;
            if (!isHeld[later] || edges_[edge ^ 1].room == 0) continue;
            isHeld[later] = false;
            open.push_back(later);
        }
    }
    return isHeld;
}

}  // namespace elfc::codegen
