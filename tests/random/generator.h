// Makes up a program from a seed. Pointers and loops are safe by construction; `evaluate` sees to the arithmetic.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <random>
#include <set>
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
    Generator(Dice& dice, const Features& features) : dice_(dice) { program_.features = features; }
    Program generate();

private:
    // Each program leans on a few types and constructs, which reaches deeper than an even mix.
    struct Style {
        std::vector<Integer> integers;
        std::vector<Op> operators;
        std::vector<int> lengths;
        int expressionDepth = 0, statementsPerFunction = 0, mostLocals = 0;
        int structs = 0, pointers = 0, loops = 0, switches = 0, calls = 0;  // percentages
        int floats = 0, opaque = 0, walks = 0, repeats = 0, idioms = 0, bytes = 0;
    };

    static constexpr int kMostNestedTrips = 320, kContextWeight = 24;

    // Each allows less than the one before, except that a pure function can take addresses it cannot write to.
    enum class Access { Read, Write, Address, StaticAddress, ConstantAddress };

    struct Visible {
        int id = 0;
        bool writable = true, addressable = true;  // the variable itself, not what it points to
        int weight = 1;
    };

    struct Loop {
        int tag = 0;
        std::vector<Expression> induction;  // its counter, and the elements that it walks over
    };

    // The elements of an array or pointer, from an offset.
    struct Stretch {
        Expression row;
        int offset = 0;
    };

    // A variable by which main and the handler signal, as each side names it.
    struct Signal {
        Expression inMain, elsewhere;
    };

    struct Protocol {
        Signal request, timer, flag, ticks;
        Expression isAwake, wanted, faults;
        Block setUp;
        size_t beat = 0, serve = 0, peek = 0, pause = 0;  // functions
    };

    using Wanted = std::function<bool(const Type&)>;

    // declarations.cpp
    void chooseStyle();
    TypeRef anyInteger();
    TypeRef anyNumber();
    TypeRef anyPointer(bool toStatic);
    TypeRef anyType(bool inSignature);
    TypeRef anyMember(int bitFields);
    std::shared_ptr<Type> newStruct();
    void addStruct();
    void addUnion();
    void addState();
    void addContext();
    void addNodes();
    int addGlobal(TypeRef type, Variable::Storage storage, int weight = 1);
    int addVariable(const std::string& prefix, TypeRef type, Variable::Storage storage);
    Expression addLoopVariable(TypeRef type);
    Expression held(Expression value);
    Expression initialiser(const TypeRef& type, bool isGlobal);
    Expression addHidden(Variable::Storage storage, TypeRef type, Expression initial);
    void declareFunctions();
    void declareFunction(bool hasRecursion, bool isPure);
    void defineFunction(size_t number);
    void defineLocals();
    void finishFunction(size_t globals, Block& body);
    void prepareGlobals(size_t count, Block& into);
    void obscure(const Expression& object, Block& into);
    void showAll(const Expression& object, Block& into);
    void showRow(const Expression& row, Block& into);
    Expression checksum(const Expression& row, Block& into);
    Statement overRow(const Expression& row, const std::function<Block(const Expression& counter)>& body);

    // expressions.cpp
    Expression variable(int id) const;
    Expression anyConstant(Integer type);
    Expression perhapsOpaque(Expression constant);
    Expression integer(int depth);
    Expression floatConstant();
    Expression floating(int depth);
    Expression leaf();
    Expression arithmetic(Expression left, int depth);
    Expression condition(int depth);
    Expression newCondition(int depth);
    Expression wholeExpression();
    Expression valueOf(const TypeRef& type, int depth);
    Expression pointerTo(const Type& pointer, Access access);
    std::optional<Expression> place(const Wanted& wanted, Access access);
    std::optional<Expression> integerPlace(Access access);
    bool canFollow(const Type& pointer, Access access) const;
    bool leadsTo(const Type& type, const Wanted& wanted, Access access) const;
    Expression subscript(int length, Access access);
    Expression plainSubscript(int length, Access access);
    std::optional<Expression> call(const Wanted& result, bool mustBePure);
    Expression callOf(size_t callee, std::optional<Expression> first);

    // statements.cpp
    Block block(int count);
    Statement statement();
    Statement show(Expression value);
    Statement assignment();
    Statement callStatement(Expression call);
    Block refrain();
    void repeatIn(Block& block);
    Statement stackOperation();
    Statement baseCase();
    Statement recursion(bool isGuarded);
    Expression recursiveCall(int step);
    void passOn(const Function& callee, Expression& call);
    Statement returnStatement();
    Statement jump();
    Statement coldPart();
    Statement busyCalls();
    Statement chainOfTests();
    Statement selection();

    // loops.cpp
    Statement loop();
    Statement countedLoop(int mostTrips);
    std::optional<Statement> pointerLoop();
    std::optional<Statement> parallelWalk();
    Block blockOperation(const std::vector<Expression>& cursors);
    Expression link(const Expression& node);
    Statement listWalk();
    Statement thenUse(Statement loop, const Expression& value);
    void fillLoop(Statement& loop, std::vector<Expression> induction, int trips);

    // idioms.cpp
    Expression idiomaticValue();
    Expression rangeTest();
    Statement neighbours(const Expression& target);
    Statement keepBest(const Expression& target);
    Statement idiomaticStatement();
    Statement idiomaticLoop();

    // features.cpp
    void leanOnFeatures();
    void addFeaturedGlobals();
    std::optional<Statement> featuredStatement(Feature feature);
    Block featuredStatements();
    void observe(const Expression& value, Block& into);
    void observeRow(const Expression& row, Block& into);

    // addresses.cpp
    void addRoutes();
    TypeRef perhapsRouted(TypeRef pointer);
    Expression perhapsDetour(Expression pointer, int chance);
    Expression respelt(Expression expression);
    std::optional<Expression> anyRuler(int shortest);
    std::optional<Expression> anyRow(int shortest, Access access);
    Expression mark(const Expression& ruler, int position);
    Expression distance(Expression number, int most);
    Expression anyOffset(int offset);
    Expression view(const Expression& row, Block& setUp);
    std::optional<Statement> overlap();
    Statement overlappingLoop(const Stretch& to, const Stretch& from, int count);
    std::optional<Statement> scatter();
    Statement move(Expression to, Expression from, int count);
    Block transfer(const Expression& to, const Expression& from);
    Statement aliasedAccess();
    std::optional<Statement> byteCopy();
    Statement xorList();

    // storage.cpp
    TypeRef largeArray();
    void addContextInstances();
    Expression contextArgument();
    Statement heapStatement();
    Statement fill(const Expression& row);
    void withPointer(const Expression& pointer, Block& into);

    // members.cpp
    TypeRef ownedMember(const TypeRef& inner);
    void addOwners();
    Expression anyOwner(Block& setUp);
    Expression handedRound(const Expression& pointer, Block& setUp);
    Expression probeOf(Expression object);
    Statement memberPointer();
    Statement memberRun();
    Statement overrun();
    void addRecords();
    Expression smallValue(Integer type);
    Statement recordUpdate();

    // jumps.cpp
    void addJumpBuffers();
    int anyJumpBuffer();
    Statement attempt();
    Statement longJump(int buffer);

    // interrupts.cpp
    void declareSharedFunctions();
    void declareProtocol();
    Signal addSignal();
    void separateGlobals();
    void defineProtocol();
    Statement await();
    Statement waitWhile(Expression start, Expression test);
    Statement sharedCalls();
    Block interruptible(Block body);

    // habits.cpp
    Expression wrappingValue();
    Statement wrappingLoop();
    Expression wideCount(Integer type);
    Statement wideShiftLoop();
    Expression addLiteral(const std::string& text);
    Statement literalStatement();

    bool has(Feature feature) const { return program_.has(feature); }
    bool inMain() const { return function_ + 1 == program_.functions.size(); }
    // A handler may call any other function, and the console is not made for that.
    bool mayShow() { return inMain() || !(function().pure || has(Feature::Interrupts)); }
    Function& function() { return program_.functions[function_]; }

    Dice& dice_;
    Program program_;
    Style style_;
    std::vector<TypeRef> pointees_;  // the types of globals that a pointer can always be aimed at
    TypeRef node_;                   // the struct that lists and trees are made of, if there is one
    std::optional<int> state_;       // a struct that starts with a stack and its depth
    TypeRef contextPointer_;
    std::optional<int> currentContext_;  // the global that points to it, if no parameter does
    std::vector<Expression> contexts_, rulers_, owners_, records_;
    std::vector<TypeRef> unlistedStructs_;  // no other variable is given one of these types
    int overrunArray_ = 0;                  // the member of an owner after which others of its elements' type follow
    std::vector<int> mainsLocals_;          // those made before main is declared
    std::map<int, Expression> jumpsLeft_;   // for each jmp_buf, how often it may still be used
    std::optional<Protocol> protocol_;
    std::vector<Visible> handlersGlobals_;
    std::set<int> mentioned_;
    Block globalRefrain_, localRefrain_;  // statements that come again and again
    std::vector<Visible> scope_;
    std::vector<Loop> loops_;
    std::vector<Expression> conditions_;  // those so far that are valid here
    size_t function_ = 0;
    int statementsLeft_ = 0, trips_ = 1, nextTag_ = 0, structCount_ = 0;
    bool insideArguments_ = false, isDefining_ = false;
};

Expression assign(Expression target, Expression source, bool compound = false);
Expression member(Expression object, int number);
Expression castTo(Integer type, Expression value);
Expression opaque(Expression constant);
Expression stepped(Op op, const Expression& variable, int direction);
Expression advance(const Expression& variable, int step);
Expression plus(const Expression& base, int offset);
Expression element(Expression row, Expression index);
Expression inTurn(Expression first, Expression second);
Statement perform(Expression expression);
Statement kept(Expression expression);
Statement sequence(Block statements);
Statement when(Expression condition, Block statements);
void addMember(Type& type, const TypeRef& part);
// Whether a pointer to one may point to the other.
bool isSameType(const Type& a, const Type& b);

// support_code.cpp
Route anyRoute(Dice& dice, const std::string& name, int anchor, const std::string& anchorName);
std::string anyAllocator(Dice& dice);

}  // namespace elfc::random
