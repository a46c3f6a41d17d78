// Where a pointer may point. Every pass asks here, and this is the whole rule:
//
// - An address points into an object whose address has flowed into it: through arithmetic, memory or calls.
// - The heap, all fixed addresses and all exposed objects are one region. A computed address that may point into that
//   region, or that may be a mere number, may point anywhere in it.
// - The address of a member stays in that member, if no arithmetic is done on it, or if it is an array that the
//   program shows no sign of leaving.
//
// An object is exposed if the program may see its address as an integer or as bytes. So a pointer that is made from
// those is right by whatever route they came, text and tests included.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

#include "ir/analysis/call_graph.h"
#include "optimize/analysis/members.h"
#include "optimize/analysis/object_set.h"

namespace elfc::optimize {

// An object is a variable, a local or a function. A target is an object, or in source code also a part of one. The
// order of instructions plays no part.
class PointsTo {
public:
    static constexpr int outside = 0;   // the heap, fixed addresses and imported variables
    static constexpr int literals = 1;  // all that are neither written nor exposed

    enum class Code : uint8_t {
        // As the front end wrote it: a sum's pointer comes first, and conversions have their marks. Numbers carry no
        // address, and the analysis finds which objects are exposed. Each literal is an object.
        Source,
        Rewritten,  // any term of a sum may be its pointer, and symbols say whether they are exposed
    };

    PointsTo(const ir::Module& module, const ir::CallGraph& graph, Code code = Code::Rewritten);

    int objectOf(const ir::Symbol* symbol) const { return objects_.at(symbol); }
    ir::Symbol* symbolOf(int object) const { return symbols_[object]; }  // null for the two above
    const Part& partOf(int target) const { return parts_[target]; }
    const ir::Member& wayTo(int target) const { return ways_[target]; }  // one expression's, if the target is a part
    // Of an access to a target; a size of 0 is unknown. What does not stay in a part may lie anywhere in its object.
    bool staysIn(int target, const ir::Member& member, int size) const;
    Part partTouched(int target, const ir::Member& member, int size) const;
    const ObjectSet& everything() const { return everything_; }

    // These take a value that was used as an address when the analysis was made.
    const ObjectSet& targetsOf(ir::Value address) const;
    const ObjectSet& sourcesOf(ir::Value address) const;     // by the first half of the rule alone
    ir::Symbol* onlyTargetOf(ir::Value address) const;       // or null
    std::optional<int> onlyPartOf(ir::Value pointer) const;  // of any value, if it is that target's or null
    bool mayBeNumber(ir::Value value) const { return hasGivenUp_ || nodes_[nodeOf(value)].kinds; }  // of a result
    // Whether the program may have made it from numbers alone. Only code that has its marks shows that.
    bool mayBeFixed(ir::Value address) const;

    const ObjectSet& exposed() const { return setOf(exposedNode_); }
    const ObjectSet& escaped() const { return setOf(escapedNode_); }  // what code outside the module can reach
    // The part of it that assembly, foreign objects or a fixed address have been given.
    const ObjectSet& handedOut() const;
    const ObjectSet& storedOutside() const { return setOf(storedOutsideNode_); }

private:
    friend class OnlyAddresses;

    static constexpr int none = -1;
    static constexpr size_t mostParts = 2000;

    // What a value may be, besides a pointer to its targets.
    enum Kind : uint8_t {
        Number = 1,
        Negated = 2,  // a number minus a pointer, so that adding a pointer may leave a number
        Fixed = 4,
    };
    // How a node gets its kinds.
    enum class Rule : uint8_t { Union, Sum, Difference, Never };

    // The nodes for what is read and written through a pointer as one member.
    struct Port {
        ir::Member member;
        int size = 0;  // in source code, of accesses that name no member
        int loaded = none;
        int stored = none;

        bool isLike(const Port& other) const { return member == other.member && size == other.size; }
    };
    // The nodes for what one member of an object may hold. Cells that may overlap feed each other.
    struct Cell {
        Part part;
        int written = none;
        int readable = none;
    };
    struct Copied {
        Part from;
        Part to;
    };
    struct Memory {
        std::vector<Cell> cells;
        std::vector<Copied> copies;  // into it
    };
    // An instruction that copies a fixed number of bytes, pointers as pointers.
    struct StructCopy {
        int size = 0;
        int all = none;    // what it reads
        int mixed = none;  // what it reads from other than `sources`
        std::vector<Part> sources = {};
        std::vector<Part> destinations = {};
    };
    struct CopyEnd {
        int copy = 0;
        bool isSource = false;
    };
    // What a node does to the targets that arrive.
    struct Step {
        enum class Kind : uint8_t {
            Enter,     // a member
            Move,      // by arithmetic
            Leave,     // any part, for the whole object
            AsNumber,  // in rewritten code: a number can be the address only of an exposed object
        };

        Kind kind = Kind::Leave;
        ir::Member member = {};
        bool isArray = false;
        ObjectSet seen = {};
    };
    struct Node {
        ObjectSet targets;
        std::vector<int> flowsTo;
        int left = none;  // of a Sum or a Difference
        int right = none;
        int pointer = none;  // its place in `pointers_`
        int step = none;     // its place in `steps_`
        uint8_t kinds = 0;
        Rule rule = Rule::Union;
        bool isQueued = false;
    };
    // A value that is used as an address.
    struct Pointer {
        int node = none;
        bool isComputed = false;
        bool isVolatile = false;  // of a store through it
        bool isFixed = false;
        bool isStray = false;  // it can hold no object's address, yet the program follows it
        ObjectSet reached;     // all that it may point to; their loads, stores and calls have their edges
        std::vector<Port> ports;
        std::vector<const ir::Instruction*> calls;
        std::vector<CopyEnd> copies;
    };
    // Calls with the same targets meet here, so that their edges number the calls plus the targets, not their product.
    struct CallHub {
        int result = none;
        int firstArgument = none;
        std::vector<int> others;  // the targets that need more than parameters and a result
    };
    // An address or a zero. It needs no edge, since it never changes.
    struct ConstantFlow {
        ir::Value value;
        int to = none;
    };
    struct FunctionNodes {
        int result = 0;
        int firstParameter = 0;
        int firstInstruction = 0;
    };

    // points_to.cpp: the graph, and its solution.
    static int addressOf(int object) { return object; }
    const ObjectSet& setOf(int node) const { return hasGivenUp_ ? everything_ : nodes_[node].targets; }
    int addNodes(size_t count, uint8_t kinds = 0);
    Pointer& pointerAt(int node);
    int portOf(int node, const Port& wanted, int Port::*direction);
    void flow(int from, int to);
    void pass(int from, int to);
    void enqueue(int node);
    void connect(Pointer& pointer);
    void connect(const Port& port, const std::vector<int>& objects);
    Port hubFor(const std::vector<int>& objects, const Port& wanted);
    void solve();

    // points_to_parts.cpp
    int targetFor(Part part, const ir::Member& way);
    int targetAfter(const Step& step, int target);
    void setStep(int node, Step step);
    bool addTargets(Node& node, const ObjectSet& targets);

    // points_to_overruns.cpp
    void followOverruns(const ir::Module& module);

    // points_to_cells.cpp
    bool isWhole(const Part& part) const;
    bool mayOverlap(const Part& a, const Part& b) const;
    Cell cellOf(const Part& part);
    Cell cellOf(int object) { return cellOf(Part(parts_[object])); }
    void addInitialValue(const ir::Global& global, const Cell& cell);
    void addCopied(Copied copied, const Cell& cell);
    void connectCopy(StructCopy& copy, bool isSource, const Part& part);

    // points_to_flows.cpp: the edges that the program makes.
    int nodeOf(ir::Value value) const;
    int operandNode(ir::Value value) const;
    int pointerNode(ir::Value address);
    void flowValue(ir::Value value, int to);
    void numberObjects(const ir::Module& module);
    void addSymbol(ir::Symbol& symbol, const ir::CallGraph& graph);
    void addInstruction(ir::Instruction& instruction, const FunctionNodes& own);
    void addVariadicArea(const ir::Instruction& area, const FunctionNodes& own);
    void addMadePointers(const ir::Module& module);
    void addStrayPointers(const ir::Module& module);
    std::optional<Part> partAt(ir::Value address, int size) const;
    bool addStructCopy(const ir::Instruction& copy);
    int contentsAt(const ir::Instruction& access, size_t address, int Port::*direction);
    void addAccess(const ir::Instruction& access, int node);
    void addSum(ir::Instruction& sum, int node);
    void addArithmetic(const ir::Instruction& instruction, int node);
    void combine(Rule rule, int left, int right, int node);
    void connectCall(const ir::Instruction& call, int object);
    void connectCall(const ir::Instruction& call, const std::vector<int>& objects);
    CallHub makeHub(const std::vector<int>& objects, int argumentCount);
    void openUp(const ir::Function& function);

    const Code code_;
    std::unordered_map<const ir::Symbol*, int> objects_;
    std::vector<ir::Symbol*> symbols_;  // by target
    std::vector<Part> parts_;           // likewise
    std::vector<ir::Member> ways_;      // likewise
    std::map<Part, int> partTargets_;
    std::vector<Step> steps_;
    std::unordered_map<const ir::Function*, FunctionNodes> functions_;
    std::deque<Node> nodes_;
    std::deque<Pointer> pointers_;
    std::deque<StructCopy> copies_;
    std::vector<Memory> memories_;                              // by object
    std::map<std::pair<std::vector<int>, int>, CallHub> hubs_;  // by targets and number of arguments
    std::map<std::vector<int>, std::vector<Port>> portHubs_;    // by their objects
    std::vector<ConstantFlow> constantFlows_;
    std::vector<int> sums_;
    std::deque<int> queue_;
    ObjectSet everything_;
    ObjectSet mentioned_;  // the objects whose address is a value somewhere
    int numberNode_ = none;
    int fixedNode_ = none;
    int exposedNode_ = none;
    int escapedNode_ = none;
    int handedOutNode_ = none;
    int storedOutsideNode_ = none;
    bool isInLibrary_ = false;  // of the symbol whose edges are being added
    bool makesFixedAddresses_ = false;
    bool callsForeignCode_ = false;
    long long workLeft_ = 0;
    bool hasGivenUp_ = false;
};

}  // namespace elfc::optimize
