// Chooses the sequences that become subroutines, and the places that call each.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "codegen/machine/goal.h"
#include "codegen/share/repeats.h"

namespace elfc::codegen {

class Dictionary {
public:
    static constexpr int longestSequence = 40;

    // An instruction. One of no kind ends a run, and the last must be such.
    struct Step {
        Token kind = noToken;
        Token operand = noToken;  // if it has one that may be left behind, after the call
        Price toPassOperand;      // what that adds to a call
        Weight weight = 0;
        bool mayStart = true;
    };
    // What becomes of a sequence.
    struct Shape {
        Price change;  // at a place that calls it
        int bodyBytes = 0;
        int passingSteps = longestSequence;  // later ones may not be reached, so their operands must be in the body
    };
    // A way to call, which adds to each shape. Those that come first are better, and go to the most used entries.
    struct Tier {
        Price call;
        int bodyBytes = 0;
        size_t room = SIZE_MAX;
    };
    struct Rules {
        std::function<std::optional<Shape>(uint32_t start, int length)> shapeOf;  // the same for the same kinds
        std::vector<Tier> tiers;
        int instructionCycles = 1;
    };
    struct Use {
        uint32_t start = 0;
        Score gain = 0;
    };
    struct Entry {
        int length = 0;
        uint64_t passed = 0;  // a bit for each step whose operand follows the call
        size_t tier = 0;
        Shape shape;
        std::vector<Use> uses;  // no two overlap, nor do those of different entries

        bool passes(int step) const { return (passed >> step & 1) != 0; }
        bool passesTooLate() const { return passed >> shape.passingSteps != 0; }
    };

    Dictionary(std::vector<Step> steps, Rules rules);

    // Adds and removes entries while that pays. It may be run again once starts are forbidden.
    void improve();
    void forbid(const std::function<bool(uint32_t start)>& isForbidden);
    std::vector<Entry> entries() const;  // the most used first
    Score gain() const;

private:
    struct Run {
        uint32_t begin = 0;
        uint32_t end = 0;
    };
    struct Candidate {
        Entry entry;  // its uses are all the places that it fits
        Score gain = 0;
    };
    struct Pin;

    Score scoreOf(int bytes) const;
    Score costOf(const Entry& entry) const;
    Score gainAt(uint32_t start, const Entry& entry) const;
    Score parse(uint32_t run);
    Score reparse(const Entry& entry);
    Score attach(uint32_t entry);
    Score detach(uint32_t entry);
    Candidate bestOf(const Repeats::Family& family, size_t tier);
    void chooseOperands(Entry entry, Candidate& best);
    std::optional<Pin> bestPin(const Entry& entry);
    void extend(size_t tier);
    void prune();
    void rank();
    std::vector<std::vector<Use>> usesByEntry() const;

    std::vector<Step> steps_;
    Rules rules_;
    Repeats repeats_;
    std::vector<Repeats::Family> hopeful_;
    std::vector<Run> runs_;
    std::vector<Entry> entries_;  // their uses are all the places that they fit
    std::vector<bool> isChosen_;
    // By step:
    std::vector<Rates> rates_;
    std::vector<uint32_t> runOf_;
    std::vector<std::vector<uint32_t>> fitting_;  // the chosen entries that may start there
    std::vector<Score> before_;                   // the most that they gain in its run before it
    std::vector<Score> after_;                    // and from it on
    std::vector<Score> sums_;                     // by operand; all 0 between uses
};

}  // namespace elfc::codegen
