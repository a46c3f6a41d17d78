// What the code generator minimises: cycles weighted by how often they are spent, plus bytes.
#pragma once

#include <cstdint>

#include "ir/costs.h"

namespace elfc::codegen {

enum class Goal : uint8_t {
    Speed,
    Size,
    QuickBuild,  // -O0
};

// How time is weighed against space.
struct Tradeoff {
    Goal goal = Goal::Speed;
    double thrift = 1;      // makes every byte that many times as dear
    double shareOfRun = 1;  // see `ir::Costs`
};

using Price = ir::Cost;
using Score = int64_t;

// A weight is an estimated number of executions, scaled by the goal so that at weight 1 an instruction's time counts
// as much as one byte.
using Weight = double;

constexpr int shortJumpBytes = 2;

struct Rates {
    Score perCycle = 1;
    Score perByte = 1;

    Score operator()(Price price) const { return price.cycles * perCycle + price.bytes * perByte; }
};

}  // namespace elfc::codegen
