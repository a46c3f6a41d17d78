// Works out what a random program prints, and takes the undefined behaviour out of it on the way.
#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "random/program.h"

namespace elfc::random {
namespace {

// Memory is a row of cells that each hold one scalar or union; a pointer is the number of a cell, and none has 0.
// The heap comes first, then the globals, then the frames.
class Evaluator {
public:
    struct Unusable {};

    explicit Evaluator(Program& program) : program_(program), addresses_(program.variables.size()) {}

    // False if an operation had to be made safe, which may change what it gave earlier in the run.
    bool run() {
        program_.output.clear();
        program_.heapBytes = 0;
        memory_.assign(program_.has(Feature::Heap) ? kHeapCells : 1, kReleased);
        written_.resize(memory_.size());
        for (size_t id = 0; id < program_.variables.size(); ++id) {
            if (program_.variables[id].isGlobal()) create(id);
        }
        call(program_.functions.back(), {});
        return !repaired_;
    }

private:
    using Cells = std::vector<int64_t>;
    enum class Flow { Next, Break, Continue, Leave, Return };
    static constexpr int kMaxSteps = 40000, kMaxDepth = 24, kMaxCells = 5000, kHeapCells = 1000;
    static constexpr int64_t kNoValue = 0x5bad5bad5bad5bad, kReleased = kNoValue + 1;

    struct Thrown {};

    struct Frame {
        const Function* function = nullptr;
        const std::vector<Cells>* arguments = nullptr;
    };

    struct Place {
        int64_t cell = 0;
        std::optional<int> firstBit = {};  // inside a union, or an integer seen as bytes
    };

    void repair(bool& flag) {
        repaired_ |= !flag;
        flag = true;
    }

    void spend(int steps) {
        if ((steps_ += steps) > kMaxSteps) throw Unusable();
    }

    // Objects

    void create(size_t id) {
        Variable& variable = program_.variables[id];
        addresses_[id] = memory_.size();  // a node may point at its neighbours
        place(id, variable.initial ? cellsOf(*variable.initial, *variable.type)
                                   : Cells(variable.type->cells, variable.isGlobal() ? 0 : kNoValue));
    }

    void place(size_t id, const Cells& cells) {
        addresses_[id] = memory_.size();
        memory_.insert(memory_.end(), cells.begin(), cells.end());
        written_.resize(memory_.size());
        if (memory_.size() > kMaxCells) throw Unusable();
    }

    int64_t& at(size_t cell) {
        if (cell >= memory_.size() || memory_[cell] == kReleased) throw Unusable();
        return memory_[cell];
    }

    int64_t read(int64_t cell) {
        if (cell < watchedBelow_) readByHandler_.insert(cell);
        return at(cell);
    }

    void write(int64_t cell, int64_t value) {
        if (interruptsAreOn_ && readByHandler_.count(cell)) throw Unusable();
        at(cell) = value;
        written_[cell] = steps_;
    }

    Cells readAll(int64_t first, int64_t count) {
        Cells cells;
        for (int64_t n = 0; n < count; ++n) cells.push_back(read(first + n));
        return cells;
    }

    void writeAll(int64_t first, const Cells& cells) {
        for (const int64_t value : cells) write(first++, value);
    }

    static int64_t stored(int64_t value, const Type& type) {
        return type.isInteger() ? convert(value, type.integer, type.bitFieldWidth) : value;
    }

    int64_t load(Place place, const Type& type) {
        const int64_t whole = read(place.cell);
        if (whole == kNoValue || (type.isPointer() && dangles(whole))) throw Unusable();
        return stored(whole >> place.firstBit.value_or(0), type);
    }

    bool dangles(size_t pointer) const { return pointer && pointer < memory_.size() && memory_[pointer] == kReleased; }

    void store(Place place, const Cells& cells, const Type& type) {
        if (!place.firstBit) return writeAll(place.cell, cells);
        const int64_t whole = read(place.cell);
        if (whole == kNoValue) throw Unusable();
        const uint64_t mask = ~uint64_t{0} >> (64 - bitsOf(type.integer)) << *place.firstBit;
        write(place.cell, (whole & ~mask) | (static_cast<uint64_t>(cells[0]) << *place.firstBit & mask));
    }

    // No cell is used twice, and a pointer to the end of a block has one of its own.
    int64_t allocate(const Type& pointer) {
        constexpr int kMostOverhead = 8, kMostHeapBytes = 3000;
        const int first = heapEnd_;
        heapEnd_ += pointer.length * pointer.element->cells + 1;
        program_.heapBytes += pointer.length * mostBytes(*pointer.element) + kMostOverhead;
        if (heapEnd_ > kHeapCells || program_.heapBytes > kMostHeapBytes) throw Unusable();
        std::fill(memory_.begin() + first, memory_.begin() + heapEnd_, kNoValue);
        return first;
    }

    int64_t release(Expression& block) {
        std::fill_n(memory_.begin() + value(block), block.type->length * block.type->element->cells + 1, kReleased);
        return 0;
    }

    int64_t move(Expression& e) {
        const int64_t cells = value(e.operands[2]) * e.operands[0].type->element->cells, to = value(e.operands[0]);
        spend(cells);
        writeAll(to, readAll(value(e.operands[1]), cells));
        return 0;
    }

    int64_t setRun(Expression& e) {
        const Type& record = *e.operands[0].type->element;
        const int first = cellsBefore(record, e.value), count = cellsBefore(record, e.endOfRun) - first;
        spend(count);
        writeAll(value(e.operands[0]) + first,
                 e.op == Op::CopyRun ? readAll(value(e.operands[1]) + first, count) : Cells(count));
        return 0;
    }

    int64_t stringLength(Expression& text) {
        const Cells letters = readAll(value(text), text.type->length + 1);
        return std::find(letters.begin(), letters.end(), 0) - letters.begin();
    }

    // A float becomes an integer only by a cast.
    int64_t valueAs(Expression& e, const Type& type) {
        const int64_t plain = value(e);
        if (!type.isFloat() || e.type->isFloat()) return stored(plain, type);
        return fromFloat(isSigned(e.type->integer) ? static_cast<float>(plain)
                                                   : static_cast<float>(static_cast<uint64_t>(plain)));
    }

    // The value of `e` as it is assigned to an object of `type`.
    Cells cellsOf(Expression& e, const Type& type) {
        if (type.isScalar()) return {valueAs(e, type)};
        if (e.op == Op::Call || e.op == Op::CallThroughTable) return call(e);
        if (e.op == Op::Conditional) return cellsOf(e.operands[value(e.operands[0]) ? 1 : 2], type);
        if (e.op != Op::List) return readAll(locate(e).cell, type.cells);
        Cells all;
        for (size_t n = 0; n < e.operands.size(); ++n) {
            const Cells part = cellsOf(e.operands[n], type.element ? *type.element : *type.members[n]);
            all.insert(all.end(), part.begin(), part.end());
        }
        all.resize(type.cells);
        return all;
    }

    Place locate(Expression& e) {
        if (e.op == Op::Variable) return {addresses_[e.value]};
        Expression& base = e.operands[0];
        Place place = base.type->isPointer() ? Place{value(base)} : locate(base);
        if (place.cell == 0) throw Unusable();
        if (e.op == Op::Index) {
            const int64_t number = index(e, e.operands[1], base.type->length);
            if (place.firstBit) return {place.cell, static_cast<int>(number) * bitsOf(e.type->integer)};
            place.cell += number * e.type->cells;
        } else if (e.op == Op::Bytes || base.type->kind == Type::Kind::Union) {
            place.firstBit = 0;
        } else if (e.op == Op::Member) {
            place.cell += cellsBefore(*base.type, e.value);
        }
        return place;
    }

    int64_t index(Expression& user, Expression& e, int64_t length) {
        const int64_t plain = value(e);
        if (plain < 0 || plain >= length) repair(user.masked);
        return convert(plain, Integer::UInt) % length;
    }

    // Expressions

    int64_t value(Expression& e) {
        spend(e.type->route ? e.type->route->steps : 1);
        return e.lastResult = compute(e);
    }

    int64_t compute(Expression& e) {
        Expression* operands = e.operands.data();
        switch (e.op) {
        case Op::Constant:
        case Op::Opaque: return e.value;
        case Op::Variable:
        case Op::Member:
        case Op::Index:
        case Op::Dereference: {
            const Place place = locate(e);
            return e.type->isScalar() ? load(place, *e.type) : place.cell;
        }
        case Op::Address: return locate(operands[0]).cell;
        case Op::Cast: return operands[0].type->isFloat() ? truncate(e) : valueAs(operands[0], *e.type);
        case Op::Negate:
            return e.type->isFloat() ? fromFloat(-toFloat(value(operands[0])))
                                     : arithmetic(e, Op::Subtract, 0, value(operands[0]));
        case Op::Complement: return stored(~value(operands[0]), *e.type);
        case Op::Not: return !value(operands[0]);
        case Op::LogicalAnd: return value(operands[0]) && value(operands[1]);
        case Op::LogicalOr: return value(operands[0]) || value(operands[1]);
        case Op::Conditional: return valueAs(operands[value(operands[0]) ? 1 : 2], *e.type);
        case Op::Comma: value(operands[0]); return value(operands[1]);
        case Op::Assign: {
            const Cells cells = cellsOf(operands[1], *e.type);
            store(locate(operands[0]), cells, *e.type);
            return cells[0];
        }
        case Op::PreIncrement:
        case Op::PostIncrement: return increment(e);
        case Op::Call:
        case Op::CallThroughTable: {
            const Cells result = call(e);
            return result.empty() ? 0 : result[0];
        }
        case Op::Allocate: return allocate(*e.type);
        case Op::Release: return release(operands[0]);
        case Op::Move: return move(e);
        case Op::StringLength: return stringLength(operands[0]);
        case Op::Owner: return value(operands[0]) - cellsBefore(*e.type->element, e.value);
        case Op::Payload: return value(operands[0]);
        case Op::ClearRun:
        case Op::CopyRun: return setRun(e);
        default: return binary(e);
        }
    }

    // Only loops use these, with counters that they keep in range.
    int64_t increment(Expression& e) {
        const int64_t cell = locate(e.operands[0]).cell, before = load({cell}, *e.type);
        write(cell, stored(before + e.value * (e.type->element ? e.type->element->cells : 1), *e.type));
        return e.op == Op::PreIncrement ? memory_[cell] : before;
    }

    int64_t truncate(Expression& cast) {
        const Integer type = cast.type->integer;
        float number = toFloat(value(cast.operands[0]));
        if (type == Integer::Bool) return number != 0;
        const float limit = std::ldexp(1.0F, bitsOf(type) - isSigned(type));
        if (!(number < limit && std::trunc(number) >= (isSigned(type) ? -limit : 0))) repair(cast.masked);
        if (cast.masked && !(number > 0 && number < 127)) number = 1;
        return number < 0 ? static_cast<int64_t>(number) : static_cast<int64_t>(static_cast<uint64_t>(number));
    }

    int64_t floatBinary(Expression& e) {
        spend(16);
        const Type type = {.kind = Type::Kind::Float};
        const float left = toFloat(valueAs(e.operands[0], type)), right = toFloat(valueAs(e.operands[1], type));
        switch (e.op) {
        case Op::Add: return fromFloat(left + right);
        case Op::Subtract: return fromFloat(left - right);
        case Op::Multiply: return fromFloat(left * right);
        case Op::Divide: return fromFloat(left / right);
        default: return compare(e.op, left, right);
        }
    }

    int64_t binary(Expression& e) {
        const Type& leftType = *e.operands[0].type;
        if (leftType.isFloat() || e.operands[1].type->isFloat()) return floatBinary(e);
        int64_t left = value(e.operands[0]);
        const bool isInArray = e.op == Op::Add && leftType.kind == Type::Kind::Array;
        int64_t right = isInArray ? index(e, e.operands[1], leftType.length + 1) : value(e.operands[1]);
        if (e.op == Op::ShiftLeft || e.op == Op::ShiftRight) return shift(e, left, right);
        if (!leftType.isInteger()) {
            if (e.op == Op::Add) return left + right * leftType.element->cells;
            if (e.op == Op::Subtract && e.type->isInteger()) return (left - right) / leftType.element->cells;
            if (e.op == Op::Subtract) return left - right * leftType.element->cells;
            return compare(e.op, left, right);
        }
        const Integer type = commonType(leftType, *e.operands[1].type);
        left = convert(left, type);
        right = convert(right, type);
        if (e.op < Op::Less) return arithmetic(e, e.op, left, right);
        return isSigned(type) ? compare(e.op, left, right) : compare<uint64_t>(e.op, left, right);
    }

    template <class Number>
    static bool compare(Op op, Number left, Number right) {
        switch (op) {
        case Op::Less: return left < right;
        case Op::LessEqual: return left <= right;
        case Op::Greater: return left > right;
        case Op::GreaterEqual: return left >= right;
        case Op::Equal: return left == right;
        default: return left != right;
        }
    }

    int64_t arithmetic(Expression& e, Op op, int64_t left, int64_t right) {
        const Integer type = e.type->integer;
        int64_t result = 0;
        bool overflows = false;
        switch (op) {
        case Op::And: return left & right;
        case Op::Or: return left | right;
        case Op::Xor: return left ^ right;
        case Op::Add: overflows = __builtin_add_overflow(left, right, &result); break;
        case Op::Subtract: overflows = __builtin_sub_overflow(left, right, &result); break;
        case Op::Multiply:
            spend(bitsOf(type) / 4);
            overflows = __builtin_mul_overflow(left, right, &result);
            break;
        default: return divide(e, left, right);
        }
        if (isSigned(type) && (overflows || convert(result, type) != result)) overflow(e);
        return convert(result, type);
    }

    void overflow(Expression& e) {
        if (!program_.has(Feature::Wrapping)) repair(e.wraps);
    }

    int64_t divide(Expression& e, int64_t left, int64_t right) {
        const Integer type = e.type->integer;
        spend(bitsOf(type) / 2);
        if (right == 0 || (isSigned(type) && right == -1 && left == -maximum(type) - 1)) repair(e.masked);
        if (e.masked) right = (right & maximum(type)) | 1;
        if (isSigned(type)) return e.op == Op::Divide ? left / right : left % right;
        const uint64_t dividend = left, divisor = right;
        return e.op == Op::Divide ? dividend / divisor : dividend % divisor;
    }

    int64_t shift(Expression& e, int64_t left, int64_t count) {
        const Integer type = e.type->integer;
        if (count < 0 || count >= (program_.has(Feature::WideShifts) ? 256 : bitsOf(type))) repair(e.masked);
        if (e.masked) count &= bitsOf(type) - 1;
        if (count >= bitsOf(type)) return e.op == Op::ShiftRight && isSigned(type) && left < 0 ? -1 : 0;
        if (e.op == Op::ShiftRight) return isSigned(type) ? left >> count : static_cast<uint64_t>(left) >> count;
        if (isSigned(type) && (left < 0 || left > maximum(type) >> count)) overflow(e);
        return convert(static_cast<uint64_t>(left) << count, type);
    }

    // Calls

    Cells call(Expression& e) {
        size_t callee = e.value;
        if (e.op == Op::CallThroughTable) {
            const std::vector<int>& table = program_.tables[e.value];
            callee = table[index(e, e.operands.back(), table.size())];
        }
        Function& function = program_.functions[callee];
        std::vector<Cells> arguments;
        for (const int id : function.parameters) {
            arguments.push_back(cellsOf(e.operands[arguments.size()], *program_.variables[id].type));
        }
        return call(function, arguments);
    }

    Cells call(Function& function, const std::vector<Cells>& arguments) {
        if (++depth_ > kMaxDepth) throw Unusable();
        Cells callersAddresses = addresses_;
        const size_t callersMemory = memory_.size();
        const Frame callersFrame = std::exchange(frame_, {&function, &arguments});
        for (size_t n = 0; n < arguments.size(); ++n) place(function.parameters[n], arguments[n]);
        for (const int id : function.locals) create(id);
        Expression* result = function.finalResult ? &*function.finalResult : nullptr;
        if (execute(function.body) == Flow::Return && result) result = &jump_->expressions[0];
        Cells cells = result ? cellsOf(*result, *function.result) : Cells();
        memory_.resize(callersMemory);
        addresses_ = std::move(callersAddresses);
        frame_ = callersFrame;
        --depth_;
        return cells;
    }

    void fetchArguments() {
        const std::vector<int>& parameters = frame_.function->parameters;
        for (size_t n = parameters.size() - frame_.function->variadic; n < parameters.size(); ++n) {
            writeAll(addresses_[parameters[n]], (*frame_.arguments)[n]);
        }
    }

    // Jumps out of calls

    Flow attempt(Statement& s) {
        const int start = ++steps_, depth = depth_;
        const Frame frame = frame_;
        const Cells addresses = addresses_;
        const size_t memory = memory_.size();
        setjmpStarts_[s.tag] = start;
        for (bool wasThrown = false;; wasThrown = true) {
            try {
                Flow flow = wasThrown ? execute(s.blocks[1]) : Flow::Next;
                if (flow == Flow::Next && (!wasThrown || s.kind == Statement::Kind::Retry)) flow = execute(s.blocks[0]);
                setjmpStarts_.erase(s.tag);
                return flow;
            } catch (const Thrown&) {
                if (thrownTo_ != start) {
                    if (setjmpStarts_[s.tag] == start) setjmpStarts_.erase(s.tag);
                    throw;
                }
            }
            depth_ = depth;
            frame_ = frame;
            addresses_ = addresses;
            memory_.resize(memory);
            forgetChanges(frame.function->parameters, start);
            forgetChanges(frame.function->locals, start);
        }
    }

    // After longjmp, a local that has changed since setjmp has no value unless it is volatile.
    void forgetChanges(const std::vector<int>& ids, int since) {
        for (const int id : ids) {
            const Variable& local = program_.variables[id];
            const auto stamps = written_.begin() + addresses_[id];
            if (local.storage == Variable::Storage::VolatileLocal) continue;
            if (*std::max_element(stamps, stamps + local.type->cells) < since) continue;
            std::fill_n(memory_.begin() + addresses_[id], local.type->cells, kNoValue);
        }
    }

    [[noreturn]] void leaveCalls(const Statement& s) {
        thrownTo_ = setjmpStarts_[s.tag];
        if (!thrownTo_) throw Unusable();
        throw Thrown();
    }

    // Interrupts, which are taken only where the program waits: elsewhere they change nothing that it can see.

    Flow interruptible(Statement& s) {
        // The simulator's work is the product of the two sides' steps, divided by the interval.
        constexpr int kAffordableWork = 60000, kCyclesPerInstruction = 6, kStepsToEnter = 20;
        const int start = steps_;
        watchedBelow_ = memory_.size();
        value(s.expressions[0]);
        watchedBelow_ = 0;
        value(s.expressions[1]);
        const int enabled = steps_;
        interruptsAreOn_ = true;
        const Flow flow = execute(s.blocks[0]);
        interruptsAreOn_ = false;
        const int work = (enabled - start + kStepsToEnter) * (steps_ - enabled);
        program_.interruptInterval = work / kAffordableWork * kCyclesPerInstruction + 1;
        return flow;
    }

    void await(Statement& s) {
        if (!interruptsAreOn_) throw Unusable();
        const std::map<int, int> outsideHandler = std::exchange(setjmpStarts_, {});
        for (value(s.expressions[0]); value(s.expressions[1]);) call(program_.functions[*program_.handler], {});
        setjmpStarts_ = outsideHandler;
    }

    // Statements

    Flow execute(Block& block) {
        for (Statement& statement : block) {
            if (const Flow flow = execute(statement); flow != Flow::Next) return flow;
        }
        return Flow::Next;
    }

    Flow execute(Statement& s) {
        using Kind = Statement::Kind;
        switch (s.kind) {
        case Kind::Evaluate: value(s.expressions[0]); return Flow::Next;
        case Kind::Show: show(s); return Flow::Next;
        case Kind::Sequence: return execute(s.blocks[0]);
        case Kind::If: return execute(s.blocks[value(s.expressions[0]) ? 0 : 1]);
        case Kind::For:
        case Kind::DoWhile: return loop(s);
        case Kind::Switch: return select(s);
        case Kind::Try:
        case Kind::Retry: return attempt(s);
        case Kind::Throw: leaveCalls(s);
        case Kind::FetchArguments: fetchArguments(); return Flow::Next;
        case Kind::Interruptible: return interruptible(s);
        case Kind::Barrier: return interruptsAreOn_ ? Flow::Next : throw Unusable();
        case Kind::Await: await(s); return Flow::Next;
        case Kind::Break: return Flow::Break;
        case Kind::Continue: return Flow::Continue;
        default: jump_ = &s; return s.kind == Kind::Leave ? Flow::Leave : Flow::Return;
        }
    }

    void show(Statement& s) {
        spend(10);
        const bool isFloat = s.expressions[0].type->isFloat();
        const Integer type = isFloat ? Integer::ULong : unsignedVersion(promoted(*s.expressions[0].type));
        int64_t shown = value(s.expressions[0]);
        if (isFloat && std::isnan(toFloat(shown))) shown = -1;
        char line[32];
        std::snprintf(line, sizeof line, "%02x=%0*" PRIx64 "\n", s.tag, bitsOf(type) / 4,
                      static_cast<uint64_t>(convert(shown, type)));
        program_.output += line;
    }

    Flow loop(Statement& s) {
        value(s.expressions[0]);
        for (bool untested = s.kind == Statement::Kind::DoWhile; untested || value(s.expressions[1]);
             untested = false) {
            const Flow flow = execute(s.blocks[0]);
            if (flow == Flow::Break || (flow == Flow::Leave && jump_->tag == s.tag)) break;
            if (flow == Flow::Leave || flow == Flow::Return) return flow;
            if (s.expressions.size() > 2) value(s.expressions[2]);
        }
        return Flow::Next;
    }

    Flow select(Statement& s) {
        auto label = std::find(s.labels.begin(), s.labels.end(), value(s.expressions[0]));
        if (label == s.labels.end()) label = std::find(s.labels.begin(), s.labels.end(), std::nullopt);
        Flow flow = Flow::Next;
        for (; flow == Flow::Next && label != s.labels.end(); ++label)
            flow = execute(s.blocks[label - s.labels.begin()]);
        return flow == Flow::Break ? Flow::Next : flow;
    }

    Program& program_;
    Cells memory_, addresses_;
    std::vector<int> written_;  // the step at which each cell last changed
    Frame frame_;
    std::map<int, int> setjmpStarts_;  // the step at which each jmp_buf was set, or 0 if it cannot be used
    std::set<int64_t> readByHandler_;
    int64_t watchedBelow_ = 0;   // reads of these cells are the handler's
    Statement* jump_ = nullptr;  // the Leave or Return that is under way
    int steps_ = 0, depth_ = 0, heapEnd_ = 1, thrownTo_ = 0;
    bool repaired_ = false, interruptsAreOn_ = false;
};

}  // namespace

bool evaluate(Program& program) {
    try {
        while (!Evaluator(program).run()) {
        }
        return true;
    } catch (const Evaluator::Unusable&) {
        return false;
    }
}

}  // namespace elfc::random
