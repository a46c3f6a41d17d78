// Works out what a random program prints, and takes the undefined behaviour out of it on the way.
#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <optional>
#include <utility>

#include "random/program.h"

namespace elfc::random {
namespace {

// Memory is a row of cells that each hold one scalar or union; a pointer is the number of a cell, and none has 0.
class Evaluator {
public:
    struct Unusable {};

    explicit Evaluator(Program& program) : program_(program), addresses_(program.variables.size()) {}

    // False if an operation had to be made safe, which may change what it gave earlier in the run.
    bool run() {
        program_.output.clear();
        for (size_t id = 0; id < program_.variables.size(); ++id) {
            if (program_.variables[id].isGlobal()) create(id);
        }
        call(program_.functions.back(), {});
        return !repaired_;
    }

private:
    using Cells = std::vector<int64_t>;
    enum class Flow { Next, Break, Continue, Leave, Return };
    static constexpr int kMaxSteps = 40000, kMaxDepth = 24, kMaxCells = 4000;
    static constexpr int64_t kNoValue = 0x5bad5bad5bad5bad;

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
        if (memory_.size() > kMaxCells) throw Unusable();
    }

    static int64_t stored(int64_t value, const Type& type) {
        return type.isInteger() ? convert(value, type.integer, type.bitFieldWidth) : value;
    }

    int64_t load(Place place, const Type& type) const {
        if (memory_[place.cell] == kNoValue) throw Unusable();
        return stored(memory_[place.cell] >> place.firstBit.value_or(0), type);
    }

    void store(Place place, const Cells& cells, const Type& type) {
        if (!place.firstBit) {
            std::copy(cells.begin(), cells.end(), memory_.begin() + place.cell);
            return;
        }
        const uint64_t mask = ~uint64_t{0} >> (64 - bitsOf(type.integer)) << *place.firstBit;
        memory_[place.cell] =
            (memory_[place.cell] & ~mask) | (static_cast<uint64_t>(cells[0]) << *place.firstBit & mask);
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
        if (e.op != Op::List) {
            const int64_t start = locate(e).cell;
            return Cells(memory_.begin() + start, memory_.begin() + start + type.cells);
        }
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
            for (int n = 0; n < e.value; ++n) place.cell += base.type->members[n]->cells;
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
        spend(1);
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
        default: return binary(e);
        }
    }

    // Only loops use these, with counters that they keep in range.
    int64_t increment(Expression& e) {
        const int64_t at = locate(e.operands[0]).cell, before = load({at}, *e.type);
        memory_[at] = stored(before + e.value * (e.type->element ? e.type->element->cells : 1), *e.type);
        return e.op == Op::PreIncrement ? memory_[at] : before;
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
        int64_t left = value(e.operands[0]), right = value(e.operands[1]);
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
        if (isSigned(type) && (overflows || convert(result, type) != result)) repair(e.wraps);
        return convert(result, type);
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
        if (count < 0 || count >= bitsOf(type)) repair(e.masked);
        count &= bitsOf(type) - 1;
        if (e.op == Op::ShiftRight) return isSigned(type) ? left >> count : static_cast<uint64_t>(left) >> count;
        if (isSigned(type) && (left < 0 || left > maximum(type) >> count)) repair(e.wraps);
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
        for (size_t n = 0; n < arguments.size(); ++n) place(function.parameters[n], arguments[n]);
        for (const int id : function.locals) create(id);
        Expression* result = function.finalResult ? &*function.finalResult : nullptr;
        if (execute(function.body) == Flow::Return && result) result = &jump_->expressions[0];
        Cells cells = result ? cellsOf(*result, *function.result) : Cells();
        memory_.resize(callersMemory);
        addresses_ = std::move(callersAddresses);
        --depth_;
        return cells;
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
    Cells memory_ = {0}, addresses_;
    Statement* jump_ = nullptr;  // the Leave or Return that is under way
    int steps_ = 0, depth_ = 0;
    bool repaired_ = false;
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
