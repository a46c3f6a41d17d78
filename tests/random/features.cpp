// Chooses a program's features, and hands each its share of the style, the globals and the statements.
#include <algorithm>
#include <iterator>
#include <utility>

#include "random/generator.h"

namespace elfc::random {
namespace {

struct FeatureRow {
    Feature feature;
    const char* name;
    int percent;
};

constexpr FeatureRow kFeatures[] = {
    {Feature::Differences, "differences", 35},
    {Feature::Routes, "routes", 25},
    {Feature::Members, "members", 30},
    {Feature::Records, "records", 15},
    {Feature::Overlaps, "overlaps", 25},
    {Feature::LargeArrays, "large-arrays", 15},
    {Feature::Setjmp, "setjmp", 12},
    {Feature::Heap, "heap", 12},
    {Feature::Context, "context", 12},
    {Feature::Chains, "chains", 12},
    {Feature::Passing, "passing", 15},
    {Feature::ColdParts, "cold-parts", 10},
    {Feature::Interrupts, "interrupts", 12},
    {Feature::PlainWaits, "plain-waits", 60},  // of those with interrupts, as is the next
    {Feature::Hook, "hook", 40},
    {Feature::Wrapping, "wrapping", 20},
    {Feature::WideShifts, "wide-shifts", 12},
    {Feature::Literals, "literals", 8},
    {Feature::Overruns, "overruns", 30},  // of those with members
    {Feature::Narrow, "narrow", 0},
};

Features chooseFeatures(Dice& dice, const Features& with, const Features& without) {
    Features features = with;
    for (const FeatureRow& row : kFeatures) {
        if (row.percent && dice.percent(row.percent) && !without.count(row.feature)) features.insert(row.feature);
    }
    if (with.count(Feature::PlainWaits) || with.count(Feature::Hook)) features.insert(Feature::Interrupts);
    if (with.count(Feature::Overruns)) features.insert(Feature::Members);
    for (const Feature other : {Feature::Routes, Feature::Members, Feature::Interrupts, Feature::WideShifts}) {
        if (features.count(Feature::Narrow)) features.erase(other);
    }
    // A board has little RAM and keeps literals in ROM, and a handler has no context or records to work in.
    for (const Feature other :
         {Feature::LargeArrays, Feature::Context, Feature::Literals, Feature::Members, Feature::Records}) {
        if (features.count(Feature::Interrupts)) features.erase(with.count(other) ? Feature::Interrupts : other);
    }
    for (const Feature dependent : {Feature::PlainWaits, Feature::Hook}) {
        if (!features.count(Feature::Interrupts)) features.erase(dependent);
    }
    if (!features.count(Feature::Members)) features.erase(Feature::Overruns);
    return features;
}

// A narrow style has none, but some unions, habits and allocators bring their own.
bool hasWideIntegers(const std::string& text) {
    return text.find("long ") != std::string::npos || text.find("long)") != std::string::npos ||
           text.find('L') != std::string::npos;
}

}  // namespace

std::optional<Feature> featureNamed(const std::string& name) {
    for (const FeatureRow& row : kFeatures) {
        if (name == row.name) return row.feature;
    }
    return std::nullopt;
}

std::string nameOf(Feature feature) { return kFeatures[static_cast<int>(feature)].name; }

Program generate(uint64_t seed, const Features& with, const Features& without) {
    constexpr size_t kUsualLongestText = 6000, kTextPerFeature = 600;
    constexpr int kTriesForFeatures = 200;
    Dice dice(seed);
    Features features = chooseFeatures(dice, with, without);
    // A few long programs would take most of a campaign's time, so only one seed in ten may give one.
    const bool mayBeLong = seed % 10 == 0, mayInterruptSeldom = dice.percent(30);
    int tries = 0;
    for (size_t longest = kUsualLongestText + kTextPerFeature * features.size();; longest += longest / 100) {
        // Some sets of features hardly ever give a program that ends in time.
        if (++tries % kTriesForFeatures == 0) features = chooseFeatures(dice, with, without);
        Program program = Generator(dice, features).generate();
        program.seed = seed;
        if (!evaluate(program) || (program.interruptInterval > 1 && !mayInterruptSeldom)) continue;
        if (program.has(Feature::Narrow) && hasWideIntegers(toC(program))) continue;
        if (mayBeLong || toC(program).size() <= longest) return program;
    }
}

void Generator::leanOnFeatures() {
    if (has(Feature::Narrow)) {
        std::erase_if(style_.integers, [](Integer type) { return type == Integer::Bool || bitsOf(type) > 16; });
        style_.floats = 0;
    }
    if (has(Feature::Routes) || has(Feature::Heap) || has(Feature::Literals)) style_.pointers = dice_.pick({15, 35});
    if (has(Feature::Members)) style_.pointers = dice_.pick({0, 15, 35, 35});
    if (has(Feature::Setjmp)) style_.structs = dice_.pick({15, 35});
    if (has(Feature::WideShifts)) style_.operators.insert(style_.operators.end(), {Op::ShiftLeft, Op::ShiftRight});
    if (has(Feature::Wrapping)) style_.integers.push_back(dice_.pick({Integer::Int, Integer::Int, Integer::Long}));
    if (has(Feature::LargeArrays)) style_.lengths.push_back(largeArray()->length);
    if (has(Feature::Interrupts)) style_.lengths.resize(1);
    if (has(Feature::Interrupts) || program_.features.size() > 2) style_.statementsPerFunction = dice_.pick({2, 3, 5});
}

void Generator::addFeaturedGlobals() {
    const auto addText = [&](int length) {
        addGlobal(arrayType(integerType(Integer::Char), length), Variable::Storage::Global);
    };
    if (has(Feature::LargeArrays)) addGlobal(largeArray(), Variable::Storage::Global, 3);
    if (has(Feature::Differences) || has(Feature::Overlaps)) addText(dice_.between(6, 20));
    for (int n = has(Feature::Differences) ? 2 : 0; n--;) {
        const TypeRef type = arrayType(integerType(Integer::Char), dice_.pick({8, 24, 100, 255, 256, 257, 300, 600}));
        rulers_.push_back(variable(addVariable("h", type, Variable::Storage::Global)));
    }
    if (has(Feature::Literals)) addText(dice_.between(2, 5));
    if (has(Feature::Routes)) addRoutes();
    if (has(Feature::Setjmp)) addJumpBuffers();
    if (has(Feature::Heap)) program_.allocator = anyAllocator(dice_);
}

// None if the feature has no statement of its own, or none that suits this place.
std::optional<Statement> Generator::featuredStatement(Feature feature) {
    constexpr int kMostTripsAround = 12;
    if (function().pure || trips_ > kMostTripsAround) return std::nullopt;
    switch (feature) {
    case Feature::Differences: return dice_.percent(35) ? scatter() : overlap();
    case Feature::Routes: return dice_.percent(60) ? aliasedAccess() : dice_.percent(50) ? xorList() : byteCopy();
    case Feature::Members: return dice_.percent(35) ? memberRun() : memberPointer();
    case Feature::Records: return recordUpdate();
    case Feature::Chains: return chainOfTests();
    case Feature::ColdParts: return inMain() ? busyCalls() : coldPart();
    case Feature::Overruns: return overrun();
    case Feature::Overlaps: return overlap();
    case Feature::LargeArrays: return dice_.percent(50) ? scatter() : loop();
    case Feature::Setjmp: return attempt();
    case Feature::Heap: return heapStatement();
    case Feature::Context:
        if (!currentContext_ || !inMain()) return std::nullopt;
        return perform(assign(variable(*currentContext_), contextArgument()));
    case Feature::Interrupts: return inMain() ? std::optional(await()) : std::nullopt;
    case Feature::Wrapping: return wrappingLoop();
    case Feature::WideShifts: return wideShiftLoop();
    case Feature::Literals: return literalStatement();
    default: return std::nullopt;
    }
}

// Chance alone would leave many a program without a use of its features.
Block Generator::featuredStatements() {
    Block statements;
    for (const Feature feature : program_.features) {
        const int chance = feature == Feature::Setjmp ? 50 : inMain() || feature == Feature::ColdParts ? 90 : 20;
        const bool hasManyShapes = feature <= Feature::Overlaps;
        for (int n = hasManyShapes && inMain() ? 3 : 1; n--;) {
            if (!dice_.percent(chance)) continue;
            statementsLeft_ = dice_.between(0, 3);
            if (std::optional<Statement> made = featuredStatement(feature)) statements.push_back(*made);
        }
    }
    if (!jumpsLeft_.empty() && !function().pure && !inMain() && dice_.percent(60)) {
        statements.push_back(longJump(anyJumpBuffer()));
    }
    return statements;
}

// Makes the output depend on an integer.
void Generator::observe(const Expression& value, Block& into) {
    if (mayShow() && trips_ == 1) return into.push_back(show(value));
    const Expression target = *integerPlace(Access::Write);
    into.push_back(perform(assign(target, operation(Op::Add, {target, value}), true)));
}

void Generator::observeRow(const Expression& row, Block& into) {
    if (row.type->element->isInteger()) return observe(checksum(row, into), into);
    if (mayShow()) showRow(row, into);
}

}  // namespace elfc::random
