// Andersen's analysis. Each value and each member of an object is a node with a set of objects, and sets flow along
// edges. Whenever a pointer gains a target, its loads, stores and calls gain edges to that target. Past a fixed amount
// of work for each node, the analysis gives up and says that any pointer reaches anything.
#include "optimize/analysis/points_to.h"

#include <algorithm>
#include <utility>

#include "ir/analysis/indexing.h"
#include "ir/rewrite/rewrite.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr long long workPerNode = 300;
constexpr size_t mostDirectTargets = 4;
constexpr size_t mostPorts = 48;  // further members count as the whole object

}  // namespace

PointsTo::PointsTo(const Module& module, const CallGraph& graph, Code code) : code_(code) {
    numberObjects(module);
    numberNode_ = addNodes(1, Number);
    fixedNode_ = addNodes(1, Fixed);
    flow(addressOf(outside), fixedNode_);
    for (int* node : {&exposedNode_, &escapedNode_, &handedOutNode_, &storedOutsideNode_}) {
        nodes_[*node = addNodes(1)].rule = Rule::Never;
        if (code == Code::Source) setStep(*node, {Step::Kind::Leave});
    }
    flow(addressOf(outside), exposedNode_);
    flow(cellOf(outside).readable, storedOutsideNode_);
    flow(handedOutNode_, escapedNode_);
    pointerAt(escapedNode_).ports = {{{}, 0, escapedNode_, escapedNode_}};
    pointerAt(handedOutNode_).ports = {{{}, 0, handedOutNode_, none}};
    for (const Function* function : module.functions())
        functions_[function] = {addNodes(1), addNodes(function->signature.parameters.size()),
                                addNodes(function->instructionIdLimit())};
    for (const auto& symbol : module.symbols()) addSymbol(*symbol, graph);
    addMadePointers(module);
    for (const int object : mentioned_.members()) {
        Symbol* symbol = symbols_[object];
        // An initialiser that converts an address pins its object, since it has no instruction to carry a mark.
        if (!symbol || !(symbol->isExposed || (symbol->isPinned && !symbol->asFunction()))) continue;
        flow(addressOf(object), exposedNode_);
        flow(addressOf(object), escapedNode_);
    }

    workLeft_ = workPerNode * static_cast<long long>(nodes_.size());
    solve();
    if (code == Code::Source) followOverruns(module);
    // Zero is no number at first, or every pointer that may be null would reach the whole region. But what comes from
    // no object at all can only be one.
    for (const int node : sums_) {
        if (!nodes_[node].targets.empty()) continue;
        nodes_[node].kinds |= Number;
        enqueue(node);
    }
    solve();
    addStrayPointers(module);
    for (Pointer& pointer : pointers_)
        if (pointer.isComputed && nodes_[pointer.node].targets.empty() && pointer.calls.empty())
            nodes_[pointer.node].kinds |= Number;
    // In source code, the region grows while the analysis runs.
    for (ObjectSet region; !hasGivenUp_ && region.add(nodes_[exposedNode_].targets);) {
        for (const Pointer& pointer : pointers_) enqueue(pointer.node);
        solve();
    }
    // A call that can only be of null is an option that the program does not use, or else restarts the machine.
    for (Pointer& pointer : pointers_)
        if (pointer.reached.empty()) pointer.reached.insert(outside);
}

const ObjectSet& PointsTo::targetsOf(Value address) const {
    if (address.isAddress()) return nodes_[addressOf(objectOf(address.symbol()))].targets;
    if (!address.instruction()) return nodes_[addressOf(outside)].targets;
    const int pointer = nodes_[nodeOf(address)].pointer;
    return hasGivenUp_ || pointer == none ? everything_ : pointers_[pointer].reached;
}

const ObjectSet& PointsTo::sourcesOf(Value address) const {
    return address.instruction() ? setOf(nodeOf(address)) : targetsOf(address);
}

Symbol* PointsTo::onlyTargetOf(Value address) const {
    const std::optional<int> object = targetsOf(address).onlyMember();
    if (object != literals) return object ? symbols_[*object] : nullptr;
    if (Symbol* literal = indexedSymbol(address)) return literal;
    const Instruction* sum = definedBy(Op::Add, address);
    if (!sum || !sum->operand(0).instruction() || !sourcesOf(sum->operand(0)).empty()) return nullptr;
    return sum->operand(1).symbol();
}

std::optional<int> PointsTo::onlyPartOf(Value pointer) const {
    if (pointer.instruction() && mayBeNumber(pointer)) return std::nullopt;
    return sourcesOf(pointer).onlyMember();
}

const ObjectSet& PointsTo::handedOut() const {
    const bool hasRoute = makesFixedAddresses_ || !nodes_[handedOutNode_].targets.empty() || callsForeignCode_;
    return hasRoute ? setOf(handedOutNode_) : nodes_[handedOutNode_].targets;
}

bool PointsTo::mayBeFixed(Value address) const {
    if (!address.instruction())
        return address.isConstant() || (address.isAddress() && address.symbol()->name == originName);
    const Node& node = nodes_[nodeOf(address)];
    if (hasGivenUp_) return makesFixedAddresses_;
    return (node.kinds & Fixed) || (node.pointer != none && pointers_[node.pointer].isStray);
}

int PointsTo::addNodes(size_t count, uint8_t kinds) {
    Node node;
    node.kinds = kinds;
    nodes_.resize(nodes_.size() + count, node);
    return static_cast<int>(nodes_.size() - count);
}

PointsTo::Pointer& PointsTo::pointerAt(int node) {
    if (nodes_[node].pointer == none) {
        nodes_[node].pointer = static_cast<int>(pointers_.size());
        pointers_.emplace_back().node = node;
        enqueue(node);
    }
    return pointers_[nodes_[node].pointer];
}

int PointsTo::portOf(int node, const Port& wanted, int Port::*direction) {
    std::vector<Port>& ports = pointerAt(node).ports;
    const Port kept = ports.size() < mostPorts ? wanted : Port();
    auto port = std::ranges::find_if(ports, [&](const Port& known) { return known.isLike(kept); });
    if (port == ports.end()) port = ports.insert(port, kept);
    if ((*port).*direction == none) (*port).*direction = addNodes(1);
    return (*port).*direction;
}

void PointsTo::enqueue(int node) {
    if (!std::exchange(nodes_[node].isQueued, true)) queue_.push_back(node);
}

void PointsTo::flow(int from, int to) {
    if (from == none || to == none || from == to) return;
    nodes_[from].flowsTo.push_back(to);
    pass(from, to);
}

void PointsTo::pass(int from, int to) {
    --workLeft_;
    Node& node = nodes_[to];
    unsigned kinds = node.rule == Rule::Never ? 0 : nodes_[from].kinds;
    if (node.rule == Rule::Sum || node.rule == Rule::Difference) {
        const Node& left = nodes_[node.left];
        const Node& right = nodes_[node.right];
        kinds = (left.kinds | right.kinds) & ~Number;
        if (node.rule == Rule::Sum)
            kinds |= left.kinds & right.kinds & Number;
        else if (right.targets.empty())
            kinds |= left.kinds & Number;
        else
            kinds |= left.kinds & Number ? Negated : Number;
        if (kinds & Negated) kinds |= Number;
    }
    const bool hasNewKinds = kinds & ~node.kinds;
    node.kinds |= kinds;
    if (addTargets(node, nodes_[from].targets) || hasNewKinds) enqueue(to);
}

// Gives a pointer's loads, stores and calls their edges to the objects that it has come to reach.
void PointsTo::connect(Pointer& pointer) {
    const Node& node = nodes_[pointer.node];
    if ((node.kinds & Fixed) && !std::exchange(pointer.isFixed, true)) {
        for (const CopyEnd end : pointer.copies) {
            const StructCopy& copy = copies_[end.copy];
            if (!end.isSource) flow(copy.all, handedOutNode_);
            for (const int read : {copy.all, copy.mixed})
                if (end.isSource && code_ == Code::Source) flow(fixedNode_, read);
        }
        for (const Port& port : pointer.ports) {
            flow(port.stored, handedOutNode_);
            if (code_ == Code::Source) flow(fixedNode_, port.loaded);  // such as a vector of the system
        }
    }

    ObjectSet targets = node.targets;
    const ObjectSet& region = nodes_[exposedNode_].targets;
    // In source code only a number leaves its object, since nothing has been merged or reordered yet.
    if (pointer.isComputed && ((node.kinds & Number) || (code_ == Code::Rewritten && targets.intersects(region))))
        targets.add(region);
    const std::vector<int> fresh = targets.membersNotIn(pointer.reached);
    pointer.reached.add(targets);
    if (fresh.empty()) return;
    for (const Instruction* call : pointer.calls) connectCall(*call, fresh);
    for (const CopyEnd end : pointer.copies)
        for (const int target : fresh)
            connectCopy(copies_[end.copy], end.isSource, partTouched(target, {}, copies_[end.copy].size));
    for (const Port& port : pointer.ports) {
        if (fresh.size() <= mostDirectTargets) {
            connect(port, fresh);
        } else {
            const Port hub = hubFor(fresh, port);
            flow(hub.loaded, port.loaded);
            flow(port.stored, hub.stored);
        }
        if (pointer.isVolatile && fresh.front() == outside) flow(port.stored, handedOutNode_);
    }
    if (pointer.node != escapedNode_) return;
    for (const int object : fresh) {
        flow(numberNode_, cellOf(object).written);
        const Function* function = symbols_[object] ? symbols_[object]->asFunction() : nullptr;
        if (function && function->hasBody()) openUp(*function);
    }
}

void PointsTo::connect(const Port& port, const std::vector<int>& objects) {
    for (const int object : objects) {
        const Cell cell = cellOf(partTouched(object, port.member, port.size));
        flow(cell.readable, port.loaded);
        flow(port.stored, cell.written);
    }
}

// Many pointers gain the same many targets at once. They share their edges.
PointsTo::Port PointsTo::hubFor(const std::vector<int>& objects, const Port& wanted) {
    std::vector<Port>& hubs = portHubs_[objects];
    for (const Port& hub : hubs)
        if (hub.isLike(wanted)) return hub;
    connect(hubs.emplace_back(Port{wanted.member, wanted.size, addNodes(1), addNodes(1)}), objects);
    return hubs.back();
}

void PointsTo::solve() {
    for (; !queue_.empty() && workLeft_ > 0; queue_.pop_front()) {
        const int index = queue_.front();
        Node& node = nodes_[index];
        node.isQueued = false;
        if (node.pointer != none) connect(pointers_[node.pointer]);
        for (const int next : node.flowsTo) pass(index, next);
    }
    hasGivenUp_ = !queue_.empty();
}

}  // namespace elfc::optimize
