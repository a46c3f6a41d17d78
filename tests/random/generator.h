// Makes up a program from a seed. Pointers and loops are safe by construction; `evaluate` sees to the arithmetic.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "random/program.h"

namespace elfc::random {

// The order in which function arguments are evaluated differs between compilers, so two draws may share only a braced
// list.
class Dice {
public:
    explicit Dice(uint64_t seed) : engine_(seed) {}

    uint64_t bits() { return engine_(); }
    int between(int low, int high) { return low + static_cast<int>(bits() % (high - low + 1)); }
    bool percent(int chance) { return between(0, 99) < chance; }

    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[bits() % choices.size()];
    }
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[bits() % choices.size()];
    }

private:
    std::mt19937_64 engine_;
};

class Generator {
public:
    explicit Generator(Dice& dice) : dice_(dice) {}
    Program generate();

private:
    // Each program leans on a few types and constructs, which reaches deeper than an even mix.
    struct Style {
        std::vector<Integer> integers;
        std::vector<Op> operators;
        std::vector<int> lengths;
        int expressionDepth = 0, statementsPerFunction = 0, mostLocals = 0;
        int structs = 0, pointers = 0, loops = 0, switches = 0, calls = 0;  // percentages
    };

    // Each allows less than the one before, except that a pure function can take addresses it cannot write to.
    enum class Access { Read, Write, Address, StaticAddress, ConstantAddress };

    struct Visible {
        int id = 0;
        bool writable = true, addressable = true;
    };

    struct Loop {
        int tag = 0;
        std::vector<Expression> induction;  // its counter, and the elements that it walks over
    };

    using Wanted = std::function<bool(const Type&)>;

    // declarations.cpp
    void chooseStyle();
    TypeRef anyInteger();
    TypeRef anyPointer(bool toStatic);
    TypeRef anyType(bool inSignature);
    void addStruct();
    void addGlobal(TypeRef type, Variable::Storage storage);
    int addVariable(const std::string& prefix, TypeRef type, Variable::Storage storage);
    Expression addLoopVariable(TypeRef type);
    Expression initialiser(const TypeRef& type, bool isGlobal);
    void declareFunctions();
    void defineFunction(size_t number);
    void showAll(const Expression& object, Block& into);

    // expressions.cpp
    Expression variable(int id) const;
    Expression anyConstant(Integer type);
    Expression integer(int depth);
    Expression leaf();
    Expression arithmetic(Expression left, int depth);
    Expression condition(int depth);
    Expression wholeExpression();
    Expression valueOf(const TypeRef& type, int depth);
    Expression pointerTo(const Type& pointer, Access access);
    std::optional<Expression> place(const Wanted& wanted, Access access);
    std::optional<Expression> integerPlace(Access access);
    bool leadsTo(const Type& type, const Wanted& wanted, Access access) const;
    Expression subscript(int length, Access access);
    std::optional<Expression> call(const Wanted& result, bool mustBePure);
    Expression callOf(size_t callee, std::optional<Expression> depth);

    // statements.cpp
    Block block(int count);
    Statement statement();
    Statement show(Expression value);
    Statement assignment();
    Statement callStatement(Expression call);
    Statement recursion();
    Statement jump();
    Statement selection();
    Statement loop();
    Statement countedLoop(int mostTrips);
    std::optional<Statement> pointerLoop();
    void fillLoop(Statement& loop, std::vector<Expression> induction, int trips);

    Function& function() { return program_.functions[function_]; }

    Dice& dice_;
    Program program_;
    Style style_;
    std::vector<TypeRef> pointees_;  // the types of globals that a pointer can always be aimed at
    std::vector<Visible> scope_;
    std::vector<Loop> loops_;
    size_t function_ = 0;
    int statementsLeft_ = 0, trips_ = 1, nextTag_ = 0;
    bool insideArguments_ = false;
};

Expression assign(Expression target, Expression source, bool compound = false);
Expression member(Expression object, int number);

}  // namespace elfc::random
