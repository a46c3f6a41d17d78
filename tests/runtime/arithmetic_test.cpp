// The arithmetic routines of both CPUs, built for speed and for size, against the host's arithmetic.
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <iterator>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "cpu/cdp1802/descriptor.h"
#include "cpu/z80/descriptor.h"
#include "runtime/routine_runner.h"
#include "support/catch.h"

namespace elfc::tests {
namespace {

enum class Domain { None, Byte, Word, Long, Float, Scale };

// Empty where any result will do, as long as the routine returns.
using Expected = std::optional<RoutineResults>;

struct Operation {
    const char* name;
    Domain first;
    Domain second;
    Expected (*expect)(uint32_t, uint32_t);
};

float asFloat(uint32_t bits) { return std::bit_cast<float>(bits); }
Expected floatResult(float value) { return {{std::isnan(value) ? 0xFFFFFFFF : std::bit_cast<uint32_t>(value)}}; }

Expected wordProduct(uint32_t a, uint32_t b) { return {{a * b & 0xFFFF}}; }
Expected longProduct(uint32_t a, uint32_t b) { return {{a * b}}; }
Expected signedProduct(uint32_t a, uint32_t b) {
    return {{static_cast<uint32_t>(static_cast<int16_t>(a) * static_cast<int16_t>(b))}};
}

template <class Type, uint32_t Mask = 0xFFFFFFFF>
Expected quotient(uint32_t a, uint32_t b) {
    const int64_t dividend = static_cast<Type>(a), divisor = static_cast<Type>(b);
    if (divisor == 0) return {};
    return {{static_cast<uint32_t>(dividend / divisor) & Mask, static_cast<uint32_t>(dividend % divisor) & Mask}};
}

Expected shortSignedQuotient(uint32_t a, uint32_t b) {
    const Expected both = quotient<int32_t>(a, b);
    if (!both || b > 0x7FFF) return {};
    return {{both->first, both->second & 0xFFFF}};
}

Expected floatScaled(uint32_t a, uint32_t b) { return floatResult(asFloat(a) * asFloat((b << 16) + 0x3F800000)); }

Expected floatOrder(uint32_t a, uint32_t b) {
    const float x = asFloat(a), y = asFloat(b);
    return {{x == y ? 0U : x < y ? 1U : x > y ? 2U : 4U}};
}

Expected floatTruncated(uint32_t a, uint32_t) {
    const float value = asFloat(a);
    if (!(value >= -0x1p31F && value < 0x1p32F)) return {};
    return {{static_cast<uint32_t>(static_cast<int64_t>(value))}};
}

const Operation operations[] = {
    {"__mul8", Domain::Byte, Domain::Byte, wordProduct},
    {"__mul16_8", Domain::Word, Domain::Byte, wordProduct},
    {"__mul16", Domain::Word, Domain::Word, wordProduct},
    {"__umul16_32", Domain::Word, Domain::Word, longProduct},
    {"__smul16_32", Domain::Word, Domain::Word, signedProduct},
    {"__mul32_16", Domain::Long, Domain::Word, longProduct},
    {"__mul32", Domain::Long, Domain::Long, longProduct},
    {"__udivmod8", Domain::Byte, Domain::Byte, quotient<uint32_t>},
    {"__udivmod16_8", Domain::Word, Domain::Byte, quotient<uint32_t>},
    {"__udivmod16", Domain::Word, Domain::Word, quotient<uint32_t>},
    {"__sdivmod16", Domain::Word, Domain::Word, quotient<int16_t, 0xFFFF>},
    {"__udivmod32_16", Domain::Long, Domain::Word, quotient<uint32_t>},
    {"__udivmod32", Domain::Long, Domain::Long, quotient<uint32_t>},
    {"__sdivmod32_16", Domain::Long, Domain::Word, shortSignedQuotient},
    {"__sdivmod32", Domain::Long, Domain::Long, quotient<int32_t>},
    {"__fadd", Domain::Float, Domain::Float,
     [](uint32_t a, uint32_t b) { return floatResult(asFloat(a) + asFloat(b)); }},
    {"__fsub", Domain::Float, Domain::Float,
     [](uint32_t a, uint32_t b) { return floatResult(asFloat(a) - asFloat(b)); }},
    {"__fmul", Domain::Float, Domain::Float,
     [](uint32_t a, uint32_t b) { return floatResult(asFloat(a) * asFloat(b)); }},
    {"__fscale", Domain::Float, Domain::Scale, floatScaled},
    {"__fdiv", Domain::Float, Domain::Float,
     [](uint32_t a, uint32_t b) { return floatResult(asFloat(a) / asFloat(b)); }},
    {"__fcompare", Domain::Float, Domain::Float, floatOrder},
    {"__s32_to_float", Domain::Long, Domain::None,
     [](uint32_t a, uint32_t) { return floatResult(static_cast<float>(static_cast<int32_t>(a))); }},
    {"__u32_to_float", Domain::Long, Domain::None,
     [](uint32_t a, uint32_t) { return floatResult(static_cast<float>(a)); }},
    {"__float_to_u32", Domain::Float, Domain::None, floatTruncated},
};

int bitsOf(Domain domain) {
    return domain == Domain::None ? 0 : domain == Domain::Byte ? 8 : domain == Domain::Word ? 16 : 32;
}
uint32_t lowBits(int count) { return static_cast<uint32_t>((uint64_t{1} << count) - 1); }

// One of the powers of two from 2^-63 to 2^63, as __fscale takes it.
uint32_t scaleFrom(uint32_t choice) { return ((choice / 2 % 127 - 63) << 7 ^ choice % 2 << 15) & 0xFFFF; }

std::vector<uint32_t> edgeValues(Domain domain) {
    if (domain == Domain::Scale) return {scaleFrom(0), scaleFrom(1), 0, scaleFrom(252), scaleFrom(253)};
    std::vector<uint32_t> values;
    if (domain == Domain::Float) {
        for (const uint32_t exponent : {0, 1, 2, 63, 64, 103, 126, 127, 151, 158, 191, 192, 254, 255}) {
            for (const uint32_t fraction : {0, 1, 0x400000, 0x7FFFFF}) {
                values.push_back(exponent << 23 | fraction);
                values.push_back(values.back() | 0x80000000);
            }
        }
        return values;
    }
    for (const int bit : {1, 3, 7, 8, 15, 16, 24, 31}) {
        if (bit >= bitsOf(domain)) break;
        for (const uint32_t value : {lowBits(bit), lowBits(bit) + 1, lowBits(bit) + 2}) {
            values.push_back(value);
            values.push_back(-value & lowBits(bitsOf(domain)));
        }
    }
    values.push_back(0);
    return values;
}

// Operands of every length and with long runs of equal bits, which reach the short cuts, carries and ties.
class OperandSource {
public:
    uint32_t next(Domain domain, uint32_t related) {
        const int bits = bitsOf(domain);
        uint32_t value = any();
        if (domain == Domain::Scale) return scaleFrom(value);
        if (below(2)) value = below(2) ? value & any() & any() : value | any() | any();
        if (below(3) == 0) value = below(2) ? value & ~lowBits(below(24)) : value | lowBits(below(24));
        if (below(8) == 0) return (related ^ (value & lowBits(below(24))) ^ below(2) << 31) & lowBits(bits);
        if (domain != Domain::Float) {
            value &= lowBits(below(2) ? bits : below(bits + 1));
            return (below(4) == 0 ? -value : value) & lowBits(bits);
        }
        // Near the other exponent for sums, and opposite it for results at the ends of the range.
        const uint32_t other = related >> 23, near = below(61) - 30;
        const uint32_t exponents[] = {
            any(), 127 + near, 0, other + near, other + near / 8, 127 - other + near, other + 127 + near};
        return (value & 0x807FFFFF) | (exponents[below(std::size(exponents))] & 0xFF) << 23;
    }

private:
    uint32_t any() { return static_cast<uint32_t>(random_()); }
    uint32_t below(size_t limit) { return static_cast<uint32_t>(any() % limit); }

    std::mt19937 random_{1802};
};

// Describes the first wrong call, if there is one.
std::string firstFault(RoutineRunner& runner, const Operation& operation, int randomCount) {
    uint32_t a = 0, b = 0;
    const auto check = [&](uint32_t first, uint32_t second) {
        a = first;
        b = second;
        const RoutineResults results = runner.call(a, b);
        const Expected expected = operation.expect(a, b);
        if (!expected || (results.first == expected->first && results.second == expected->second)) return;
        throw std::runtime_error("it gives " + object::hex(results.first, 1) + " " + object::hex(results.second, 1) +
                                 ", not " + object::hex(expected->first, 1) + " " + object::hex(expected->second, 1));
    };
    try {
        if (operation.first == Domain::Byte) {
            for (uint32_t both = 0; both <= 0xFFFF; ++both) check(both >> 8, both & 0xFF);
            return "";
        }
        const std::vector<uint32_t> seconds = edgeValues(operation.second);
        for (const uint32_t first : edgeValues(operation.first)) {
            for (const uint32_t second : seconds) check(first, second);
        }
        OperandSource source;
        for (int count = 0; count < randomCount; ++count) {
            const uint32_t first = source.next(operation.first, 0x3F800000);
            check(first, source.next(operation.second, first));
        }
    } catch (const std::exception& error) {
        return "for " + object::hex(a, 1) + " " + object::hex(b, 1) + ", " + error.what();
    }
    return "";
}

void checkAllOperations(int randomCount) {
    const std::pair<const object::Cpu&, CpuChoice> machines[] = {
        {cdp1802::family, {}}, {z80::family, {}}, {z80::family, {"z180", {}}}, {z80::family, {"z80", {"alternate"}}}};
    for (const auto& [cpu, choice] : machines) {
        for (const Build build : {Build::ForSpeed, Build::ForSize}) {
            for (const Operation& operation : operations) {
                INFO(operation.name << " on the " << choice.variant.value_or(std::string(cpu.name))
                                    << (choice.reserved.empty() ? "" : " with --reserve")
                                    << (build == Build::ForSize ? " at -Os" : ""));
                RoutineRunner runner(cpu, build, operation.name, choice);
                CHECK(firstFault(runner, operation, randomCount) == "");
            }
        }
    }
}

// Integers of up to 1 / `divisor` of the type's bits, or floats from 1/8 to 8.
uint32_t typicalOperand(std::mt19937& random, Domain domain, int divisor) {
    const auto value = static_cast<uint32_t>(random());
    if (domain == Domain::Scale) return scaleFrom(value);
    if (domain != Domain::Float) return value & lowBits(bitsOf(domain) / divisor);
    return (value & 0x807FFFFF) | static_cast<uint32_t>(124 + random() % 6) << 23;
}

uint64_t meanCycles(RoutineRunner& runner, const Operation& operation, int firstDivisor, int secondDivisor) {
    constexpr int calls = 2000;
    std::mt19937 random(80);
    const uint64_t before = runner.cycles();
    for (int count = 0; count < calls; ++count) {
        const uint32_t first = typicalOperand(random, operation.first, firstDivisor);
        runner.call(first, typicalOperand(random, operation.second, secondDivisor));
    }
    return (runner.cycles() - before) / calls;
}

}  // namespace

TEST_CASE("arithmetic routines agree with the host") { checkAllOperations(5000); }

TEST_CASE("products by the table of squares agree with the host") {
    for (const Operation& operation : operations) {
        if (std::string(operation.name).find("mul") == std::string::npos) continue;
        INFO(operation.name);
        RoutineRunner runner(cdp1802::family, Build::WithSquares, operation.name);
        CHECK(firstFault(runner, operation, 5000) == "");
    }
}

TEST_CASE("arithmetic campaign", "[.]") { checkAllOperations(200000); }

// Prints the table of docs/runtime.md.
TEST_CASE("arithmetic cycles", "[.]") {
    for (const Operation& operation : operations) {
        std::string row = "| `" + std::string(operation.name) + "` |";
        for (const object::Cpu& cpu : {std::cref(cdp1802::family), std::cref(z80::family)}) {
            RoutineRunner runner(cpu, Build::ForSpeed, operation.name);
            for (const auto& [first, second] : {std::pair{2, 2}, std::pair{1, 2}, std::pair{1, 1}}) {
                row += " " + std::to_string(meanCycles(runner, operation, first, second)) + " |";
            }
            const RoutineRunner small(cpu, Build::ForSize, operation.name);
            CHECK(small.bytes() <= runner.bytes());
            row += " " + std::to_string(runner.bytes()) + " / " + std::to_string(small.bytes()) + " |";
        }
        RoutineRunner z180(z80::family, Build::ForSpeed, operation.name, {"z180", {}});
        row += " " + std::to_string(meanCycles(z180, operation, 1, 1)) + " |";
        std::puts(row.c_str());
    }
}

}  // namespace elfc::tests
