// Finds the nearest of a list of words by edit distance.
#include "support/spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace elfc {
namespace {

size_t editDistanceIgnoringCase(std::string_view from, std::string_view to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const unsigned char letter : from) {
        size_t diagonal = row[0]++;
        for (size_t i = 0; i < to.size(); ++i) {
            const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[i]));
            const size_t best = std::min({diagonal + (same ? 0 : 1), row[i] + 1, row[i + 1] + 1});
            diagonal = std::exchange(row[i + 1], best);
        }
    }
    return row.back();
}

}  // namespace

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
    std::string_view nearest;
    size_t limit = (word.size() + 1) / 3 + 1;
    for (const std::string_view candidate : candidates) {
        const size_t distance = editDistanceIgnoringCase(word, candidate);
        if (distance < limit) {
            limit = distance;
            nearest = candidate;
        }
    }
    return nearest.empty() ? "" : "; did you mean '" + std::string(nearest) + "'?";
}

}  // namespace elfc
