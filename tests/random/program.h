// A random C program as a tree, and what can be done with one. Nothing here uses the compiler's own code.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace elfc::random {

enum class Integer { Bool, Char, SChar, UChar, Short, UShort, Int, UInt, Long, ULong, LongLong, ULongLong };

// How an address is kept as something other than a pointer.
struct Route {
    std::string name;                        // its functions are `hide` and `reveal`, each followed by this
    std::string carrier;                     // the type that the address travels in
    std::string types = {}, functions = {};  // C text
    std::optional<int> anchor = {};          // a global that the functions name
    bool isCast = false;                     // so a global can have its value from the start
    int steps = 0;                           // roughly what one way costs
};

struct Type;
using TypeRef = std::shared_ptr<const Type>;

struct Type {
    enum class Kind { Integer, Float, Pointer, Array, Struct, Union };

    Kind kind = Kind::Integer;
    Integer integer = Integer::Int;
    int bitFieldWidth = 0;
    TypeRef element = {};
    int length =
        1;  // of an array; for a pointer, the elements that are sure to be where it points: 0 if it may be null
    bool toStatic = false;  // a pointer that may outlive any call, so it points at globals only
    std::string name = {};  // of a struct or union
    std::vector<TypeRef> members = {};
    int cells = 1;                            // the scalars and unions in it
    std::shared_ptr<const Route> route = {};  // of a pointer that is not stored as one

    bool isInteger() const { return kind == Kind::Integer; }
    bool isFloat() const { return kind == Kind::Float; }
    bool isPointer() const { return kind == Kind::Pointer; }
    bool isScalar() const { return kind <= Kind::Pointer; }
    bool mayBeNull() const { return isPointer() && length == 0; }
};

TypeRef integerType(Integer integer, int bitFieldWidth = 0);
TypeRef floatType();
TypeRef pointerType(TypeRef element, int length, bool toStatic);
TypeRef arrayType(TypeRef element, int length);
// No less than its size, however structs are padded.
int mostBytes(const Type& type);
int cellsBefore(const Type& record, int member);

// The data model: 8, 16, 32 and 64 bits, with an unsigned `char`. Values are kept extended to 64 bits.
int bitsOf(Integer integer);
bool isSigned(Integer integer);
int64_t maximum(Integer integer);
Integer promoted(const Type& type);
Integer commonType(const Type& left, const Type& right);
Integer unsignedVersion(Integer promotedType);
int64_t convert(int64_t value, Integer to, int bitFieldWidth = 0);
// A float is kept as its bits.
int64_t fromFloat(float value);
float toFloat(int64_t bits);

// clang-format off
enum class Op {
    Constant, Opaque, Variable, Member, Index, Bytes, Dereference, Address, Cast, Negate, Complement, Not,
    Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight,
    Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, LogicalAnd, LogicalOr,
    Conditional, Comma, Assign, PreIncrement, PostIncrement, Call, CallThroughTable, List,
    Allocate, Release, Move, StringLength, Owner, Payload, ClearRun, CopyRun,
};
// clang-format on

// Ways to write an element, a sum or difference of pointers, a Move, an Owner or a run, which all mean the same.
enum class Spelling { Plain, ThroughChars, ThroughIntegers };

struct Expression {
    Op op = Op::Constant;  // an opaque one is a constant that the compiler cannot know
    TypeRef type;
    // The constant or increment; the number of the variable, member, function or table; or, of an assignment, 1 to
    // write it as a compound one where that can be done.
    int64_t value = 0;
    // A call through a table has the index last, and a Move has those of memmove. An Owner has a pointer to the member
    // `value` of the struct that it gives. A run has pointers to structs, and goes from `value` up to `endOfRun`.
    std::vector<Expression> operands = {};
    Spelling spelling = Spelling::Plain;
    int endOfRun = 0;

    // `evaluate` sets these where the plain operation would be undefined, and `toC` then writes a safe one.
    bool wraps = false;   // signed overflow: work in the unsigned type
    bool masked = false;  // force the divisor, shift count, index or converted float into its range
    int64_t lastResult = 0;
};

Expression constant(int64_t value, Integer type = Integer::Int);
// For the operators whose type follows from their operands.
Expression operation(Op op, std::vector<Expression> operands);
void updateType(Expression& expression);

constexpr int kJumpBuffers = 4;

struct Statement {
    enum class Kind {
        Evaluate,
        Show,
        Sequence,
        If,
        For,
        DoWhile,
        Switch,
        Try,             // setjmp: the first block, or after a Throw the second
        Retry,           // the same, but the first block then starts again
        Throw,           // longjmp
        FetchArguments,  // reads the `...` afresh
        Interruptible,  // a block with interrupts on; its expressions rehearse the handler, wake it and put it to sleep
        Barrier,        // no access to memory moves across it
        Await,          // evaluates its first expression, and waits for the handler to make the second false
        Break,
        Continue,
        Leave,
        Return,
    };

    Kind kind = Kind::Evaluate;
    std::vector<Expression> expressions = {};  // of a loop: the start, the condition and any step
    std::vector<std::vector<Statement>> blocks = {};
    int tag = 0;  // what a Show prints first; a loop's number; the loop that a Leave jumps out of; a jmp_buf's number
    std::vector<std::optional<int64_t>> labels = {};  // of a switch: one for each block; none is `default`
    int form = 0;                                     // chooses among the ways to write it
    bool isKept = false;  // others are safe only after it, so `shrink` edits nothing but its blocks

    bool isLoop() const { return kind == Kind::For || kind == Kind::DoWhile; }
};
using Block = std::vector<Statement>;

struct Variable {
    enum class Storage { Global, ConstantGlobal, VolatileGlobal, Literal, Local, VolatileLocal, Parameter };

    std::string name;
    TypeRef type;
    Storage storage = Storage::Local;
    std::optional<Expression> initial = {};

    bool isGlobal() const { return storage < Storage::Local; }
};

struct Function {
    std::string name;
    TypeRef result;  // null for void
    std::vector<int> parameters = {}, locals = {};
    Block body = {};
    std::optional<Expression> finalResult = {};
    bool pure = false;        // changes nothing outside itself, so it can be called in any expression
    bool recursive = false;   // its first parameter is the depth that is left, or a node of a tree
    bool staysApart = false;  // is not to be inlined
    size_t variadic = 0;      // how many of its last parameters are passed through `...`
    bool isSpecial = false;   // has a part in the interrupt protocol, so it is neither called at random nor shrunk
};

// What only some programs have. The third row has the habits that elfc defines and ISO C does not.
// Narrow, which a program has only if asked, keeps it within the language of the self-hosting compiler.
// clang-format off
enum class Feature {
    Differences, Routes, Members, Records, Overlaps, LargeArrays, Setjmp, Heap, Context,
    Chains, Passing, ColdParts, Interrupts,
    PlainWaits, Hook, Wrapping, WideShifts, Literals, Overruns,
    Narrow,
};
// clang-format on
using Features = std::set<Feature>;

std::optional<Feature> featureNamed(const std::string& name);
std::string nameOf(Feature feature);

struct Program {
    uint64_t seed = 0;
    std::vector<TypeRef> structs;  // and unions
    std::vector<Variable> variables;
    std::vector<Function> functions;       // main is last
    std::vector<std::vector<int>> tables;  // of functions with one signature
    std::vector<std::shared_ptr<const Route>> routes;
    std::string allocator;       // the C text of `allocate` and `release`
    std::optional<int> handler;  // the function that interrupts run
    Features features;

    // `evaluate` sets these.
    std::string output;
    int heapBytes = 0;
    int interruptInterval = 0;  // the shortest that the simulator can afford

    bool has(Feature feature) const { return features.count(feature); }
};

// The same seed gives the same program on every host.
Program generate(uint64_t seed, const Features& with = {}, const Features& without = {});

// Runs the program, makes each undefined operation that it meets safe, and sets its output. False if it runs too long,
// follows a null pointer, reads a variable that has no value, jumps to a setjmp that has ended or races with its
// handler.
bool evaluate(Program& program);

// Leaves out what main cannot reach.
std::string toC(const Program& program);

// Takes away as much as it can while `stillFails` holds.
Program shrink(Program program, const std::function<bool(const Program&)>& stillFails);

}  // namespace elfc::random
